package dev.serai.election;

import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * One replica's claim on the Lease.
 *
 * <p>Why two never write at once: the holder counts {@link #TENURE} from before it sent its last renewal, and a rival
 * counts the Lease's duration from after it first saw that renewal, each on its own monotonic clock. {@link WriteCover}
 * has each write end before that.
 *
 * <p>One thread at a time calls {@link #stand} and {@link #release}; no lock is held across a request.
 */
final class Candidate {
    /** The Lease's 15 s, less 5 s for the last write, less 2 s to spare. */
    static final Duration TENURE = Duration.ofSeconds(8);

    static final long NO_TERM = 0;

    private final Cluster cluster;
    private final Ref ref;
    private final String name;
    private final LongSupplier nanoTime;
    private final WriteCover cover;

    private Lease seen;
    private long seenSince;
    private boolean everSeen;

    private long term;
    private long until;
    private boolean retired;

    Candidate(Cluster cluster, Ref ref, String name, LongSupplier nanoTime) {
        this.cluster = cluster;
        this.ref = ref;
        this.name = name;
        this.nanoTime = nanoTime;
        this.cover = new WriteCover(ref, nanoTime);
        this.seen = Lease.blank(ref);
        this.until = nanoTime.getAsLong();
    }

    WriteCover cover() {
        return cover;
    }

    /** The number of the unbroken stretch for which this replica has been leading, or {@link #NO_TERM}. */
    synchronized long term() {
        return !retired && nanoTime.getAsLong() - until < 0 ? term : NO_TERM;
    }

    /** Renews the Lease, or takes it if it may. Returns the holder. */
    String stand() {
        Optional<Resource> stored = cluster.fetch(ref);
        Lease lease = stored.map(found -> new Lease(found.json())).orElseGet(() -> Lease.blank(ref));
        long now = nanoTime.getAsLong();
        if (!lease.spec().equals(seen.spec())) {
            seen = lease;
            seenSince = now;
        }
        boolean expired = now - seenSince >= lease.duration().toNanos();
        // Whoever held a Lease that has been deleted may not have noticed yet.
        boolean free = stored.isPresent() ? lease.holder().isEmpty() : !everSeen || term() != NO_TERM;
        everSeen |= stored.isPresent();
        if (!free && !expired && !lease.holder().equals(name)) {
            lapse();
            return lease.holder();
        }
        Duration duration = cover.renewing(now);
        Json held = lease.heldBy(name, duration, Instant.now());
        Resource written = stored.isPresent() ? cluster.update(stored.get(), held) : cluster.create(held);
        cover.renewed(now, duration);
        seen = new Lease(written.json());
        everSeen = true;
        extend(now);
        return name;
    }

    /** Ends the term for good, whatever a renewal under way comes to. */
    synchronized void retire() {
        retired = true;
    }

    /** Lets a rival start at once, unless a write may yet land. */
    void release() {
        if (!cover.isIdle()) {
            throw new ClusterException(ClusterException.NO_ANSWER, "a write is still under way");
        }
        cluster.fetch(ref).ifPresent(stored -> {
            Lease lease = new Lease(stored.json());
            if (lease.holder().equals(name)) {
                cluster.update(stored, lease.released());
            }
        });
    }

    private synchronized void extend(long from) {
        if (term() == NO_TERM) {
            term++;
        }
        until = from + TENURE.toNanos();
    }

    private synchronized void lapse() {
        until = nanoTime.getAsLong();
    }
}
