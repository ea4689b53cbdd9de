package dev.serai.cluster.apiserver;

import dev.serai.cluster.Cache;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Change;
import dev.serai.resource.Resource;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How much of Serai one API server may take up. Serai's own clusters are trusted with nearly all of it. A member is
 * cut off for a minute once it goes past a limit, so that it can hurt no other.
 */
final class ServerLimits implements Cache.Listener {
    static final ServerLimits TRUSTED = new ServerLimits(false, UnaryOperator.identity());

    private static final int MIB = 1 << 20;
    private static final int LARGEST_PIECE = 8 * MIB;
    private static final long MOST_HELD = 16L * MIB;
    private static final int OBJECT_OVERHEAD = 256;
    private static final int CACHE_OVERHEAD = 32 * 1024;

    /** Room for the CRDs of a large cluster, which come with their schemas. */
    private static final long BURST = 256L * MIB;

    private static final long BYTES_PER_MILLI = 256;
    private static final Duration PENALTY = Duration.ofMinutes(1);
    private static final Duration LONGEST_LIST = Duration.ofMinutes(2);

    /** After this a list goes on without its place in the fleet's gate, or silent members could fill all places. */
    private static final Duration LEASE = Duration.ofSeconds(1);

    private static final Duration LATE = Duration.ofMillis(50);
    private static final ListGate FLEET = new ListGate(16);

    /** A member that has never answered may never do so. It waits at a gate of its own, and holds a place only briefly. */
    private static final ListGate STRANGERS = new ListGate(32);

    private static final Duration STRANGERS_LEASE = Duration.ofMillis(25);

    private final boolean member;
    private final UnaryOperator<String> hide;
    private final ListGate own = new ListGate(4);
    private final Map<Cache, Long> held = new HashMap<>();
    private final AtomicBoolean asked = new AtomicBoolean();
    private volatile boolean heard;
    private long heldInAll;
    private long credit = BURST;
    private long creditedAt = System.nanoTime();

    private ServerLimits(boolean member, UnaryOperator<String> hide) {
        this.member = member;
        this.hide = hide;
    }

    /** @param hide takes the member's credentials out of a text */
    static ServerLimits ofMember(UnaryOperator<String> hide) {
        return new ServerLimits(true, hide);
    }

    boolean isMember() {
        return member;
    }

    /** A member's first list is of one object. If that is slow, it is reported as unreachable, and the next try waits longer. */
    Duration patienceForList() {
        return member && !asked.getAndSet(true) && !heard ? Connection.READ_PATIENCE : Connection.LIST_PATIENCE;
    }

    /** What the server said, fit to be shown. */
    String shown(String words) {
        return hide.apply(words);
    }

    /** Of one answer, or one object of a list. etcd stores nothing over a few MiB. */
    void requirePiece(long bytes) {
        int largest = member ? LARGEST_PIECE : 64 * MIB;
        if (bytes > largest) {
            throw new ClusterException(
                    502,
                    "the server sent more than " + largest / MIB + " MiB in one piece",
                    member ? PENALTY : Duration.ZERO);
        }
    }

    void received(int bytes) {
        heard = true;
        if (member && spend(bytes) < 0) {
            throw new ClusterException(
                    502, "the server keeps sending more than " + BYTES_PER_MILLI + " kB a second", PENALTY);
        }
    }

    private synchronized long spend(int bytes) {
        long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - creditedAt);
        creditedAt += TimeUnit.MILLISECONDS.toNanos(millis);
        credit = Math.min(BURST, credit + millis * BYTES_PER_MILLI) - bytes;
        return credit;
    }

    static long weight(@Nullable Resource object) {
        return object == null ? 0 : object.size() + OBJECT_OVERHEAD;
    }

    /** For a whole list, which takes the place of what that cache holds. */
    void requireRoomForList(Cache cache, long weight) {
        if (member) {
            requireRoom(weight - heldBy(cache));
        }
    }

    void requireRoom(long weight) {
        if (member && heldInAll() + weight > MOST_HELD) {
            throw new ClusterException(502, "its objects take more than " + MOST_HELD / MIB + " MiB", PENALTY);
        }
    }

    private synchronized long heldBy(Cache cache) {
        return held.getOrDefault(cache, 0L);
    }

    private synchronized long heldInAll() {
        return heldInAll;
    }

    void opened(Cache cache) {
        if (member) {
            synchronized (this) {
                held.put(cache, 0L);
                heldInAll += CACHE_OVERHEAD;
            }
            cache.addListener(this);
        }
    }

    synchronized void closed(Cache cache) {
        Long weight = held.remove(cache);
        heldInAll -= weight == null ? 0 : weight + CACHE_OVERHEAD;
    }

    @Override
    public synchronized void changed(Cache cache, Change change) {
        long growth = weight(change.after()) - weight(change.before());
        if (held.computeIfPresent(cache, (same, weight) -> weight + growth) != null) {
            heldInAll += growth;
        }
    }

    /** Runs a list once it is its turn, on the round's thread. */
    <T> CompletableFuture<T> inTurn(FeedRound round, boolean retry, Supplier<CompletableFuture<T>> list) {
        if (!member) {
            return list.get();
        }
        ListGate.Turn mine = own.enter(retry);
        round.atEnd(mine::leave);
        return round.here(mine.come()).thenCompose(first -> {
            boolean known = heard;
            ListGate.Turn fleets = (known ? FLEET : STRANGERS).enter(retry);
            round.atEnd(fleets::leave);
            return round.here(fleets.come())
                    .thenCompose(second -> {
                        CompletableFuture<T> running = inTime(round, list.get());
                        lease(round, running, fleets, known ? LEASE : STRANGERS_LEASE);
                        return running;
                    })
                    .whenComplete((listed, failure) -> {
                        fleets.leave();
                        mine.leave();
                    });
        });
    }

    // A timer that comes late shows that Serai itself is behind, and more handshakes at once would only time out.
    private static void lease(FeedRound round, CompletableFuture<?> list, ListGate.Turn place, Duration length) {
        long due = System.nanoTime() + length.toNanos();
        round.onEventLoopAfter(length).thenRun(() -> {
            if (!list.isDone() && System.nanoTime() - due > LATE.toNanos()) {
                lease(round, list, place, length);
            } else {
                place.leave();
            }
        });
    }

    private static <T> CompletableFuture<T> inTime(FeedRound round, CompletableFuture<T> list) {
        CompletableFuture<T> bounded = list.copy();
        round.after(
                LONGEST_LIST,
                () -> bounded.completeExceptionally(new ClusterException(
                        502, "a list has not ended in " + LONGEST_LIST.toMinutes() + " minutes", PENALTY)));
        return bounded;
    }
}
