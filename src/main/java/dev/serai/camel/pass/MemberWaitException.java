package dev.serai.camel.pass;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A step needs an answer that its member has yet to give. Its branch ends, and the pass runs again once that is in. */
public final class MemberWaitException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable CompletableFuture<?> sent;

    /** @param sent the request that the step has just made, if any */
    MemberWaitException(@Nullable CompletableFuture<?> sent) {
        super("the member has yet to answer", null, false, false);
        this.sent = sent;
    }

    @Nullable
    CompletableFuture<?> sent() {
        return sent;
    }
}
