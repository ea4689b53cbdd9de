package dev.serai.traffic;

import dev.serai.gatewayapi.matching.Contender;
import dev.serai.gatewayapi.matching.HostRules;
import dev.serai.gatewayapi.matching.WebRequest;
import org.jspecify.annotations.Nullable;

/**
 * One witness, sent through both sides of a change.
 *
 * @param before null if no listener took it
 * @param after null if no listener takes it
 * @param rules those that its host has after the change
 */
record Crossing(
        WebRequest request,
        @Nullable Passage before,
        @Nullable Passage after,
        HostRules rules) {
    boolean isServed() {
        return after != null && after.isServed();
    }

    /** Whether the route that won it still has that match here, be it the winner or not. */
    boolean isStillClaimed() {
        Contender old = before == null ? null : before.delivery().winner();
        return old != null && rules.has(old.rule().route(), old.match());
    }
}
