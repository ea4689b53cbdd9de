package dev.serai.cluster.apiserver;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A time in which no connection was lost and no watch cut short, so that all that was opened in it is taken to tell of
 * one history. A feed goes on from one stretch to the next only with a {@link Witness}. Only the feed thread uses it.
 */
final class Stretch {
    private final Map<Witness, CompletableFuture<Boolean>> confirmations = new HashMap<>();
    private @Nullable Witness newest;
    private boolean mayStream = true;

    /** Until a streaming list has failed. The server of the next stretch may be a newer one. */
    boolean mayStream() {
        return mayStream;
    }

    void cannotStream() {
        mayStream = false;
    }

    /** Of all feeds, so that one request confirms them all, the quiet ones included. */
    @Nullable
    Witness newest() {
        return newest;
    }

    void saw(@Nullable Witness witness) {
        newest = Witness.newer(newest, witness);
    }

    /** Whether the server of this stretch has that write of an earlier one. It is asked once for all feeds. */
    CompletableFuture<Boolean> confirms(Witness witness, Supplier<Attempt> attempts) {
        CompletableFuture<Boolean> known = confirmations.get(witness);
        if (known == null || known.isCompletedExceptionally()) {
            Attempt attempt = attempts.get();
            known = witness.confirm(attempt).whenComplete((confirmed, failure) -> {
                if (Boolean.TRUE.equals(confirmed)) {
                    saw(witness);
                }
            });
            confirmations.put(witness, known);
        }
        return known;
    }
}
