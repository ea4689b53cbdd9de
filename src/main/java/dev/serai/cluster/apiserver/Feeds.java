package dev.serai.cluster.apiserver;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Caches;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Daemons;
import dev.serai.cluster.Scope;
import dev.serai.cluster.WriteTimer;
import dev.serai.cluster.kubeconfig.Session;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One cluster's feeds, and what they share. All of them run on one thread, which never waits for the server and so
 * serves other clusters as well. For Serai's own that keeps a long list off the event loops, which answer the webhook.
 * Members have loops to themselves and bounded lists, so theirs stay on the loop, and no event has to change threads.
 */
final class Feeds implements TcpConnections.Listener {
    private static final List<ScheduledExecutorService> THREADS =
            List.of(Daemons.scheduler("feeds-1"), Daemons.scheduler("feeds-2"));
    private static final AtomicInteger CLUSTERS = new AtomicInteger();

    private final ScheduledExecutorService thread;
    private final Connection connection;
    private final Discovery discovery;
    private final AtomicReference<UnbrokenPeriod> period = new AtomicReference<>(new UnbrokenPeriod());
    private final List<Feed> running = new ArrayList<>();
    private final Caches caches = new Caches(this::start);
    private @Nullable Cache crds;
    private long nextTry = System.nanoTime();

    Feeds(Session session, Vertx vertx, ServerLimits limits, WriteTimer writeTimer) {
        this.connection = new Connection(session, vertx, this, limits, writeTimer);
        this.thread = limits.isMember()
                ? connection.eventLoop()
                : THREADS.get(Math.floorMod(CLUSTERS.getAndIncrement(), THREADS.size()));
        this.discovery = new Discovery(connection, this::crds, this::redefined);
    }

    Caches caches() {
        return caches;
    }

    private synchronized Cache crds() {
        if (crds == null) {
            crds = caches.follow(Scope.all(Kind.CRD));
        }
        return crds;
    }

    /** Puts what a write came to into the caches, ahead of their feeds. */
    Resource wrote(Write write, byte[] text) {
        Resource object = connection.resource(write.ref().kind(), text);
        Resource current = write.current();
        List<Cache> affected = caches.of(write.ref().kind());
        if (current != null && write.removed(object)) {
            affected.forEach(cache -> cache.deleted(current));
            return write.method().equals("DELETE") ? current : object;
        }
        if (connection.limits().isMember() && !object.ref().equals(write.ref())) {
            throw new ClusterException(502, "the answer is not " + write.ref());
        }
        connection.limits().requireRoom(ServerLimits.weight(object));
        affected.forEach(cache -> cache.wrote(object));
        return object;
    }

    /** Opens each watch anew, from where it is. */
    void restart() {
        tell(Feed::restart);
    }

    void close() {
        caches.close();
        connection.close();
    }

    Connection connection() {
        return connection;
    }

    Executor thread() {
        return thread;
    }

    /** As the server has them now, in one answer. None of a kind that is not installed. */
    CompletableFuture<List<Resource>> list(Scope scope, Executor reader) {
        return discovery()
                .describe(scope.kind())
                .thenCompose(info -> info.map(served -> list(new ServedScope(served, scope), reader))
                        .orElseGet(() -> CompletableFuture.completedFuture(List.of())));
    }

    private CompletableFuture<List<Resource>> list(ServedScope served, Executor reader) {
        return connection
                .open(served.list(), Connection.JSON, Connection.LIST_PATIENCE)
                .thenCompose(reply -> reply.readAll(Connection.LIST_PATIENCE))
                .thenApplyAsync(
                        text -> {
                            List<Resource> objects = new ArrayList<>();
                            JsonStream list =
                                    JsonStream.ofList(connection.limits(), item -> objects.add(served.resource(item)));
                            list.accept(text);
                            list.metadata();
                            return objects;
                        },
                        reader);
    }

    Discovery discovery() {
        return discovery;
    }

    /** Starts filling the cache, and returns what stops that. Any thread may call either. */
    private Runnable start(Cache cache) {
        if (cache.scope().equals(Scope.all(Kind.CRD))) {
            cache.addListener(discovery);
        }
        connection.limits().opened(cache);
        Feed feed = new Feed(this, cache);
        thread.execute(() -> {
            running.add(feed);
            feed.restart();
        });
        return () -> {
            feed.stopSoon();
            connection.limits().closed(cache);
            thread.execute(() -> {
                running.remove(feed);
                feed.stop();
            });
        };
    }

    FeedRound round() {
        return new FeedRound(connection, thread);
    }

    UnbrokenPeriod period() {
        return Objects.requireNonNull(period.get());
    }

    /** Ends that period, unless it is over already. */
    void doubt(UnbrokenPeriod ended) {
        period.compareAndSet(ended, new UnbrokenPeriod());
    }

    /** About that pause, so that feeds without an answer try again together, and one dial serves them all. */
    Duration inStep(Duration pause) {
        long now = System.nanoTime();
        if (nextTry - now <= 0 || nextTry - now > 2 * pause.toNanos()) {
            nextTry = now + pause.toNanos();
        }
        return Duration.ofNanos(nextTry - now);
    }

    /**
     * A proxy may answer pings when it has lost the server. So one feed, the sentinel, keeps its watches short, and if
     * the server does not end one in time, all watches are given up.
     */
    @Override
    public void heard() {
        thread.execute(() -> {
            running.forEach(Feed::heard);
            if (running.stream().noneMatch(Feed::isSentinel)) {
                List<Feed> watching = running.stream().filter(Feed::isWatching).toList();
                if (!watching.isEmpty()) {
                    // At random, so that one kind whose watches hang cannot keep the role.
                    watching.get(ThreadLocalRandom.current().nextInt(watching.size()))
                            .becomeSentinel();
                }
            }
        });
    }

    @Override
    public void lost() {
        period.set(new UnbrokenPeriod());
    }

    @Override
    public void silent() {
        tell(Feed::fellSilent);
    }

    private void redefined(Kind kind) {
        tell(feed -> {
            if (feed.kind().equals(kind)) {
                feed.restart();
            }
        });
    }

    private void tell(Consumer<Feed> news) {
        thread.execute(() -> running.forEach(news));
    }
}
