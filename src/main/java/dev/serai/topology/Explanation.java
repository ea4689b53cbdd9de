package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.policy.Protections;
import dev.serai.resource.Finding;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which rules apply to an object, and what else someone who asks that should know.
 *
 * @param paths see {@link Topology#paths}
 * @param conditions of the object, and of the policies and routes on its paths; only those that have any
 * @param linked the objects of Istio, Envoy Gateway and cert-manager that hang from it or its paths
 * @param findings about the object, and about the policies on its paths
 * @param notes where the cluster's own reports disagree, or nothing would enforce the rules
 * @param nearMisses policies that someone may have meant to apply here
 * @param protections by the nodes of each path
 */
public record Explanation(
        Ref object,
        List<PolicyPath> paths,
        Map<Ref, List<Report>> conditions,
        List<Ref> linked,
        List<Finding> findings,
        List<String> notes,
        List<String> nearMisses,
        Map<List<Node>, Protections> protections) {
    /** One that says nothing of protections. */
    public Explanation(
            Ref object,
            List<PolicyPath> paths,
            Map<Ref, List<Report>> conditions,
            List<Ref> linked,
            List<Finding> findings,
            List<String> notes,
            List<String> nearMisses) {
        this(object, paths, conditions, linked, findings, notes, nearMisses, Map.of());
    }

    static Explanation of(Topology topology, Ref object, String section) {
        List<PolicyPath> paths = topology.paths(object).stream()
                .filter(path -> section.isEmpty() || path.nodes().contains(Node.section(object, section)))
                .toList();
        Set<Node> nodes = paths.stream().flatMap(path -> path.nodes().stream()).collect(Collectors.toSet());
        Set<Ref> judged = new TreeSet<>(List.of(object));
        paths.forEach(path -> path.policies().forEach(effective -> judged.addAll(effective.involved())));
        Guards guards = topology.guards();
        Map<Ref, List<Report>> conditions = new TreeMap<>();
        Stream.concat(
                        judged.stream(),
                        nodes.stream().map(Node::object).filter(ref -> GatewayApi.ROUTES.contains(ref.kind())))
                .distinct()
                .forEach(ref -> conditions.put(ref, topology.reports(ref)));
        conditions.values().removeIf(List::isEmpty);
        List<Finding> findings = topology.findings().stream()
                .filter(finding -> judged.contains(finding.object()))
                .toList();
        return new Explanation(
                object,
                paths,
                conditions,
                Stream.concat(nodes.stream(), Stream.of(Node.targetable(object)))
                        .flatMap(node -> topology.graph().children(node).stream())
                        .filter(node -> node.role() == Node.Role.OBJECT
                                && !node.object().equals(object))
                        .map(Node::object)
                        .distinct()
                        .sorted()
                        .toList(),
                findings,
                Stream.concat(
                                topology.inventory().get(object) instanceof Route route
                                        ? route.unfollowed().stream()
                                        : Stream.empty(),
                                new Disagreements(topology, paths, findings).with(conditions).stream())
                        .toList(),
                new NearMisses(topology, object).of(paths),
                paths.stream()
                        .collect(Collectors.toMap(
                                PolicyPath::nodes, path -> guards.on(path).protections(), (one, same) -> one)));
    }

    /** Maps and lists, ready to be written as JSON. Objects are named by locator. */
    public Map<String, Object> toJson() {
        return ExplanationJson.of(this);
    }
}
