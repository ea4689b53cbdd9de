package dev.serai.cluster.apiserver;

import dev.serai.cluster.ClusterException;
import dev.serai.resource.JsonSpan;
import dev.serai.resource.Resource;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One write that a feed has seen. etcd gives each write a version of its own, so a server that has the same write at
 * the same version has the same history up to there. One whose etcd was restored from an older copy has not, however
 * far its versions have come since.
 */
record SeenWrite(ServedScope served, Resource object, boolean deletion) {
    /** A server that has the write sends it at once. */
    private static final Duration REPLAY = Duration.ofSeconds(2);

    static @Nullable SeenWrite newer(@Nullable SeenWrite one, @Nullable SeenWrite other) {
        return one == null || other != null && other.version() > one.version() ? other : one;
    }

    long version() {
        return object.version();
    }

    /** Whether the server shows this write. It fails if the server may yet do so when asked again. */
    CompletableFuture<Boolean> confirm(FeedRound round) {
        ServedScope one = served.only(object.ref());
        return round.watchUntil(one.watch(version() - 1, REPLAY), event -> event.type() != WatchEvent.Type.BOOKMARK)
                .thenApply(shown -> shown.filter(event ->
                                isThis(event.object()) && deletion == (event.type() == WatchEvent.Type.DELETED))
                        .isPresent())
                .exceptionallyCompose(failure ->
                        isGone(failure) && !deletion ? isStored(round, one) : CompletableFuture.failedFuture(failure))
                .exceptionallyCompose(failure -> mayPass(failure)
                        ? CompletableFuture.failedFuture(failure)
                        : CompletableFuture.completedFuture(false));
    }

    /** For a write that is older than the server's memory. */
    private CompletableFuture<Boolean> isStored(FeedRound round, ServedScope one) {
        boolean[] stored = {false};
        return round.list(one.list() + "limit=1", item -> stored[0] = isThis(item))
                .thenApply(metadata -> stored[0]);
    }

    private boolean isThis(JsonSpan shown) {
        return served.resource(shown).sameAs(object);
    }

    private static boolean isGone(Throwable failure) {
        return Reply.cause(failure) instanceof ClusterException refusal && refusal.code() == ClusterException.GONE;
    }

    private static boolean mayPass(Throwable failure) {
        return Reply.cause(failure) instanceof ClusterException refusal
                && refusal.passing()
                && !(refusal instanceof Connection.NoSuchPath);
    }
}
