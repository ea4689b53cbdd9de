package dev.serai.cli.check;

import dev.serai.gatewayapi.ParentRef;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.topology.Node;
import dev.serai.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Which old rules took the requests that a rule takes now. Names cannot tell: a rule without one is known by its
 * position, and a route may be renamed or split.
 */
final class Succession {
    private record Claim(Kind kind, String host, Json match) {}

    private record Rule(Node node, List<String> hosts, List<Json> matches) {
        List<Claim> claims() {
            return hosts.stream()
                    .flatMap(host -> matches.stream()
                            .map(match -> new Claim(node.object().kind(), host, match)))
                    .toList();
        }
    }

    private final Map<Claim, List<Node>> givenUp = new HashMap<>();
    private final Map<Node, Set<Node>> origins = new HashMap<>();

    private final Set<Ref> edited;

    Succession(Topology before, Topology after) {
        Map<Ref, List<Rule>> was = changedRules(before, after);
        Map<Ref, List<Rule>> now = changedRules(after, before);
        edited = Set.copyOf(now.keySet());
        was.forEach((route, rules) -> giveUp(rules, now.getOrDefault(route, List.of())));
        now.forEach((route, rules) -> takeOver(was.getOrDefault(route, List.of()), rules));
    }

    boolean isEdited(Ref route) {
        return edited.contains(route);
    }

    /** @param rule the end of a path after the change */
    Set<Node> origins(Node rule) {
        return origins.getOrDefault(rule, Set.of(rule));
    }

    private void giveUp(List<Rule> was, List<Rule> now) {
        Set<Claim> kept = new HashSet<>();
        now.forEach(rule -> kept.addAll(rule.claims()));
        for (Rule rule : was) {
            rule.claims().stream()
                    .filter(claim -> !kept.contains(claim))
                    .forEach(claim -> givenUp.computeIfAbsent(claim, unused -> new ArrayList<>())
                            .add(rule.node));
        }
    }

    private void takeOver(List<Rule> was, List<Rule> now) {
        Set<Node> taken = new HashSet<>();
        for (Rule rule : now) {
            Set<Node> found = new LinkedHashSet<>();
            for (Json match : rule.matches) {
                List<Node> own = was.stream()
                        .filter(old -> old.matches.contains(match))
                        .map(Rule::node)
                        .toList();
                found.addAll(own.contains(rule.node) ? List.of(rule.node) : own);
            }
            rule.claims().forEach(claim -> found.addAll(givenUp.getOrDefault(claim, List.of())));
            origins.put(rule.node, found);
            taken.addAll(found);
        }
        // A rule whose matches were edited is still the rule of that name, unless that one has only moved.
        now.stream()
                .map(Rule::node)
                .filter(rule -> origins(rule).isEmpty() && !taken.contains(rule))
                .forEach(origins::remove);
    }

    private static Map<Ref, List<Rule>> changedRules(Topology topology, Topology other) {
        Map<Ref, List<Rule>> rules = new TreeMap<>();
        for (Ref route : topology.routes()) {
            Resource object = topology.object(route).orElseThrow();
            if (other.object(route).filter(object::sameVersion).isEmpty()) {
                rules.put(
                        route,
                        rules(route, topology.sections(route), object.json().get("spec")));
            }
        }
        return rules;
    }

    private static List<Rule> rules(Ref route, List<String> names, Json spec) {
        // A route without hostnames has those of its Gateways.
        List<String> hosts = spec.get("hostnames").items().isEmpty()
                ? spec.get("parentRefs").items().stream()
                        .map(parent ->
                                ParentRef.of(parent, route.namespace()).parent().locator())
                        .toList()
                : spec.get("hostnames").texts();
        List<Json> written = spec.get("rules").items();
        List<Rule> rules = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Json matches = written.isEmpty() ? Json.ABSENT : written.get(i).get("matches");
            rules.add(new Rule(
                    new Node(route, names.get(i), Node.Role.TARGETABLE),
                    hosts,
                    matches.isList() && !matches.items().isEmpty() ? matches.items() : List.of(Json.ABSENT)));
        }
        return rules;
    }
}
