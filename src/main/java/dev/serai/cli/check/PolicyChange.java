package dev.serai.cli.check;

import dev.serai.policy.Catalogue;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.topology.Effective;
import dev.serai.topology.Guards;
import dev.serai.topology.Node;
import dev.serai.topology.PolicyPath;
import dev.serai.topology.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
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
    private static final Comparator<PolicyPath> BY_POLICIES = Comparator.comparingLong(path ->
            path.policies().stream().filter(policy -> !policy.rules().isEmpty()).count());

    private record Shift(Kind kind, List<Effective.Rule> before, List<Effective.Rule> after) {}

    static List<PolicyChange> between(Topology before, Topology after) {
        Succession succession = new Succession(before, after);
        Guards was = before.guards();
        Guards is = after.guards();
        List<PolicyChange> changes = new ArrayList<>();
        for (Ref route : after.routes().stream().sorted().toList()) {
            List<PolicyPath> old = was.pathsOf(route);
            // A route that was attached and is not has lost its Gateway, rather than having it in other files.
            List<PolicyPath> now = old.isEmpty() ? likelyPaths(is, route) : is.pathsOf(route);
            if (!old.equals(now) || succession.isEdited(route)) {
                changes.addAll(between(route, old.isEmpty() ? was.presumedPathsOf(route) : old, now, was, succession));
            }
        }
        return changes;
    }

    private static List<PolicyPath> likelyPaths(Guards guards, Ref route) {
        List<PolicyPath> paths = guards.pathsOf(route);
        return paths.isEmpty() ? guards.presumedPathsOf(route) : paths;
    }

    private static List<PolicyChange> between(
            Ref route, List<PolicyPath> before, List<PolicyPath> after, Guards base, Succession succession) {
        Map<Shift, List<PolicyPath>> shifts = new LinkedHashMap<>();
        if (after.isEmpty()) {
            before.forEach(path -> compare(path, null, shifts));
        }
        Set<List<Node>> kept = new HashSet<>();
        after.forEach(path -> succession.origins(path.end()).forEach(rule -> kept.add(List.of(path.listener(), rule))));
        Predicate<PolicyPath> gone = old -> !kept.contains(List.of(old.listener(), old.end()));
        for (PolicyPath path : after) {
            List<PolicyPath> sameRule = succession.origins(path.end()).stream()
                    .flatMap(rule -> (rule.object().equals(route) ? before : likelyPaths(base, rule.object()))
                            .stream().filter(old -> old.end().equals(rule)))
                    .toList();
            List<PolicyPath> same = sameRule.stream()
                    .filter(old -> old.listener().equals(path.listener()))
                    .toList();
            same.forEach(old -> compare(old, path, shifts));
            if (same.isEmpty()) {
                predecessor(path, sameRule, before, gone).ifPresent(old -> compare(old, path, shifts));
            }
        }
        List<PolicyChange> changes = new ArrayList<>();
        shifts.forEach((shift, paths) -> changes.add(new PolicyChange(
                route, shift.kind, paths.stream().distinct().toList(), shift.before, shift.after, !after.isEmpty())));
        return changes;
    }

    /**
     * A path that is new is held against the one with most policies of those that it replaces, so that a move to another Gateway
     * or a renamed rule hides no change. One that only adds a listener is held against the rule's weakest way in.
     */
    private static Optional<PolicyPath> predecessor(
            PolicyPath path, List<PolicyPath> sameRule, List<PolicyPath> before, Predicate<PolicyPath> gone) {
        Predicate<PolicyPath> sameListener = old -> old.listener().equals(path.listener());
        boolean knownListener = before.stream().anyMatch(sameListener);
        return sameRule.stream()
                .filter(gone)
                .max(BY_POLICIES)
                .or(() -> sameRule.stream().min(BY_POLICIES))
                .or(() -> before.stream()
                        .filter(gone)
                        .filter(old -> !knownListener || sameListener.test(old))
                        .max(BY_POLICIES));
    }

    private static void compare(PolicyPath old, @Nullable PolicyPath now, Map<Shift, List<PolicyPath>> shifts) {
        Set<Kind> kinds = new TreeSet<>();
        old.policies().forEach(policy -> kinds.add(policy.kind()));
        if (now != null) {
            now.policies().forEach(policy -> kinds.add(policy.kind()));
        }
        // Such a kind stands on every path through its Gateway, but acts on listeners, and is compared there.
        kinds.removeIf(kind -> Catalogue.packed().entry(kind).meaning().judgedByJob());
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

    private static String rule(Node end) {
        String section = end.section();
        return section == null ? "the route" : section;
    }
}
