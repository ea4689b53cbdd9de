package dev.serai.cluster;

import dev.serai.resource.Change;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.UnreadableException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one scope, and whether they can be believed.
 *
 * <p>One feed calls the {@code saw} methods in the cluster's order. Writers call {@link #wrote} and {@link #deleted},
 * which put the cache ahead of its feed; older news about those objects is dropped until the feed catches up, so a
 * pass always reads its own writes. Listeners hear of changes in order, under this cache's lock: they must be quick,
 * and must not hold a lock of their own while they call a cache.
 */
public final class Cache {
    public enum Phase {
        STARTING,
        LISTED,
        /** The kind is confirmed not to be installed, and so is empty. */
        ABSENT,
        FORBIDDEN,
        FAILING;

        public boolean known() {
            return this == LISTED || this == ABSENT;
        }
    }

    /**
     * @param detail why the objects are unknown, or the revision of the kind that was listed
     * @param code the status of the request that failed, otherwise 200
     */
    public record State(Phase phase, String detail, int code) {}

    public interface Listener {
        void changed(Cache cache, Change change);

        /** The phase has moved, or the kind's schema has. */
        default void stateChanged(Cache cache) {}
    }

    private final Scope scope;
    private final Store store;
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private final Map<Ref, Long> ahead = new HashMap<>();
    /** The UIDs of what we have deleted, until the feed says so too. A namesake is another object. */
    private final Set<String> buried = new HashSet<>();

    private long fedUpTo;
    private volatile State state = new State(Phase.STARTING, "it has not been listed yet", ClusterException.NO_ANSWER);
    private volatile long lastContact = System.currentTimeMillis();

    Cache(Scope scope) {
        this.scope = scope;
        this.store = new Store(scope.kind());
    }

    public Scope scope() {
        return scope;
    }

    public State state() {
        return state;
    }

    /** When the cluster last confirmed what this cache holds. */
    public Instant lastContact() {
        return Instant.ofEpochMilli(lastContact);
    }

    public synchronized int size() {
        return store.all().size();
    }

    public void addListener(Listener listener) {
        listeners.add(listener);
    }

    public void removeListener(Listener listener) {
        listeners.remove(listener);
    }

    /** Waits for the first attempt to list, whatever comes of it. */
    public synchronized void awaitStart(Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (state.phase == Phase.STARTING && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    /**
     * The matching objects in {@link Ref} order.
     *
     * @throws UnreadableException unless the phase is a known one
     */
    public synchronized List<Resource> find(Query query) {
        if (!state.phase.known()) {
            throw new UnreadableException("Cannot read " + scope + ": " + state.detail, state.phase == Phase.FORBIDDEN);
        }
        return store.find(query);
    }

    /** What was last seen, believable or not. It is for deciding what to queue, never what to write. */
    public synchronized List<Resource> lastSeen() {
        return List.copyOf(store.all());
    }

    /** The feed is about to list, so the list will show every write made so far. */
    public synchronized void listing() {
        ahead.clear();
        buried.clear();
        fedUpTo = 0;
    }

    /** The object that is held already if it is the same version, so that a relist does not hold two copies. */
    public synchronized Resource shared(Resource listed) {
        Resource held = store.get(listed.ref());
        return held != null && held.sameAs(listed) ? held : listed;
    }

    public synchronized void sawList(Collection<Resource> objects, long version, String revision) {
        sawObjects(objects, version);
        sawCatchUp(revision);
    }

    /** A list that is not to be believed until {@link #sawCatchUp}. */
    public synchronized void sawObjects(Collection<Resource> objects, long version) {
        ahead.entrySet().removeIf(write -> write.getValue() <= version);
        Set<Ref> listed = new HashSet<>();
        Set<String> stillListed = new HashSet<>();
        for (Resource object : objects) {
            listed.add(object.ref());
            if (buried.contains(object.uid())) {
                stillListed.add(object.uid());
            }
        }
        buried.retainAll(stillListed);
        for (Resource held : List.copyOf(store.all())) {
            if (!listed.contains(held.ref()) && !ahead.containsKey(held.ref())) {
                set(held.ref(), null);
            }
        }
        objects.stream()
                .filter(object -> !ahead.containsKey(object.ref()) && !buried.contains(object.uid()))
                .forEach(object -> set(object.ref(), object));
        fedUpTo = version;
    }

    /** The feed has brought the objects up to date. */
    public synchronized void sawCatchUp(String revision) {
        enter(new State(Phase.LISTED, revision, 200));
    }

    /** A token for each write that the feed has not yet shown. */
    public synchronized Set<Object> unconfirmed() {
        Set<Object> writes = new HashSet<>(buried);
        ahead.forEach((ref, version) -> writes.add(Map.entry(ref, version)));
        return writes;
    }

    /** An object of the kind was created or changed. It leaves the cache if it has left the scope. */
    public synchronized void saw(Resource object) {
        if (caughtUp(object) && !buried.contains(object.uid())) {
            set(object.ref(), scope.contains(object) ? object : null);
        }
    }

    public synchronized void sawDeletion(Resource object) {
        buried.remove(object.uid());
        if (caughtUp(object)) {
            set(object.ref(), null);
        }
    }

    public void sawContact() {
        lastContact = System.currentTimeMillis();
    }

    public synchronized void sawAbsence() {
        listing();
        List.copyOf(store.all()).forEach(held -> set(held.ref(), null));
        enter(new State(Phase.ABSENT, "it is not installed", ClusterException.NOT_FOUND));
    }

    /** The objects are kept, so that the feed can go on from them. */
    public synchronized void sawFailure(int code, String reason) {
        enter(new State(code == ClusterException.FORBIDDEN ? Phase.FORBIDDEN : Phase.FAILING, reason, code));
    }

    public synchronized void wrote(Resource object) {
        boolean inScope = scope.contains(object);
        boolean news = object.version() > Math.max(fedUpTo, ahead.getOrDefault(object.ref(), 0L));
        if (news && !buried.contains(object.uid()) && (inScope || store.get(object.ref()) != null)) {
            ahead.put(object.ref(), object.version());
            set(object.ref(), inScope ? object : null);
        }
    }

    public synchronized void deleted(Resource object) {
        Resource held = store.get(object.ref());
        if (held != null && held.uid().equals(object.uid())) {
            buried.add(object.uid());
            set(object.ref(), null);
        }
    }

    private boolean caughtUp(Resource news) {
        fedUpTo = news.version();
        if (news.version() < ahead.getOrDefault(news.ref(), 0L)) {
            return false;
        }
        ahead.remove(news.ref());
        return true;
    }

    private void set(Ref ref, @Nullable Resource object) {
        Resource held = store.get(ref);
        if (held == null ? object == null : object != null && held.sameAs(object)) {
            return;
        }
        Change change = new Change(held, object);
        Resource latest = change.latest();
        latest.whileParsed(() -> (held == null ? latest : held).whileParsed(() -> {
            store.set(ref, object);
            listeners.forEach(listener -> listener.changed(this, change));
            return change;
        }));
    }

    private void enter(State next) {
        boolean moved = next.phase != state.phase || next.phase == Phase.LISTED && !next.equals(state);
        state = next;
        if (next.phase.known()) {
            sawContact();
        }
        notifyAll();
        if (moved) {
            listeners.forEach(listener -> listener.stateChanged(this));
        }
    }
}
