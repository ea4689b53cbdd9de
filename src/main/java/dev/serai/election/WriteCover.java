package dev.serai.election;

import dev.serai.cluster.ClusterException;
import dev.serai.cluster.WriteTimer;
import dev.serai.resource.Ref;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * Has every write end before a rival may take the Lease. A write gets the time that the last renewal covers, and no
 * later renewal covers less than the writes under way. Where writes are slow, the Lease grows to cover the longest.
 */
final class WriteCover implements WriteTimer {
    /** As in client-go, so that one which hangs leaves time for another. */
    static final Duration LEASE_WRITE = Duration.ofSeconds(5);

    private static final long SPARE = Duration.ofSeconds(2).toNanos();
    private static final long LONG_LEASE = Duration.ofSeconds(45).toNanos();
    private static final long STAYS_LONG = Duration.ofMinutes(10).toNanos();
    /** A renewal sees such a write before its time is up, so its retry has the long Lease. */
    private static final long SLOW = Duration.ofSeconds(8).toNanos();

    private final Ref lease;
    private final LongSupplier nanoTime;
    private final List<Span> underWay = new ArrayList<>();
    private long coveredUntil;
    private long longUntil;

    private record Span(long from, long until) {}

    WriteCover(Ref lease, LongSupplier nanoTime) {
        this.lease = lease;
        this.nanoTime = nanoTime;
        this.coveredUntil = nanoTime.getAsLong();
        this.longUntil = coveredUntil;
    }

    @Override
    public CompletableFuture<byte[]> send(Ref object, Function<Duration, CompletableFuture<byte[]>> write) {
        if (object.equals(lease)) {
            return write.apply(LEASE_WRITE);
        }
        return CompletableFuture.completedFuture(write).thenCompose(same -> {
            Span span = begin();
            return CompletableFuture.completedFuture(Duration.ofNanos(span.until - span.from))
                    .thenCompose(write)
                    .whenComplete((answer, failure) -> end(span));
        });
    }

    private synchronized Span begin() {
        long now = nanoTime.getAsLong();
        if (coveredUntil - now < SPARE) {
            throw new ClusterException(ClusterException.NO_ANSWER, "this replica no longer holds the Lease");
        }
        Span span = new Span(now, now + Math.min(coveredUntil - now, LONGEST.toNanos()));
        underWay.add(span);
        return span;
    }

    private synchronized void end(Span span) {
        underWay.remove(span);
    }

    synchronized boolean isIdle() {
        return underWay.isEmpty();
    }

    /** The duration for a renewal that is about to be sent. A shorter one counts at once, as it may land unanswered. */
    synchronized Duration renewing(long now) {
        if (underWay.stream().anyMatch(span -> now - span.from >= SLOW)) {
            longUntil = now + STAYS_LONG;
        }
        long needed = longUntil - now > 0 ? LONG_LEASE : Lease.DURATION.toNanos();
        for (Span span : underWay) {
            needed = Math.max(needed, span.until - now + SPARE);
        }
        coveredUntil = now + Math.min(coveredUntil - now, needed - SPARE);
        return Duration.ofSeconds(Duration.ofNanos(needed - 1).toSeconds() + 1);
    }

    /** @param sent when that renewal began */
    synchronized void renewed(long sent, Duration duration) {
        coveredUntil = sent + duration.toNanos() - SPARE;
    }
}
