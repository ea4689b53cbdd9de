package dev.serai.topology;

import dev.serai.resource.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The policies on each node, senior first. It is filled while the graph is built, and only read after that. */
final class Placements {
    private final Map<Node, List<Policy>> policies = new HashMap<>();

    /**
     * Policies must come in order of seniority.
     *
     * @return the policy that this one conflicts with
     */
    Optional<Policy> add(Node target, Policy policy) {
        Optional<Policy> rival = Kinds.EXCLUSIVE.contains(policy.kind()) && !policy.terminating()
                ? holder(target, policy.kind())
                : Optional.empty();
        policies.computeIfAbsent(target, node -> new ArrayList<>(1)).add(policy);
        return rival;
    }

    List<Policy> on(Node target) {
        return policies.getOrDefault(target, List.of());
    }

    /** The senior policy of a kind on a node, of those that are not being deleted. */
    Optional<Policy> holder(Node target, Kind kind) {
        return on(target).stream()
                .filter(policy -> policy.kind().equals(kind) && !policy.terminating())
                .findFirst();
    }
}
