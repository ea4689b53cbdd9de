package dev.serai.cluster.apiserver;

import dev.serai.cluster.Cache;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Text;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The loop that fills one cache: find out how the kind is served, list it if there is no {@link WatchCursor} to go on from,
 * watch it, and back off after a failure. It runs on its cluster's feed thread, and never blocks.
 */
final class Feed {
    private static final Logger LOG = LoggerFactory.getLogger("cluster");

    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(3);
    private static final Duration LONGEST_MEMBER_PAUSE = Duration.ofSeconds(10);
    private static final Duration ABSENT_PAUSE = Duration.ofSeconds(30);
    /** While the cache of CRDs tells of a new kind at once, only an aggregated API's has to be asked for. */
    private static final int ABSENT_PAUSES_UNASKED = 10;

    private final Feeds feeds;
    private final Discovery discovery;
    private final Cache cache;
    private FeedRound round;
    private @Nullable KindInfo described;
    private @Nullable WatchCursor cursor;
    private boolean everKnown;
    private int failures;
    private boolean complained;
    private boolean sentinel;
    private volatile boolean stopping;

    Feed(Feeds feeds, Cache cache) {
        this.feeds = feeds;
        this.discovery = feeds.discovery();
        this.cache = cache;
        this.round = feeds.round();
    }

    Kind kind() {
        return cache.scope().kind();
    }

    /** Drops what is under way, and starts the next round. */
    void restart() {
        renew();
        if (stopping) {
            return;
        }
        described = null;
        round.here(CompletableFuture.completedFuture(kind()).thenCompose(discovery::describe))
                .thenCompose(this::follow)
                .whenComplete((installed, failure) -> {
                    renew();
                    if (failure != null) {
                        failed(Reply.cause(failure));
                    } else if (installed) {
                        restart();
                    } else {
                        awaitInstallation(ABSENT_PAUSES_UNASKED);
                    }
                });
    }

    /** Any thread may call this ahead of {@link #stop}, so that the end of the connection is not taken for a fault. */
    void stopSoon() {
        stopping = true;
    }

    void stop() {
        round.end();
    }

    void heard() {
        if (cursor != null) {
            cursor.heard();
        }
    }

    boolean isWatching() {
        return cursor != null && cursor.isReading();
    }

    boolean isSentinel() {
        return sentinel;
    }

    /** Keeps its watches short from now until one fails. */
    void becomeSentinel() {
        sentinel = true;
        restart();
    }

    void fellSilent() {
        if (cursor != null) {
            cursor.fellSilent();
        }
    }

    private void renew() {
        round.end();
        round = feeds.round();
    }

    /** Ends with the watch, or at once with false if the kind is not installed. */
    private CompletableFuture<Boolean> follow(Optional<KindInfo> info) {
        if (info.isEmpty()) {
            cursor = null;
            sentinel = false;
            cache.sawAbsence();
            recovered();
            return CompletableFuture.completedFuture(false);
        }
        described = info.get();
        ServedScope served = new ServedScope(described, cache.scope());
        WatchCursor last = cursor;
        CompletableFuture<WatchCursor> start = last != null && last.canResume(served)
                ? CompletableFuture.completedFuture(last)
                : round.limits().inTurn(round, failures > 0, () -> list(served, last != null && last.lacksProof()));
        return start.thenCompose(from -> from.watch(round, sentinel, this::recovered))
                .thenApply(ended -> true);
    }

    /** @param again whether the last list was fine, but could not be shown to be of this server's history */
    private CompletableFuture<WatchCursor> list(ServedScope served, boolean again) {
        cursor = null;
        UnbrokenPeriod period = feeds.period();
        cache.listing();
        return new Listing(period, round, served, cache).run(!everKnown).thenApply(listed -> {
            if (listed.fresh()) {
                everKnown = true;
                cache.sawList(listed.objects(), listed.version(), served.info().revision());
            } else {
                cache.sawObjects(listed.objects(), listed.version());
            }
            WatchCursor next = new WatchCursor(feeds, served, cache, listed, period, again);
            cursor = next;
            return next;
        });
    }

    private void awaitInstallation(int pausesLeft) {
        round.after(ABSENT_PAUSE, () -> {
            if (pausesLeft > 1 && discovery.wouldHearOf(kind())) {
                awaitInstallation(pausesLeft - 1);
            } else {
                restart();
            }
        });
    }

    private void recovered() {
        everKnown = true;
        cache.sawContact();
        failures = 0;
        if (complained) {
            complained = false;
            LOG.info("{} can be read again", cache.scope());
        }
    }

    private void failed(Throwable cause) {
        if (stopping) {
            return;
        }
        ClusterException failure =
                cause instanceof ClusterException known ? known : new ClusterException(500, cause.toString());
        Duration longest = round.limits().isMember() ? LONGEST_MEMBER_PAUSE : LONGEST_PAUSE;
        long pause = Math.min(longest.toMillis(), FIRST_PAUSE.toMillis() << Math.min(failures++, 10));
        long jittered = ThreadLocalRandom.current().nextLong(pause / 2, pause);
        Duration wait =
                Duration.ofMillis(Math.max(jittered, failure.retryAfter().toMillis()));
        round.after(failure.code() == ClusterException.NO_ANSWER ? feeds.inStep(wait) : wait, this::restart);
        if (sentinel && failure instanceof Reply.Silence) {
            feeds.silent();
        }
        sentinel = false;

        boolean moved = failure instanceof Connection.NoSuchPath;
        if (moved) {
            discovery.forget(kind());
        }
        if (moved || !(cause instanceof ClusterException) || !failure.passing() && !isForbidden(failure)) {
            cursor = null;
        }
        // An expired or cut watch, or a CRD in the act of coming or going, is routine the first time.
        boolean routine = moved || failure.code() == ClusterException.GONE || failure instanceof WatchCursor.Cut;
        // Whoever waits for the first list would take a failure for the last word.
        boolean putOff = !everKnown && failure.putOff() && failures <= Connection.REPEATS;
        if (!putOff && (!routine || failures > 1)) {
            report(failure);
        }
    }

    private void report(ClusterException failure) {
        String reason = round.limits().shown(String.valueOf(failure.getMessage()))
                + (isForbidden(failure) ? "; " + missingRule() : "");
        // A member is logged once, by its directory, and not for each cache.
        boolean logged = !round.limits().isMember();
        // The server answers 429 until it has filled its own cache of a new kind.
        if (logged && !complained && (failures > 2 || failure.code() != ClusterException.TOO_MANY_REQUESTS)) {
            complained = true;
            LOG.warn(
                    "Cannot read {} on {}: {}",
                    cache.scope(),
                    feeds.connection().address(),
                    Text.line(reason));
        }
        cache.sawFailure(failure.code(), reason);
    }

    private static boolean isForbidden(ClusterException failure) {
        return failure.code() == ClusterException.FORBIDDEN;
    }

    private String missingRule() {
        return described == null
                ? "grant the discovery API (the role system:discovery)"
                : "grant {apiGroups: [" + Text.quote(kind().group()) + "], resources: [" + described.plural()
                        + "], verbs: [list, watch]}";
    }
}
