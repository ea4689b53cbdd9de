package dev.serai.cluster.apiserver;

import dev.serai.cluster.Cache;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * How far a feed has come since its list, and the watches that take it further.
 *
 * <p>Within an {@link UnbrokenPeriod}, a watch goes on from the last version. In a later one the server may be another, with
 * an etcd that was restored. A bookmark's version proves nothing there, so the watch goes on from the newest write that
 * was seen, and is read only once the server has confirmed that {@link SeenWrite}.
 */
final class WatchCursor {
    /** Up to twice this, so that a cluster's watches do not end together. */
    private static final Duration LONG_WATCH = Duration.ofMinutes(5);

    /** See {@link Feeds#heard}. Bookmarks would not do, since a kind that is quiet gets none. */
    private static final Duration SENTINEL_WATCH = Duration.ofSeconds(30);

    /** Without pings, the end of a watch is the sign of life. */
    private static final Duration SHORT_WATCH = Duration.ofSeconds(8);

    private static final Duration OVERDUE = Duration.ofSeconds(3);

    static final Duration LULL = Duration.ofMillis(200);
    private static final Duration ECHO = Duration.ofSeconds(5);
    private static final int MOST_STALLS = 4;

    private final Feeds feeds;
    private final ServedScope served;
    private final Cache cache;
    private final long listedAt;
    private long version;
    private UnbrokenPeriod period;
    private @Nullable SeenWrite last;
    /** Lets a list that was made for want of a proof be watched in any case, so that lists cannot repeat for ever. */
    private boolean exempt;
    /** The watches in a row that opened and then came to nothing. */
    private int stalls;

    private boolean uncounted;
    /** Writes of ours that no watch had shown when a period ended. No proof vouches for them. */
    private Set<Object> awaitedWrites = Set.of();

    private @Nullable Reply reading;
    private int events;

    /** An open watch has ended before its time. */
    static final class Cut extends ClusterException {
        private static final long serialVersionUID = 1L;

        Cut(String message) {
            super(NO_ANSWER, message);
        }
    }

    /** @param period in which the list was asked for */
    WatchCursor(
            Feeds feeds,
            ServedScope served,
            Cache cache,
            Listing.Listed listed,
            UnbrokenPeriod period,
            boolean exempt) {
        this.feeds = feeds;
        this.served = served;
        this.cache = cache;
        this.listedAt = listed.version();
        this.version = listed.version();
        this.period = period;
        this.exempt = exempt;
        listed.objects().stream()
                .max(Comparator.comparingLong(Resource::version))
                .ifPresent(newest -> last = new SeenWrite(served, newest, false));
        if (feeds.period() == period) {
            period.saw(last);
        }
    }

    boolean canResume(ServedScope now) {
        return served.equals(now) && stalls < MOST_STALLS && !lacksProof();
    }

    boolean lacksProof() {
        return feeds.period() != period && proof() == null;
    }

    /**
     * A list does not show what was deleted before it, and a restore brings that back without an event. So a write
     * from before the list vouches for it only together with a count, which is worth asking for if the list is long.
     */
    private @Nullable SeenWrite proof() {
        SeenWrite newest = SeenWrite.newer(last, period.newest());
        boolean countable =
                cache.size() > Listing.FIRST_PAGE && served.scope().selector().equals(Selector.ALL);
        return newest != null && (newest.version() >= listedAt || countable) ? newest : null;
    }

    /**
     * One watch. It ends normally if the next may follow at once.
     *
     * @param alive runs whenever the cache is seen to be up to date
     */
    CompletableFuture<Void> watch(FeedRound round, boolean sentinel, Runnable alive) {
        SeenWrite proof = feeds.period() == period ? null : proof();
        boolean trusted = exempt;
        exempt = false;
        boolean pinged = feeds.connection().multiplexed();
        Duration time = pinged ? pingedTime(sentinel) : SHORT_WATCH;
        long from = proof == null ? version : Math.min(version, proof.version());
        long began = System.nanoTime();
        return round.open(served.watch(from, time), Connection.READ_PATIENCE).thenCompose(reply -> {
            UnbrokenPeriod now = feeds.period();
            // The doubt came while this was being opened, or the connection is not of the kind that it was meant for.
            if (now != period && proof == null && !trusted
                    || pinged != feeds.connection().multiplexed()) {
                return CompletableFuture.completedFuture(null);
            }
            stalls++;
            return enter(now, proof, round).thenCompose(entered -> {
                version = from;
                return read(round, reply, time.plus(OVERDUE), alive)
                        .thenRun(() -> ended(time.minusNanos(System.nanoTime() - began), alive));
            });
        });
    }

    private static Duration pingedTime(boolean sentinel) {
        return sentinel
                ? SENTINEL_WATCH
                : LONG_WATCH.plusSeconds(ThreadLocalRandom.current().nextLong(LONG_WATCH.toSeconds()));
    }

    private CompletableFuture<Void> enter(UnbrokenPeriod now, @Nullable SeenWrite proof, FeedRound round) {
        if (proof == null) {
            period = now;
            return CompletableFuture.completedFuture(null);
        }
        return round.here(now.confirms(proof, feeds::round)).thenAccept(confirmed -> {
            if (!confirmed) {
                throw lost("the server cannot show the last change that Serai saw, as after a restore of etcd");
            }
            period = now;
            uncounted |= proof.version() < listedAt;
            awaitedWrites = cache.unconfirmed();
        });
    }

    private void awaitOwnWrites(FeedRound round) {
        if (!awaitedWrites.isEmpty()) {
            round.after(ECHO, () -> {
                if (Collections.disjoint(awaitedWrites, cache.unconfirmed())) {
                    awaitedWrites = Set.of();
                } else {
                    abandon(lost("the server has not shown a write that Serai made before"));
                }
            });
        }
    }

    private static ClusterException lost(String reason) {
        return new ClusterException(412, reason + "; listing again");
    }

    private CompletableFuture<Void> read(FeedRound round, Reply reply, Duration patience, Runnable alive) {
        reading = reply;
        events = 0;
        awaitLull(round, 0, alive);
        awaitOwnWrites(round);
        JsonStream stream = JsonStream.ofWatch(round.limits(), event -> {
            take(WatchEvent.of(event));
            heard();
        });
        return round.read(reply, patience, stream).exceptionally(thrown -> {
            ClusterException failure = (ClusterException) Reply.cause(thrown);
            if (failure.code() != ClusterException.NO_ANSWER) {
                throw failure;
            }
            feeds.doubt(period);
            throw failure instanceof Reply.Silence ? failure : new Cut(String.valueOf(failure.getMessage()));
        });
    }

    private void ended(Duration early, Runnable alive) {
        if (early.toSeconds() > 0) {
            feeds.doubt(period);
            throw new Cut("the server ended the watch early");
        }
        if (isCurrent()) {
            alive.run();
        }
    }

    /**
     * A watch does not say when it has caught up, but it sends what was missed at full speed. The bar for a lull sinks
     * with time, for the kind that is always busy.
     */
    private void awaitLull(FeedRound round, int lulls, Runnable alive) {
        round.after(LULL, () -> {
            if (events > 20 * lulls) {
                events = 0;
                awaitLull(round, lulls + 1, alive);
            } else if (uncounted) {
                count(round).whenComplete((same, failure) -> {
                    if (failure == null && same) {
                        uncounted = false;
                        caughtUp(alive);
                    } else {
                        abandon(
                                failure != null
                                        ? failure
                                        : lost("the server has another number of objects than Serai"));
                    }
                });
            } else {
                caughtUp(alive);
            }
        });
    }

    private CompletableFuture<Boolean> count(FeedRound round) {
        return round.list(served.list() + "limit=1", first -> {})
                .thenApply(page -> page.get("remainingItemCount").integer(0) + 1 == cache.size());
    }

    private void caughtUp(Runnable alive) {
        if (isReading()) {
            stalls = 0;
            alive.run();
            cache.sawCatchUp(served.info().revision());
        }
    }

    private void abandon(Throwable failure) {
        if (reading != null) {
            reading.fail(failure);
        }
    }

    private void take(WatchEvent event) {
        if (event.type() == WatchEvent.Type.BOOKMARK) {
            version = Math.max(version, Resource.version(event.metadata()));
            return;
        }
        SeenWrite change =
                new SeenWrite(served, served.resource(event.object()), event.type() == WatchEvent.Type.DELETED);
        if (change.deletion()) {
            cache.sawDeletion(change.object());
        } else if (change.version() <= listedAt) {
            throw lost("the server tells of a change that its list did not have");
        } else {
            feeds.connection().limits().requireRoom(ServerLimits.weight(change.object()));
            cache.saw(change.object());
        }
        version = change.version();
        events++;
        last = change;
        period.saw(change);
    }

    void heard() {
        if (isReading() && isCurrent()) {
            cache.sawContact();
        }
    }

    void fellSilent() {
        abandon(new Reply.Silence(feeds.connection().address(), TcpConnections.PING));
    }

    boolean isReading() {
        return reading != null && !reading.end().isDone();
    }

    private boolean isCurrent() {
        return cache.state().phase() == Cache.Phase.LISTED;
    }
}
