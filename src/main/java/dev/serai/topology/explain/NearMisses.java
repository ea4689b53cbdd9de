package dev.serai.topology.explain;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.PolicyPath;
import dev.serai.model.RuleHolder;
import dev.serai.policy.Policy;
import dev.serai.policy.Targets;
import dev.serai.readers.gatewayapi.RoutePart;
import dev.serai.readers.policies.Aim;
import dev.serai.readers.policies.PolicyPart;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The policies that someone may have meant for a Gateway or a route, and what keeps each away. */
record NearMisses(Model model, Ref object) {
    private static final int SHOWN = 10;

    List<String> of(List<PolicyPath> paths) {

        if (!(model.part(object) instanceof RuleHolder) && !GatewayApi.PARENTS.contains(object.kind())) {
            return List.of();
        }
        Set<Ref> wanted = new HashSet<>(List.of(object));
        if (model.part(object) instanceof RoutePart route) {
            route.parents().forEach(parent -> wanted.add(parent.parent()));
        }
        Set<Ref> applied = new HashSet<>();
        paths.forEach(path -> path.policies().forEach(effective -> applied.addAll(effective.involved())));
        Set<Kind> present = applied.stream().map(Ref::kind).collect(Collectors.toSet());
        List<String> misses = new ArrayList<>();
        for (Policy policy : model.all()
                .flatMap(part -> part instanceof PolicyPart found ? Stream.of(found.policy()) : Stream.empty())
                .toList()) {
            for (Targets.Named named : applied.contains(policy.ref())
                    ? List.<Targets.Named>of()
                    : policy.targets().named()) {
                Node target = named.node();
                boolean linked = Aim.TARGETABLE.contains(target.object().kind())
                        && model.has(target.object())
                        && new Aim(model, policy).hits(target);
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
        return sameKind && sameNamespace && model.lacks(named) && Spelling.close(named.name(), meant.name())
                ? Optional.of("which does not exist; it may mean " + meant.name())
                : Optional.empty();
    }
}
