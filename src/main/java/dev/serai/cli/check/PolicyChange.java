package dev.serai.cli.check;

import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.topology.Effective;
import dev.serai.topology.Node;
import dev.serai.topology.PolicyPath;
import dev.serai.topology.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How one kind of effective policy differs for a route, on the paths where it differs in this same way.
 *
 * @param attached false if no listener admits the route any more; the paths are then the old ones
 */
record PolicyChange(
        Ref route,
        Kind kind,
        List<PolicyPath> paths,
        List<Effective.Rule> before,
        List<Effective.Rule> after,
        boolean attached) {
    private static final Set<Kind> PROTECTIVE =
            Set.of(Kind.parse("AuthPolicy.kuadrant.io"), Kind.parse("RateLimitPolicy.kuadrant.io"));

    /** It stands on every path through its Gateway, but acts on listeners, and is compared there. */
    private static final Kind GATEWAY_TLS_POLICY = Kind.parse("GatewayTLSPolicy.gateway.flomesh.io");

    private static final Comparator<PolicyPath> BY_PROTECTION = Comparator.comparingLong(path ->
            PROTECTIVE.stream().filter(kind -> !rules(path, kind).isEmpty()).count());

    private record Shift(Kind kind, List<Effective.Rule> before, List<Effective.Rule> after) {}

    /** For the routes that are in both. */
    static List<PolicyChange> between(Topology before, Topology after) {
        List<PolicyChange> changes = new ArrayList<>();
        after.routes().stream()
                .filter(route -> before.object(route).isPresent())
                .sorted()
                .forEach(route -> changes.addAll(between(route, before.paths(route), after.paths(route))));
        return changes;
    }

    private static List<PolicyChange> between(Ref route, List<PolicyPath> before, List<PolicyPath> after) {
        Map<Shift, List<PolicyPath>> shifts = new LinkedHashMap<>();
        if (after.isEmpty()) {
            before.forEach(path -> compare(path, null, shifts));
        }
        Map<String, PolicyPath> known = new LinkedHashMap<>();
        before.forEach(path -> known.put(label(path), path));
        Map<String, PolicyPath> gone = new LinkedHashMap<>(known);
        after.forEach(path -> gone.remove(label(path)));
        for (PolicyPath path : after) {
            Optional.ofNullable(known.get(label(path)))
                    .or(() -> predecessor(path, before, List.copyOf(gone.values())))
                    .ifPresent(old -> compare(old, path, shifts));
        }
        List<PolicyChange> changes = new ArrayList<>();
        shifts.forEach((shift, paths) ->
                changes.add(new PolicyChange(route, shift.kind, paths, shift.before, shift.after, !after.isEmpty())));
        return changes;
    }

    /**
     * A path that is new is held against the best protected of those that it replaces, so that a move to another Gateway
     * or a renamed rule hides no loss. One that only adds a listener is held against the rule's weakest way in.
     */
    private static Optional<PolicyPath> predecessor(PolicyPath path, List<PolicyPath> before, List<PolicyPath> gone) {
        Predicate<PolicyPath> sameRule = old -> old.end().equals(path.end());
        Predicate<PolicyPath> sameListener = old -> old.listener().equals(path.listener());
        boolean knownListener = before.stream().anyMatch(sameListener);
        return gone.stream()
                .filter(sameRule)
                .max(BY_PROTECTION)
                .or(() -> before.stream().filter(sameRule).min(BY_PROTECTION))
                .or(() -> gone.stream()
                        .filter(old -> !knownListener || sameListener.test(old))
                        .max(BY_PROTECTION));
    }

    private static void compare(PolicyPath old, @Nullable PolicyPath now, Map<Shift, List<PolicyPath>> shifts) {
        Set<Kind> kinds = new TreeSet<>();
        old.policies().forEach(policy -> kinds.add(policy.kind()));
        if (now != null) {
            now.policies().forEach(policy -> kinds.add(policy.kind()));
        }
        kinds.remove(GATEWAY_TLS_POLICY);
        for (Kind kind : kinds) {
            Shift shift = new Shift(kind, rules(old, kind), now == null ? List.of() : rules(now, kind));
            if (!Set.copyOf(shift.before).equals(Set.copyOf(shift.after))) {
                shifts.computeIfAbsent(shift, unused -> new ArrayList<>()).add(now == null ? old : now);
            }
        }
    }

    private static List<Effective.Rule> rules(PolicyPath path, Kind kind) {
        return path.policies().stream()
                .filter(policy -> policy.kind().equals(kind))
                .flatMap(policy -> policy.rules().stream())
                .toList();
    }

    /** An error if requests that were authenticated or limited would get through without. */
    Optional<Finding> loss() {
        if (!attached || !after.isEmpty() || !PROTECTIVE.contains(kind)) {
            return Optional.empty();
        }
        String sources = before.stream()
                .map(rule -> rule.from().qualifiedName())
                .distinct()
                .collect(Collectors.joining(", "));
        return Optional.of(Finding.error(
                route,
                kind.name() + "Lost",
                "No " + kind.name() + " applies any more to " + where() + ", where " + sources
                        + " did; restore it, or aim another at the route or its Gateway."));
    }

    /** Such as {@code rule-1, rule-2 via infra/edge#https}. */
    String where() {
        return paths.stream()
                .collect(Collectors.groupingBy(
                        PolicyPath::listener,
                        LinkedHashMap::new,
                        Collectors.mapping(path -> rule(path.end()), Collectors.joining(", "))))
                .entrySet()
                .stream()
                .map(rules -> rules.getValue() + " via " + rules.getKey().qualifiedName())
                .collect(Collectors.joining(" and "));
    }

    private static String label(PolicyPath path) {
        return path.listener().qualifiedName() + " " + path.end().qualifiedName();
    }

    private static String rule(Node end) {
        String section = end.section();
        return section == null ? "the route" : section;
    }
}
