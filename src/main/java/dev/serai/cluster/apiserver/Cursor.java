package dev.serai.cluster.apiserver;

import dev.serai.cluster.Cache;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Json;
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
 * <p>Within a {@link Stretch}, a watch goes on from the last version. In a later one the server may be another, with
 * an etcd that was restored. A bookmark's version proves nothing there, so the watch goes on from the newest write that
 * was seen, and is read only once the server has confirmed that {@link Witness}.
 */
final class Cursor {
    /** Up to twice this, so that a cluster's watches do not end together. */
    private static final Duration LONG_WATCH = Duration.ofMinutes(5);

    /** See {@link Feeds#heard}. Bookmarks would not do, since a kind that is quiet gets none. */
    private static final Duration SENTINEL_WATCH = Duration.ofSeconds(30);

    /** Without pings, the end of a watch is the sign of life. */
    private static final Duration SHORT_WATCH = Duration.ofSeconds(8);

    private static final Duration OVERDUE = Duration.ofSeconds(3);

    private static final Duration LULL = Duration.ofMillis(200);
    private static final Duration ECHO = Duration.ofSeconds(5);
    private static final int MOST_STALLS = 4;

    private final Feeds feeds;
    private final Served served;
    private final Cache cache;
    private final long listedAt;
    private long version;
    private Stretch stretch;
    private @Nullable Witness last;
    /** Lets a list that was made for want of a witness be watched in any case, so that lists cannot repeat for ever. */
    private boolean exempt;
    /** The watches in a row that opened and then came to nothing. */
    private int stalls;

    private boolean uncounted;
    /** Writes of ours that no watch had shown when a stretch ended. No witness vouches for them. */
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

    /** @param stretch in which the list was asked for */
    Cursor(Feeds feeds, Served served, Cache cache, Listing.Listed listed, Stretch stretch, boolean exempt) {
        this.feeds = feeds;
        this.served = served;
        this.cache = cache;
        this.listedAt = listed.version();
        this.version = listed.version();
        this.stretch = stretch;
        this.exempt = exempt;
        listed.objects().stream()
                .max(Comparator.comparingLong(Resource::version))
                .ifPresent(newest -> last = new Witness(served, newest, false));
        if (feeds.stretch() == stretch) {
            stretch.saw(last);
        }
    }

    boolean canResume(Served now) {
        return served.equals(now) && stalls < MOST_STALLS && !lacksWitness();
    }

    boolean lacksWitness() {
        return feeds.stretch() != stretch && witness() == null;
    }

    /**
     * A list does not show what was deleted before it, and a restore brings that back without an event. So a write
     * from before the list vouches for it only together with a count, which is worth asking for if the list is long.
     */
    private @Nullable Witness witness() {
        Witness newest = Witness.newer(last, stretch.newest());
        boolean countable =
                cache.size() > Listing.FIRST_PAGE && served.scope().selector().equals(Selector.ALL);
        return newest != null && (newest.version() >= listedAt || countable) ? newest : null;
    }

    /**
     * One watch. It ends normally if the next may follow at once.
     *
     * @param alive runs whenever the cache is seen to be up to date
     */
    CompletableFuture<Void> watch(Attempt attempt, boolean sentinel, Runnable alive) {
        Witness witness = feeds.stretch() == stretch ? null : witness();
        boolean trusted = exempt;
        exempt = false;
        boolean pinged = feeds.connection().multiplexed();
        Duration time = pinged ? pingedTime(sentinel) : SHORT_WATCH;
        long from = witness == null ? version : Math.min(version, witness.version());
        long began = System.nanoTime();
        return attempt.open(served.watch(from, time)).thenCompose(reply -> {
            Stretch now = feeds.stretch();
            // The doubt came while this was being opened, or the connection is not of the kind that it was meant for.
            if (now != stretch && witness == null && !trusted
                    || pinged != feeds.connection().multiplexed()) {
                return CompletableFuture.completedFuture(null);
            }
            stalls++;
            return enter(now, witness, attempt).thenCompose(entered -> {
                version = from;
                return read(attempt, reply, time.plus(OVERDUE), alive)
                        .thenRun(() -> ended(time.minusNanos(System.nanoTime() - began), alive));
            });
        });
    }

    private static Duration pingedTime(boolean sentinel) {
        return sentinel
                ? SENTINEL_WATCH
                : LONG_WATCH.plusSeconds(ThreadLocalRandom.current().nextLong(LONG_WATCH.toSeconds()));
    }

    private CompletableFuture<Void> enter(Stretch now, @Nullable Witness witness, Attempt attempt) {
        if (witness == null) {
            stretch = now;
            return CompletableFuture.completedFuture(null);
        }
        return attempt.here(now.confirms(witness, feeds::attempt)).thenAccept(confirmed -> {
            if (!confirmed) {
                throw lost("the server cannot show the last change that Serai saw, as after a restore of etcd");
            }
            stretch = now;
            uncounted |= witness.version() < listedAt;
            awaitedWrites = cache.unconfirmed();
        });
    }

    private void awaitOwnWrites(Attempt attempt) {
        if (!awaitedWrites.isEmpty()) {
            attempt.after(ECHO, () -> {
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

    private CompletableFuture<Void> read(Attempt attempt, Reply reply, Duration patience, Runnable alive) {
        reading = reply;
        events = 0;
        awaitLull(attempt, 0, alive);
        awaitOwnWrites(attempt);
        JsonStream stream = new JsonStream(attempt.allotment(), event -> {
            take(event);
            heard();
        });
        return attempt.read(reply, patience, stream).exceptionally(thrown -> {
            ClusterException failure = (ClusterException) Reply.cause(thrown);
            if (failure.code() != ClusterException.NO_ANSWER) {
                throw failure;
            }
            feeds.doubt(stretch);
            throw failure instanceof Reply.Silence ? failure : new Cut(String.valueOf(failure.getMessage()));
        });
    }

    private void ended(Duration early, Runnable alive) {
        if (early.toSeconds() > 0) {
            feeds.doubt(stretch);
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
    private void awaitLull(Attempt attempt, int round, Runnable alive) {
        attempt.after(LULL, () -> {
            if (events > 20 * round) {
                events = 0;
                awaitLull(attempt, round + 1, alive);
            } else if (uncounted) {
                count(attempt).whenComplete((same, failure) -> {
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

    private CompletableFuture<Boolean> count(Attempt attempt) {
        return attempt.list(served.list() + "limit=1", first -> {})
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

    private void take(Json event) {
        Json object = Served.objectOf(event);
        String type = event.get("type").text();
        if (type.equals("BOOKMARK")) {

            version = Math.max(version, Resource.version(object.get("metadata")));
            return;
        }
        Witness change = new Witness(served, served.resource(object), type.equals("DELETED"));
        if (change.deletion()) {
            cache.sawDeletion(change.object());
        } else if (change.version() <= listedAt) {
            throw lost("the server tells of a change that its list did not have");
        } else {
            feeds.connection().allotment().requireRoom(Allotment.weight(change.object()));
            cache.saw(change.object());
        }
        version = change.version();
        events++;
        last = change;
        stretch.saw(change);
    }

    void heard() {
        if (isReading() && isCurrent()) {
            cache.sawContact();
        }
    }

    void fellSilent() {
        abandon(new Reply.Silence(feeds.connection().address(), Links.PING));
    }

    boolean isReading() {
        return reading != null && !reading.end().isDone();
    }

    private boolean isCurrent() {
        return cache.state().phase() == Cache.Phase.LISTED;
    }
}
