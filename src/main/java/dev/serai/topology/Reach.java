package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The part of the graph that has to do with one object. */
record Reach(Inventory inventory, Graph graph, Placements placements, Paths walker) {
    List<PolicyPath> paths(Ref object) {
        Outline outline = inventory.get(object);
        if (outline instanceof Route route) {
            return Paths.of(walker.ofRoute(route));
        } else if (outline instanceof ListenerOwner owner) {
            // A Gateway's listeners are its own, and those of the ListenerSets below it.
            return Stream.concat(Stream.of(owner.node()), graph.children(owner.node()).stream())
                    .filter(node -> node.section() == null)
                    .map(node -> inventory.get(node.object()))
                    .flatMap(each -> each instanceof ListenerOwner below
                            ? walker.ofListeners(below).stream().map(Guard::path)
                            : Stream.empty())
                    .toList();
        } else if (outline instanceof PolicyOutline policy) {
            List<PolicyPath> affected = affectedBy(policy);
            return affected.isEmpty() ? linkedTo(object) : affected;
        } else if (object.kind().equals(GatewayApi.GATEWAY_CLASS)) {
            return endingAt(List.of(Node.targetable(object)));
        }
        return linkedTo(object);
    }

    private List<PolicyPath> linkedTo(Ref object) {
        return endingAt(nodesOf(object).stream()
                .flatMap(node -> graph.parents(node).stream())
                .filter(node -> node.role() == Node.Role.TARGETABLE)
                .toList());
    }

    private List<PolicyPath> affectedBy(PolicyOutline policy) {
        List<Node> targets = placements.targetsOf(policy.ref());
        List<Node> ends = new ArrayList<>(targets);
        if (!targets.stream().allMatch(graph::has)) {
            // It stands on something that is not drawn, such as a Namespace, so any path may pass it.
            inventory.all(Gateway.class).forEach(gateway -> ends.add(gateway.node()));
        }
        if (!policy.entry().actsOnListeners()) {
            ends.addAll(Graph.reach(List.copyOf(ends), node -> isRoute(node) ? List.of() : graph.children(node)));
        }
        List<PolicyPath> affected = new ArrayList<>();
        for (PolicyPath path : endingAt(ends)) {
            path.policies().stream()
                    .filter(effective -> effective.involved().contains(policy.ref()))
                    .forEach(effective -> affected.add(new PolicyPath(path.nodes(), List.of(effective))));
        }
        return affected;
    }

    // A class stands for its Gateways, and a Service or port for the rules that lead to it.
    private List<PolicyPath> endingAt(List<Node> nodes) {
        Set<Node> ends = new HashSet<>();
        for (Node node : nodes) {
            Kind kind = node.object().kind();
            if (kind.equals(GatewayApi.GATEWAY_CLASS)) {
                ends.addAll(graph.children(node));
            } else if (kind.equals(Kinds.SERVICE)) {
                Graph.reach(List.of(node), graph::children).forEach(port -> ends.addAll(graph.parents(port)));
            } else {
                ends.add(node);
            }
        }
        return ends.stream()
                .map(Node::object)
                .filter(owner -> inventory.get(owner) instanceof Outline.Selectable)
                .distinct()
                .sorted()
                .flatMap(owner -> paths(owner).stream())
                .filter(path -> ends.contains(path.end())
                        || ends.contains(Node.targetable(path.end().object()))
                        || path.end().isListener() && path.nodes().stream().anyMatch(ends::contains))
                .distinct()
                .toList();
    }

    Set<Node> surroundings(Ref object) {
        List<Node> own = new ArrayList<>(nodesOf(object));
        if (inventory.get(object) instanceof PolicyOutline policy) {
            own.addAll(graph.children(policy.node()));
        }
        Set<Node> around = Graph.reach(own, graph::parents);
        for (Node below : Graph.reach(own, graph::children)) {
            around.add(below);
            // Its policies and its owner, but not the other routes that share a backend.
            graph.parents(below).stream()
                    .filter(above ->
                            above.role() == Node.Role.POLICY || above.object().equals(below.object()))
                    .forEach(around::add);
        }
        return around;
    }

    private List<Node> nodesOf(Ref object) {
        return graph.nodes().stream()
                .filter(node -> node.object().equals(object))
                .toList();
    }

    private static boolean isRoute(Node node) {
        return GatewayApi.ROUTES.contains(node.object().kind());
    }
}
