package dev.serai.policy;

import dev.serai.model.Defeat;
import dev.serai.model.Node;
import dev.serai.resource.Ref;
import org.jspecify.annotations.Nullable;

/**
 * A policy on one step of a path.
 *
 * @param target the object that the step belongs to
 * @param obstacle what keeps it from applying there, if the graph has found something
 */
public record Placed(
        Policy policy, Level level, Ref target, @Nullable Obstacle obstacle) {
    /** @param by the object that the defeat speaks of */
    public record Obstacle(Defeat defeat, Ref by) {}

    public static Placed on(Node target, Policy policy, @Nullable Obstacle obstacle) {
        return new Placed(policy, Level.of(target), target.object(), obstacle);
    }

    Ref ref() {
        return policy.ref();
    }
}
