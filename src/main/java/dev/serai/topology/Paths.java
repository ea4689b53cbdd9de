package dev.serai.topology;

import dev.serai.gatewayapi.Attachment;
import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Listener;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Walks paths and works out their policies, on demand. Paths with the same policies share one result for as long as
 * this object lives, so make one for each question. Not thread-safe.
 */
final class Paths {
    private record Choice(Kind kind, Node listener) {}

    private final Inventory inventory;
    private final Graph graph;
    private final Placements placements;
    private final Map<List<Resource>, Effective> merged = new HashMap<>();
    private final Map<Choice, Effective> chosen = new HashMap<>();

    Paths(Inventory inventory, Graph graph, Placements placements) {
        this.inventory = inventory;
        this.graph = graph;
        this.placements = placements;
    }

    /** One for each listener that admits the route and each of its rules. */
    List<PolicyPath> ofRoute(Route route) {
        List<PolicyPath> paths = new ArrayList<>();
        for (Node listener : graph.parents(route.node())) {
            if (listener.isListener()) {
                addPaths(nodesTo(listener), route, paths);
            }
        }
        return paths;
    }

    /** Those that only an absent parent or Namespace keeps from the route. Unknown listeners are called {@code *}. */
    List<PolicyPath> presumed(Route route) {
        List<PolicyPath> paths = new ArrayList<>();
        Map<String, String> labels = inventory.namespaceLabels(route.ref().namespace());
        for (ParentRef parent : route.parents()) {
            if (inventory.get(parent.parent()) instanceof ListenerOwner owner) {
                boolean ownerDangles = owner instanceof ListenerSet set && set.isDangling(inventory);
                for (Listener listener : ownerDangles || serves(owner) ? owner.listeners() : List.<Listener>of()) {
                    Attachment attachment =
                            Attachment.of(route.ref(), route.hostnames(), labels, parent, List.of(listener));
                    if (attachment instanceof Attachment.Refused refused ? refused.dangling() : ownerDangles) {
                        addPaths(nodesTo(owner.node(listener)), route, paths);
                    }
                }
            } else if (inventory.lacks(parent.parent())) {
                String listener = parent.section().isEmpty() ? "*" : parent.section();
                addPaths(List.of(Node.section(parent.parent(), listener)), route, paths);
            }
        }
        return paths;
    }

    private boolean serves(ListenerOwner owner) {
        return !(owner instanceof ListenerSet set) || set.isAdmitted(inventory);
    }

    private void addPaths(List<Node> toListener, Route route, List<PolicyPath> paths) {
        List<Node> toRoute = then(toListener, route.node());
        if (route.sections().isEmpty()) {
            paths.add(path(toRoute, List.of()));
        }
        for (Node rule : route.sections()) {
            paths.add(path(then(toRoute, rule), backends(route, rule)));
        }
    }

    /** One that ends at each listener. It shows what a route without policies would get there. */
    List<PolicyPath> ofListeners(ListenerOwner owner) {
        return serves(owner)
                ? owner.sections().stream()
                        .map(listener -> path(nodesTo(listener), List.of()))
                        .toList()
                : List.of();
    }

    private List<Node> nodesTo(Node listener) {
        ListenerOwner owner = (ListenerOwner) Objects.requireNonNull(inventory.get(listener.object()));
        List<Node> nodes = new ArrayList<>(4);
        if (inventory.get(owner.gateway()) instanceof Gateway gateway) {
            if (inventory.has(gateway.gatewayClass())) {
                nodes.add(Node.targetable(gateway.gatewayClass()));
            }
            nodes.add(gateway.node());
        }
        if (owner instanceof ListenerSet) {
            nodes.add(owner.node());
        }
        nodes.add(listener);
        return nodes;
    }

    private static List<Node> then(List<Node> above, Node next) {
        List<Node> nodes = new ArrayList<>(above.size() + 1);
        nodes.addAll(above);
        nodes.add(next);
        return nodes;
    }

    // A policy on a Service, such as a BackendTLSPolicy, bears on the paths that lead to it.
    private List<Node> backends(Route route, Node rule) {
        boolean bears = route.backends().stream()
                .map(Route.Backend::service)
                .flatMap(service -> then(inventory.sections(service), Node.targetable(service)).stream())
                .anyMatch(node -> !placements.on(node).isEmpty());
        return !bears
                ? List.of()
                : graph.children(rule).stream()
                        .flatMap(backend -> Stream.of(Node.targetable(backend.object()), backend))
                        .toList();
    }

    private PolicyPath path(List<Node> nodes, List<Node> backends) {
        Map<Kind, Map<Resource, Policy>> ranked = new TreeMap<>();
        for (List<Node> targets : List.of(nodes, backends)) {
            for (Node target : targets) {
                for (Policy policy : placements.on(target)) {
                    ranked.computeIfAbsent(policy.kind(), kind -> new LinkedHashMap<>())
                            .put(policy.source(), policy);
                }
            }
        }
        List<Effective> policies = new ArrayList<>(ranked.size());
        PolicyPath path = new PolicyPath(nodes, policies);
        // Kuadrant does not see ListenerSets.
        if (path.listener().object().kind().equals(GatewayApi.LISTENER_SET)) {
            ranked.keySet().removeIf(kind -> Kinds.EXCLUSIVE.contains(kind) || Kinds.MERGED.contains(kind));
        }
        ranked.forEach((kind, rivals) -> {
            if (Kinds.EXCLUSIVE.contains(kind)) {
                policies.add(chosen.computeIfAbsent(
                        new Choice(kind, path.listener()),
                        choice -> new ListenerChoice(inventory, graph, placements).of(kind, choice.listener)));
            } else if (!Kinds.MERGED.contains(kind) || servesHttp(path.end())) {
                policies.add(merged.computeIfAbsent(
                        List.copyOf(rivals.keySet()), key -> merge(kind, List.copyOf(rivals.values()))));
            }
        });
        return path;
    }

    // Kuadrant authenticates and limits requests, and the other kinds of route carry only connections.
    private static boolean servesHttp(Node end) {
        Kind kind = end.object().kind();
        return kind.equals(GatewayApi.HTTP_ROUTE)
                || kind.equals(GatewayApi.GRPC_ROUTE)
                || kind.equals(GatewayApi.GATEWAY);
    }

    private static Effective merge(Kind kind, List<Policy> ranked) {
        if (Kinds.MERGED.contains(kind)) {
            return Merging.of(ranked);
        }
        List<Effective.Rule> listed =
                ranked.stream().map(policy -> policy.block().rules().get(0)).toList();
        return new Effective(kind, false, listed, List.of(), List.of());
    }
}
