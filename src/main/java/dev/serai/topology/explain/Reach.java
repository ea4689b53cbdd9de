package dev.serai.topology.explain;

import dev.serai.model.Key;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.PolicyPath;
import dev.serai.model.Protections;
import dev.serai.model.RuleHolder;
import dev.serai.model.Way;
import dev.serai.readers.core.Target;
import dev.serai.readers.policies.Aim;
import dev.serai.readers.policies.PolicyPart;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.topology.Graph;
import dev.serai.topology.Topology;
import dev.serai.traffic.Samples;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The paths that bear on one object. Not thread-safe. */
public final class Reach {
    private final Topology topology;
    private final Model model;
    private final Samples samples;
    private final Map<List<Node>, Supplier<Protections>> protections = new HashMap<>();

    public Reach(Topology topology) {
        this.topology = topology;
        this.model = topology.model();
        this.samples = new Samples(model);
    }

    /**
     * A route has a path for each listener that admits it and each rule, and so none if it is not attached. Those of a
     * Gateway or a GatewayClass end at the listeners. A policy has those that it stands on, with its own kind alone. Any
     * other object has those of what it is linked to.
     */
    public List<PolicyPath> paths(Ref object) {
        Part part = model.part(object);
        if (part instanceof RuleHolder) {
            return ofRoute(part);
        }
        List<PolicyPath> own = part instanceof PolicyPart policy ? affectedBy(policy) : ofListeners(object);
        return own.isEmpty() && !(part instanceof Target && !object.kind().equals(Kind.SERVICE))
                ? linkedTo(object)
                : own;
    }

    /** Of a path that {@link #paths} gave. */
    public Protections protections(PolicyPath path) {
        return Objects.requireNonNull(protections.get(path.nodes())).get();
    }

    private List<PolicyPath> ofRoute(Part part) {
        return model.routes(part).stream()
                .sorted(Comparator.comparing(route -> route.listener().node()))
                .flatMap(route -> route.rules().stream()
                        .map(rule -> noted(route.way(rule), () -> samples.protections(route, rule))))
                .toList();
    }

    /** Of a class, a Gateway or a ListenerSet. A Gateway's own come first. */
    private List<PolicyPath> ofListeners(Ref owner) {
        return model.gateways().stream()
                .flatMap(gateway -> Stream.concat(gateway.listeners().stream(), gateway.notes().keySet().stream())
                        .sorted(Comparator.comparing(
                                        (Listener listener) -> listener.node().object())
                                .thenComparingInt(listener -> topology.sections(
                                                listener.node().object())
                                        .indexOf(listener.name()))))
                .filter(listener -> listener.nodes().contains(Node.of(owner)))
                .map(listener -> noted(listener.way(), () -> samples.protections(listener)))
                .toList();
    }

    private PolicyPath noted(Way way, Supplier<Protections> guarding) {
        PolicyPath path = way.path();
        protections.put(path.nodes(), guarding);
        return path;
    }

    private List<PolicyPath> affectedBy(PolicyPart policy) {
        Set<Node> aimed = new Aim(model, policy.policy()).all();
        boolean ofRoutes = !aimed.isEmpty()
                && aimed.stream().allMatch(target -> model.part(target.object()) instanceof RuleHolder);
        Stream<PolicyPath> ofListeners = model.gateways().stream()
                .flatMap(gateway -> ofRoutes ? Stream.empty() : ofListeners(gateway.ref()).stream());
        Stream<Part> routes = ofRoutes
                ? aimed.stream().map(Node::object).distinct().sorted().map(model::part)
                : policy.entry().actsOnListeners() ? Stream.empty() : model.find(Key.ROUTES).stream();
        return Stream.concat(ofListeners, routes.flatMap(route -> ofRoute(route).stream()))
                .flatMap(path -> path.policies().stream()
                        .filter(effective -> effective.involved().contains(policy.ref()))
                        .map(effective -> new PolicyPath(path.nodes(), List.of(effective))))
                .sorted(Comparator.comparing(path -> path.end().object()))
                .toList();
    }

    // A Service or a port stands for the rules that lead to it.
    private List<PolicyPath> linkedTo(Ref object) {
        Graph graph = topology.graph();
        Set<Node> ends = new HashSet<>();
        graph.nodesOf(object).stream()
                .flatMap(node -> graph.parents(node).stream())
                .filter(node -> node.role() == Node.Role.TARGETABLE)
                .forEach(node -> {
                    if (node.object().kind().equals(Kind.SERVICE)) {
                        Graph.reach(List.of(node), graph::children).forEach(port -> ends.addAll(graph.parents(port)));
                    } else {
                        ends.add(node);
                    }
                });
        return ends.stream()
                .map(Node::object)
                .filter(owner -> !owner.kind().equals(Kind.SERVICE) && model.part(owner) instanceof Target)
                .distinct()
                .sorted()
                .flatMap(owner -> paths(owner).stream())
                .filter(path -> ends.contains(path.end())
                        || ends.contains(Node.of(path.end().object()))
                        || path.end().isListener() && path.nodes().stream().anyMatch(ends::contains))
                .distinct()
                .toList();
    }
}
