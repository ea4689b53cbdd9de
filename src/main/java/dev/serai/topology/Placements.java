package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.policy.Defeat;
import dev.serai.policy.Denial;
import dev.serai.policy.Doubt;
import dev.serai.policy.Entry;
import dev.serai.policy.Level;
import dev.serai.policy.Merging;
import dev.serai.policy.Placed;
import dev.serai.policy.Policy;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What stands on each node, the senior policy first. It is filled while the graph is built, and only read after that. */
final class Placements {
    /**
     * Something on a node that is no policy, and yet bears on its protections.
     *
     * @param entry if given, it counts only under a controller that enforces that kind
     */
    record Remark(
            @Nullable Entry entry,
            @Nullable Doubt doubt,
            @Nullable Denial denial,
            String caveat) {
        static Remark of(@Nullable Entry entry, Doubt doubt) {
            return new Remark(entry, doubt, null, "");
        }
    }

    /** Holds what stands on every path. */
    static final Node EVERYWHERE = Node.targetable(new Ref(GatewayApi.GATEWAY_CLASS, "", "*"));

    private final Map<Node, List<Placed>> policies = new HashMap<>();
    private final Map<Node, List<Remark>> remarks = new HashMap<>();
    private final Map<Ref, List<Node>> targets = new HashMap<>();
    private final Map<Ref, List<Policy>> onSections = new HashMap<>();

    void add(Node target, Policy policy, Placed.@Nullable Obstacle obstacle) {
        policies.computeIfAbsent(target, node -> new ArrayList<>(1))
                .add(new Placed(policy, level(target), target.object(), obstacle));
        targets.computeIfAbsent(policy.ref(), ref -> new ArrayList<>(1)).add(target);
        if (target.section() != null && target.object().kind().equals(Kinds.SERVICE)) {
            onSections
                    .computeIfAbsent(target.object(), ref -> new ArrayList<>(1))
                    .add(policy);
        }
    }

    void remark(Node node, Remark remark) {
        remarks.computeIfAbsent(node, any -> new ArrayList<>(1)).add(remark);
    }

    List<Placed> on(Node target) {
        return policies.getOrDefault(target, List.of());
    }

    List<Remark> remarksOn(Node node) {
        return remarks.getOrDefault(node, List.of());
    }

    /** The policies that name a port of the Service. */
    List<Policy> onPortsOf(Ref service) {
        return onSections.getOrDefault(service, List.of());
    }

    List<Node> targetsOf(Ref policy) {
        return targets.getOrDefault(policy, List.of());
    }

    boolean isEmpty() {
        return policies.isEmpty();
    }

    /** The policy on the node that keeps a younger one off it. */
    Optional<Policy> rivalOf(Policy policy, Node target) {
        if (policy.entry().merging().sameTarget() == Merging.SameTarget.COMBINE) {
            return Optional.empty();
        }
        return on(target).stream()
                .filter(placed -> placed.obstacle() == null || placed.obstacle().defeat() != Defeat.CONFLICT)
                .map(Placed::policy)
                .filter(senior -> senior.excludes(policy))
                .findFirst();
    }

    private static Level level(Node target) {
        Kind kind = target.object().kind();
        boolean whole = target.section() == null;
        if (kind.equals(GatewayApi.GATEWAY_CLASS)) {
            return Level.CLASS;
        } else if (kind.equals(Kind.NAMESPACE)) {
            return Level.NAMESPACE;
        } else if (kind.equals(GatewayApi.GATEWAY)) {
            return whole ? Level.GATEWAY : Level.LISTENER;
        } else if (kind.equals(GatewayApi.LISTENER_SET)) {
            return whole ? Level.LISTENER_SET : Level.SET_LISTENER;
        } else if (GatewayApi.ROUTES.contains(kind)) {
            return whole ? Level.ROUTE : Level.RULE;
        }
        return whole ? Level.BACKEND : Level.PORT;
    }
}
