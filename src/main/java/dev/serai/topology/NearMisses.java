package dev.serai.topology;

import dev.serai.policy.Policy;
import dev.serai.policy.TargetRef;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The policies that someone may have meant for a Gateway or a route, and what keeps each away. */
record NearMisses(Topology topology, Ref object) {
    private static final int SHOWN = 10;

    List<String> of(List<PolicyPath> paths) {
        Inventory inventory = topology.inventory();
        if (!(inventory.get(object) instanceof Outline.Selectable)) {
            return List.of();
        }
        Set<Ref> wanted = new HashSet<>(List.of(object));
        if (inventory.get(object) instanceof Route route) {
            route.parents().forEach(parent -> wanted.add(parent.parent()));
        }
        Set<Ref> applied = new HashSet<>();
        paths.forEach(path -> path.policies().forEach(effective -> applied.addAll(effective.involved())));
        Set<Kind> present = applied.stream().map(Ref::kind).collect(Collectors.toSet());
        List<String> misses = new ArrayList<>();
        for (PolicyOutline outline : inventory.all(PolicyOutline.class)) {
            Policy policy = outline.policy();
            for (TargetRef named : applied.contains(policy.ref())
                    ? List.<TargetRef>of()
                    : policy.targets().named()) {
                Node target = Node.of(named);
                boolean linked = Kinds.TARGETABLE.contains(named.object().kind())
                        && inventory.has(named.object())
                        && topology.placements().targetsOf(policy.ref()).contains(target);
                // A policy that works somewhere else is worth a word only if none of its kind works here.
                Optional<String> why = linked
                        ? elsewhere(target, wanted, paths)
                                .filter(reason -> !present.contains(policy.ref().kind()))
                        : wanted.stream()
                                .sorted()
                                .flatMap(meant -> astray(policy, target, meant).stream())
                                .findFirst();
                why.ifPresent(reason -> misses.add(policy.ref() + " targets " + target + ", " + reason));
            }
        }
        return misses.stream().limit(SHOWN).toList();
    }

    private Optional<String> elsewhere(Node target, Set<Ref> wanted, List<PolicyPath> paths) {
        if (!wanted.contains(target.object())) {
            return Optional.of("which only has the same name")
                    .filter(reason -> target.object().name().equals(object.name())
                            && paths.stream().allMatch(path -> path.policies().isEmpty()));
        }
        if (paths.stream().anyMatch(path -> path.nodes().contains(target))) {
            return Optional.of("but does not act on a " + object.kind().name());
        }
        return Optional.of(
                target.object().equals(object)
                        ? "but no listener admits the route"
                        : "where the route is not attached");
    }

    private Optional<String> astray(Policy policy, Node target, Ref meant) {
        Ref named = target.object();
        List<Kind> allowed = policy.entry().attaching().targets();
        boolean sameKind = named.kind().equals(meant.kind());
        boolean sameNamespace = named.namespace().equals(meant.namespace());
        if (named.equals(meant)) {
            return Optional.of(
                    allowed.isEmpty() || allowed.contains(named.kind())
                            ? "which does not exist"
                            : "a kind that it cannot target");
        } else if (named.name().equals(meant.name()) && sameKind) {
            return Optional.of("which does not exist; " + meant + " is in another namespace");
        } else if (named.name().equals(meant.name()) && sameNamespace) {
            return Optional.of("which is not the kind of " + meant + " (" + meant.kind() + ")");
        }
        return sameKind
                        && sameNamespace
                        && topology.inventory().lacks(named)
                        && Spelling.close(named.name(), meant.name())
                ? Optional.of("which does not exist; it may mean " + meant.name())
                : Optional.empty();
    }
}
