package dev.serai.topology.explain;

import dev.serai.gatewayapi.ReportedCondition;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.PolicyPath;
import dev.serai.model.Protections;
import dev.serai.model.RuleHolder;
import dev.serai.resource.Finding;
import dev.serai.resource.Ref;
import dev.serai.topology.Topology;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which rules apply to an object, and what else someone who asks that should know.
 *
 * @param paths see {@link Reach#paths}
 * @param conditions of the object, and of the policies and routes on its paths; only those that have any
 * @param linked the objects of Istio, Envoy Gateway and cert-manager that hang from it or its paths
 * @param findings about the object, and about the policies on its paths
 * @param notes where the cluster's own reports disagree, or nothing would enforce the rules
 * @param nearMisses policies that someone may have meant to apply here
 * @param protections of a path, worked out when it is asked about
 */
public record Explanation(
        Ref object,
        List<PolicyPath> paths,
        Map<Ref, List<ReportedCondition>> conditions,
        List<Ref> linked,
        List<Finding> findings,
        List<String> notes,
        List<String> nearMisses,
        Function<PolicyPath, Protections> protections) {
    /** @param section a listener or a rule, to leave out the paths that do not pass through it; empty for all */
    public static Explanation of(Topology topology, Ref object, String section) {
        Model model = topology.model();
        Reach reach = new Reach(topology);
        List<PolicyPath> paths = reach.paths(object).stream()
                .filter(path -> section.isEmpty() || path.nodes().contains(Node.of(object, section)))
                .toList();
        Set<Node> nodes = paths.stream().flatMap(path -> path.nodes().stream()).collect(Collectors.toSet());
        Set<Ref> judged = new TreeSet<>(List.of(object));
        paths.forEach(path -> path.policies().forEach(effective -> judged.addAll(effective.involved())));
        Map<Ref, List<ReportedCondition>> conditions = new TreeMap<>();
        Stream.concat(
                        judged.stream(),
                        nodes.stream().map(Node::object).filter(ref -> model.part(ref) instanceof RuleHolder))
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
                Stream.concat(nodes.stream(), Stream.of(Node.of(object)))
                        .flatMap(node -> topology.graph().children(node).stream())
                        .filter(node -> node.role() == Node.Role.OBJECT
                                && !node.object().equals(object))
                        .map(Node::object)
                        .distinct()
                        .sorted()
                        .toList(),
                findings,
                Stream.concat(
                                model.part(object) instanceof RuleHolder route
                                        ? route.unfollowed().stream()
                                        : Stream.empty(),
                                new Disagreements(model, paths, findings).with(conditions).stream())
                        .toList(),
                new NearMisses(model, object).of(paths),
                reach::protections);
    }

    /** Maps and lists, ready to be written as JSON. Objects are named by locator. */
    public Map<String, Object> toJson() {
        Map<String, Object> reported = new LinkedHashMap<>();
        conditions.forEach((ref, reports) -> reported.put(
                ref.locator(), reports.stream().map(ReportedCondition::toJson).toList()));
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("object", object.locator());
        json.put("paths", paths.stream().map(this::toJson).toList());
        json.put("conditions", reported);
        json.put("linked", linked.stream().map(Ref::locator).toList());
        json.put("findings", findings.stream().map(Finding::toJson).toList());
        json.put("notes", notes);
        json.put("nearMisses", nearMisses);
        return json;
    }

    private Map<String, Object> toJson(PolicyPath path) {
        Protections guarding = protections.apply(path);
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("nodes", path.nodes().stream().map(Node::locator).toList());
        json.put("policies", path.policiesJson());
        json.put("protection", guarding.toJson());
        json.put("caveats", guarding.caveats());
        return json;
    }
}
