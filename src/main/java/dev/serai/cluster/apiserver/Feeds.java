package dev.serai.cluster.apiserver;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Scope;
import dev.serai.resource.Kind;
import io.fabric8.kubernetes.client.Config;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * One cluster's feeds, and what they share. All of them run on one thread, which never waits for the server and so
 * serves other clusters as well. Parsing a list there keeps it off the event loops, which answer the webhook.
 */
final class Feeds implements Links.Listener {
    private static final List<ScheduledExecutorService> THREADS = List.of(thread("feeds-1"), thread("feeds-2"));
    private static final AtomicInteger CLUSTERS = new AtomicInteger();

    private final ScheduledExecutorService thread =
            THREADS.get(Math.floorMod(CLUSTERS.getAndIncrement(), THREADS.size()));
    private final Connection connection;
    private final Discovery discovery;
    private final AtomicReference<Stretch> stretch = new AtomicReference<>(new Stretch());
    private final List<Feed> running = new ArrayList<>();
    private boolean mayStream = true;

    /** @param crds the cache of all CRDs */
    Feeds(Config config, Vertx vertx, Supplier<Cache> crds) {
        this.connection = new Connection(config, vertx, this);
        this.discovery = new Discovery(connection, crds, this::redefined);
    }

    Connection connection() {
        return connection;
    }

    Discovery discovery() {
        return discovery;
    }

    /** Starts filling the cache, and returns what stops that. Any thread may call either. */
    Runnable start(Cache cache) {
        if (cache.scope().equals(Scope.all(Kind.CRD))) {
            cache.addListener(discovery);
        }
        Feed feed = new Feed(this, cache);
        thread.execute(() -> {
            running.add(feed);
            feed.restart();
        });
        return () -> {
            feed.stopSoon();
            thread.execute(() -> {
                running.remove(feed);
                feed.stop();
            });
        };
    }

    Attempt attempt() {
        return new Attempt(connection, thread);
    }

    Stretch stretch() {
        return stretch.get();
    }

    /** Ends that stretch, unless it is over already. */
    void doubt(Stretch ended) {
        stretch.compareAndSet(ended, new Stretch());
    }

    boolean mayStream() {
        return mayStream;
    }

    void cannotStream() {
        mayStream = false;
    }

    @Override
    public void heard() {
        tell(Feed::heard);
    }

    @Override
    public void lost() {
        stretch.set(new Stretch());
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

    private static ScheduledExecutorService thread(String name) {
        ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1, task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        });
        executor.setRemoveOnCancelPolicy(true);
        return executor;
    }
}
