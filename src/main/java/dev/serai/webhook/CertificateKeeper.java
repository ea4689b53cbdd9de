package dev.serai.webhook;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Scope;
import dev.serai.resource.Change;
import dev.serai.resource.Kind;
import dev.serai.resource.Selector;
import dev.serai.resource.UnreadableException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the webhook's certificates in a Secret, and their authority in the webhook configurations that ask for it.
 *
 * <p>Every replica serves what the Secret holds; only the leader writes. One thread does all the work, at each change
 * and once a second.
 */
public final class CertificateKeeper implements Supplier<Identity>, AutoCloseable {
    /** On a webhook configuration, with Serai's namespace as its value. */
    public static final String INJECT_LABEL = "serai.dev/inject-ca";

    private static final Logger LOG = LoggerFactory.getLogger(CertificateKeeper.class);
    private static final Duration TICK = Duration.ofSeconds(1);
    private static final Duration RETRY = Duration.ofSeconds(5);
    private static final Duration START = Duration.ofSeconds(5);

    // Enough for the Lease of a killed leader to run out.
    private static final Duration FIRST_LEADER = Duration.ofSeconds(25);

    private final Cluster cluster;
    private final InstantSource clock;
    private final List<Cache> caches;
    private final Renewal renewal;
    private final Complaint complaint = new Complaint(LOG);
    private final Semaphore news = new Semaphore(0);
    private final CountDownLatch started = new CountDownLatch(1);
    private final Thread thread = new Thread(this::keep, "serai-certificates");
    private volatile boolean closed;
    private @Nullable Identity standIn;

    private final Cache.Listener listener = new Cache.Listener() {
        @Override
        public void changed(Cache cache, Change change) {
            news.release();
        }

        @Override
        public void stateChanged(Cache cache) {
            news.release();
        }
    };

    /** @param leading asked before each write */
    public CertificateKeeper(Cluster cluster, String namespace, BooleanSupplier leading, InstantSource clock) {
        this.cluster = cluster;
        this.clock = clock;
        Cache secret = cluster.follow(secret(namespace));
        List<Cache> configurations =
                configurations(namespace).stream().map(cluster::follow).toList();
        this.caches = Stream.concat(Stream.of(secret), configurations.stream()).toList();
        this.renewal = new Renewal(cluster, secret, configurations, leading);
    }

    /** The keeper gets, lists, watches, creates and patches this. */
    public static Scope secret(String namespace) {
        return new Scope(Kind.SECRET, namespace, "serai-webhook", Selector.ALL);
    }

    /** The keeper lists, watches and patches these. */
    public static List<Scope> configurations(String namespace) {
        Selector labelled = Selector.parse(INJECT_LABEL + "=" + namespace);
        return Stream.of("Mutating", "Validating")
                .map(type -> new Kind(type + "WebhookConfiguration", "admissionregistration.k8s.io"))
                .map(kind -> new Scope(kind, "", "", labelled))
                .toList();
    }

    /** Returns at once. */
    public void start() {
        caches.forEach(cache -> cache.addListener(listener));
        thread.setDaemon(true);
        thread.start();
    }

    /**
     * Returns once the API server can call the webhook, or something lasting stands in the way, or it has waited long
     * enough. The keeper goes on trying. Start the election first: the first certificate is the leader's to make.
     */
    public void awaitCertificate() {
        news.release();
        try {
            if (!started.await(START.toMillis(), TimeUnit.MILLISECONDS)
                    && renewal.serving().isEmpty()) {
                started.await(FIRST_LEADER.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** What the Secret last held; until it has held anything, a self-signed stand-in. */
    @Override
    public Identity get() {
        return renewal.serving().orElseGet(this::standIn);
    }

    private synchronized Identity standIn() {
        if (standIn == null) {
            LOG.warn("Until its certificate is in place, the webhook serves one that the API server does not trust");
            standIn = Identity.ephemeral();
        }
        return standIn;
    }

    private void keep() {
        try {
            for (Cache cache : caches) {
                cache.awaitStart(START);
            }
            while (!closed) {
                Duration pause = pass();
                if (news.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                    news.drainPermits();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns how long to wait for news before the next. */
    private Duration pass() {
        String trouble = "";
        boolean done = true;
        try {
            Renewal.Outcome outcome = renewal.pass(clock.instant());
            trouble = String.join("; ", outcome.troubles());
            done = outcome.done();
        } catch (UnreadableException e) {
            // The cluster has logged it already.
            done = e.forbidden();
        } catch (RuntimeException e) {
            if (e instanceof ClusterException refusal && refusal.code() == ClusterException.CONFLICT) {
                return TICK;
            }
            done = !(e instanceof ClusterException refusal && refusal.passing());
            trouble = "Cannot keep the webhook's certificate: " + e.getMessage();
        }
        if (done) {
            started.countDown();
        }
        if (trouble.isEmpty()) {
            complaint.clear();
            return TICK;
        }
        complaint.raise(trouble);
        return RETRY;
    }

    /** Returns when no write is under way. Call it before the election is closed. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        started.countDown();
        news.release();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        for (Cache cache : caches) {
            cache.removeListener(listener);
            cluster.unfollow(cache);
        }
    }
}
