package dev.serai.policy;

import dev.serai.model.Defeat;
import dev.serai.resource.Ref;
import java.util.Optional;

/** The cases in which a vendor passes over a policy that stands on the path. */
public enum Skip {
    TERMINATING,
    HOSTNAME_NOT_SUBSET,
    LISTENER_SET,
    GROUP_OMITTED,
    /** A policy on a class or a Service is for Istio's waypoints, and not for the gateway. */
    WAYPOINT,
    SHARED_PORT,
    /** The graph finds this one, as it takes a look at other routes. */
    SHARED_PATH,
    /** The graph finds this one too: a {@code sectionName} that is only the place of a rule, such as rule-2. */
    UNNAMED_RULE,
    /** Envoy Gateway's checks of a route's SecurityPolicy. */
    UNUSABLE_CREDENTIALS;

    Optional<Placed.Obstacle> of(Placed placed, Site site) {
        Policy policy = placed.policy();
        return switch (this) {
            case TERMINATING -> obstacle(policy.isWithdrawn(), Defeat.TERMINATING, policy.ref());
            case HOSTNAME_NOT_SUBSET -> obstacle(site.widerHostname(), Defeat.WIDER_HOSTNAME, site.owner());
            case LISTENER_SET -> obstacle(!site.owner().equals(site.gateway()), Defeat.LISTENER_SET, site.owner());
            case GROUP_OMITTED ->
                obstacle(policy.targets().ungrouped().contains(placed.target()), Defeat.GROUP_OMITTED, placed.target());
            case SHARED_PORT -> obstacle(sharesPlainPort(placed, site), Defeat.SHARED_PORT, site.gateway());
            case UNUSABLE_CREDENTIALS ->
                obstacle(
                        placed.level().isOnRoute()
                                && policy.block().mode() == Block.Mode.PLAIN
                                && CredentialFaults.areUnusable(policy.settings(), site),
                        Defeat.UNUSABLE,
                        site.gateway());
            case WAYPOINT, SHARED_PATH, UNNAMED_RULE -> Optional.empty();
        };
    }

    private static boolean sharesPlainPort(Placed placed, Site site) {
        return site.protocol().equals("HTTP")
                && placed.level() != Level.GATEWAY
                && site.portSharers().stream()
                        .anyMatch(owner -> placed.level() != Level.LISTENER_SET || !owner.equals(placed.target()));
    }

    private static Optional<Placed.Obstacle> obstacle(boolean found, Defeat defeat, Ref by) {
        return found ? Optional.of(new Placed.Obstacle(defeat, by)) : Optional.empty();
    }
}
