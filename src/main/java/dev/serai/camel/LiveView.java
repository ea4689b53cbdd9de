package dev.serai.camel;

import dev.serai.camel.pass.IgnoredFields;
import dev.serai.camel.pass.Pass;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Daemons;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.resource.Change;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import dev.serai.resource.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One immutable value that is kept up with the caches of many kinds, for as long as some step has it open.
 *
 * <p>A cache tells of a change under its own lock, so that is only noted, the latest for each object. Whoever asks next
 * takes the lock and lays the notes over the value, so an answer shows all that the caches held when it was asked for. The
 * notes and the flag are cleared before the caches are read anew: a change in between is applied twice, and never lost.
 */
public final class LiveView<T> {
    private static final Kind SHOWN = new Kind("Traffic", "");

    private final Maker<T> maker;
    private final ReentrantLock lock = new ReentrantLock();
    private final Map<Ref, Optional<Resource>> notes = new ConcurrentHashMap<>();
    private final AtomicBoolean outdated = new AtomicBoolean(true);
    private int users;
    private volatile @Nullable Source source;
    private volatile @Nullable T value;

    public interface Maker<T> {
        /** @param last null at first */
        T of(Snapshot snapshot, @Nullable T last);

        T with(T last, List<Resource> written, List<Ref> deleted);

        /** False if something beside the objects has changed. */
        boolean isCurrent(T last);
    }

    private record Source(ClusterComponent component, Snapshots snapshots, ScheduledExecutorService ticker) {}

    public LiveView(Maker<T> maker) {
        this.maker = maker;
    }

    /** Each call is matched by one of {@link #close}. */
    synchronized void open(ClusterEndpoint endpoint) {
        if (users++ > 0) {
            return;
        }
        Source opened = new Source(
                endpoint.component(),
                new Snapshots(endpoint, IgnoredFields.NONE, new Notes()),
                Daemons.scheduler("serai-view"));
        opened.snapshots.open();
        outdated.set(true);
        source = opened;
        // So that a standby's first review finds the work done.
        if (opened.component.mode() != Mode.MANIFESTS) {
            opened.ticker.scheduleWithFixedDelay(this::tick, 0, 1, TimeUnit.SECONDS);
        }
    }

    synchronized void close() {
        Source opened = source;
        if (opened == null || --users > 0) {
            return;
        }
        opened.ticker.shutdownNow();
        lock.lock();
        try {
            source = null;
            value = null;
            opened.snapshots.close();
            notes.clear();
        } finally {
            lock.unlock();
        }
    }

    private final class Notes implements Cache.Listener {
        @Override
        public void changed(Cache cache, Change change) {
            if (change.ref().kind().equals(Kind.CRD) || !cache.state().phase().known()) {
                outdated.set(true);
            } else {
                notes.put(change.ref(), Optional.ofNullable(change.after()));
            }
        }

        @Override
        public void stateChanged(Cache cache) {
            outdated.set(true);
        }
    }

    private void tick() {
        try {
            catchUp();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(LiveView.class).debug("The next step that asks will meet this too", e);
        }
    }

    /** As it was when it was last brought up to date; empty while it is closed. Never waits. */
    public Optional<T> latest() {
        return Optional.ofNullable(value);
    }

    /** A recorded look-up of every object. */
    public T read(Pass pass) throws InterruptedException {
        // The first turn learns which kinds are policies.
        T found = catchUp();
        if (pass.isRepeatable()) {
            source().snapshots.caches().forEach(cache -> pass.willRead(cache, Query.ALL, true));
            found = catchUp();
        }
        pass.trace().read(Access.HOME, SHOWN, Query.ALL, "gateways, routes, policies and Invariants");
        return found;
    }

    private T catchUp() throws InterruptedException {
        lock.lockInterruptibly();
        boolean done = false;
        try {
            T last = value;
            T next;
            if (outdated.getAndSet(false) || last == null || !maker.isCurrent(last)) {
                notes.clear();
                next = maker.of(source().snapshots.take(), last);
            } else {
                List<Resource> written = new ArrayList<>();
                List<Ref> deleted = new ArrayList<>();
                for (Ref ref : List.copyOf(notes.keySet())) {
                    Objects.requireNonNull(notes.remove(ref)).ifPresentOrElse(written::add, () -> deleted.add(ref));
                }
                next = written.isEmpty() && deleted.isEmpty() ? last : maker.with(last, written, deleted);
            }
            value = next;
            done = true;
            return next;
        } finally {
            outdated.compareAndSet(false, !done);
            lock.unlock();
        }
    }

    /** The kinds that are installed, and have been listed. */
    public List<Kind> listed() {
        return source().snapshots.caches().stream()
                .filter(cache -> cache.state().phase() == Cache.Phase.LISTED)
                .map(cache -> cache.scope().kind())
                .filter(kind -> !kind.equals(Kind.CRD))
                .toList();
    }

    /**
     * Asks the server, past the caches, which may not have heard of a write that it has answered. On files none is behind.
     *
     * @param places in which an empty namespace or name stands for all
     */
    public Map<Ref, List<Resource>> confirm(Pass pass, Set<Ref> places) {
        Map<Ref, List<Resource>> found = new HashMap<>();
        if (source().component.clusters().named(Access.HOME) instanceof ApiServer server) {
            server.list(places.stream()
                            .map(place -> new Scope(place.kind(), place.namespace(), place.name(), Selector.ALL))
                            .toList())
                    .forEach((scope, objects) ->
                            found.put(new Ref(scope.kind(), scope.namespace(), scope.name()), objects));
            pass.trace().read(Access.HOME, SHOWN, Query.ALL, "confirmed by " + places.size() + " lists (live)");
        }
        return found;
    }

    private Source source() {
        return Objects.requireNonNull(source, "its route has stopped");
    }
}
