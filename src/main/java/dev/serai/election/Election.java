package dev.serai.election;

import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Daemons;
import dev.serai.cluster.WriteTimer;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stands for leader until it is closed, and again after each loss.
 *
 * <p>One thread talks to the API server and another tells the listener, so that a slow listener cannot delay a
 * renewal, nor a renewal that hangs the news of the loss. {@link #leading} depends on neither.
 */
public final class Election implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Election.class);
    private static final Duration RENEW = Duration.ofSeconds(2);
    private static final Duration LOOK = Duration.ofSeconds(1);

    private final Ref lease;
    private final String name;
    private final Candidate candidate;
    private final Consumer<Boolean> onChange;
    private final ScheduledThreadPoolExecutor campaign = Daemons.scheduler("serai-election");
    private final ScheduledThreadPoolExecutor announcer = Daemons.scheduler("serai-election-news");
    private long announced = Candidate.NO_TERM;
    private String logged = "";
    private volatile String rival = "";

    /**
     * @param identity such as the pod's name; a random suffix keeps two processes with the same one apart
     * @param onChange hears true and false in turn, on one thread, and may block
     */
    public Election(Cluster cluster, String namespace, String identity, Consumer<Boolean> onChange) {
        this.lease = lease(namespace);
        this.name = identity + "_" + UUID.randomUUID().toString().substring(0, 8);
        this.candidate = new Candidate(cluster, lease, name, System::nanoTime);
        this.onChange = onChange;
    }

    /** The election gets, creates and patches this. */
    public static Ref lease(String namespace) {
        return new Ref(new Kind("Lease", "coordination.k8s.io"), namespace, "serai");
    }

    /** Returns after the first attempt, so a replica that finds the Lease free leads already. */
    public void start() {
        stand();
    }

    /** Whether a write may be sent now. Ask before each one. */
    public boolean leading() {
        return candidate.term() != Candidate.NO_TERM;
    }

    public WriteTimer writeTimer() {
        return candidate.cover();
    }

    /** The identity of the other replica that held the Lease when it was last read. */
    public Optional<String> rival() {
        return Optional.of(rival.replaceFirst("_[^_]*$", "")).filter(identity -> !identity.isEmpty());
    }

    private void stand() {
        long began = System.nanoTime();
        Duration pause = LOOK;
        try {
            String holder = candidate.stand();
            rival = holder.equals(name) ? "" : holder;
            if (holder.equals(name)) {
                pause = RENEW;
                announcer.schedule(this::announce, Candidate.TENURE.toNanos(), TimeUnit.NANOSECONDS);
                logged = "";
            } else if (!holder.isEmpty()) {
                logOnce(LOG::info, "Standing by: " + holder + " holds " + lease);
            }
        } catch (RuntimeException e) {
            if (!(e instanceof ClusterException refusal && refusal.code() == ClusterException.CONFLICT)) {
                logOnce(LOG::warn, "Cannot stand for " + lease + ", and will keep trying: " + e.getMessage());
            }
        }
        announcer.execute(this::announce);
        campaign.schedule(this::stand, began + pause.toNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
    }

    private void logOnce(Consumer<String> log, String sentence) {
        if (!sentence.equals(logged)) {
            logged = sentence;
            log.accept(Text.line(sentence));
        }
    }

    // A lapse is told even if it is over, since writes were refused meanwhile.
    private void announce() {
        if (announced != Candidate.NO_TERM && announced != candidate.term()) {
            announced = Candidate.NO_TERM;
            LOG.info("No longer leading");
            tell(false);
        }
        long term = candidate.term();
        if (announced == Candidate.NO_TERM && term != Candidate.NO_TERM) {
            announced = term;
            LOG.info("Leading as {}", Text.line(name));
            tell(true);
        }
    }

    private void tell(boolean leading) {
        try {
            onChange.accept(leading);
        } catch (RuntimeException e) {
            LOG.error("Cannot {} leading", leading ? "start" : "stop", e);
        }
    }

    /**
     * Stops leading and frees the Lease. A rival then starts at once, so this replica's writes must have ended: before
     * this call, or by the time that the listener returns from hearing false.
     */
    @Override
    public void close() {
        if (campaign.isShutdown()) {
            return;
        }
        boolean wasLeading = leading();
        candidate.retire();
        campaign.shutdown();
        announcer.execute(this::announce);
        announcer.shutdown();
        try {
            announcer.awaitTermination(WriteCover.LEASE_WRITE.toMillis(), TimeUnit.MILLISECONDS);
            boolean quiet = campaign.awaitTermination(WriteCover.LEASE_WRITE.toMillis(), TimeUnit.MILLISECONDS);
            if (quiet) {
                candidate.release();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ClusterException e) {
            if (wasLeading) {
                LOG.warn("Cannot free {}, so the next leader must wait until it runs out: {}", lease, e.getMessage());
            }
        }
    }
}
