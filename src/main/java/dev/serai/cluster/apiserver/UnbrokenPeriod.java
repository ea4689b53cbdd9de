package dev.serai.cluster.apiserver;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A time in which no connection was lost and no watch cut short, so that all that was opened in it is taken to tell of
 * one history. A feed goes on from one period to the next only with a {@link SeenWrite}. Only the feed thread uses it.
 */
final class UnbrokenPeriod {
    private final Map<SeenWrite, CompletableFuture<Boolean>> confirmations = new HashMap<>();
    private @Nullable SeenWrite newest;
    private boolean mayStream = true;

    /** Until the server has shown that it cannot. The server of the next period may be a newer one. */
    boolean mayStream() {
        return mayStream;
    }

    void cannotStream() {
        mayStream = false;
    }

    /** Of all feeds, so that one request confirms them all, the quiet ones included. */
    @Nullable
    SeenWrite newest() {
        return newest;
    }

    void saw(@Nullable SeenWrite write) {
        newest = SeenWrite.newer(newest, write);
    }

    /** Whether the server of this period has that write of an earlier one. It is asked once for all feeds. */
    CompletableFuture<Boolean> confirms(SeenWrite write, Supplier<FeedRound> rounds) {
        CompletableFuture<Boolean> known = confirmations.get(write);
        if (known == null || known.isCompletedExceptionally()) {
            FeedRound round = rounds.get();
            known = write.confirm(round).whenComplete((confirmed, failure) -> {
                if (Boolean.TRUE.equals(confirmed)) {
                    saw(write);
                }
            });
            confirmations.put(write, known);
        }
        return known;
    }
}
