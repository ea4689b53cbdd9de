package dev.serai.traffic;

import org.jspecify.annotations.Nullable;

/**
 * One witness, sent through both sides of a change.
 *
 * @param before null if no listener took it
 * @param after null if no listener takes it
 */
public record RequestChange(
        Relation relation,
        @Nullable Delivery before,
        @Nullable Delivery after) {
    public enum Relation {
        /** The same request to the same Gateway. */
        SAME_GATEWAY,
        /** A URL that one Gateway gave up, and another takes. */
        OTHER_GATEWAY,
        /** A route came to a listener, and is held against a way in that it had. The URLs may differ. */
        OTHER_LISTENER
    }
}
