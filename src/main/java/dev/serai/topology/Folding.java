package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Ways to make a graph smaller, from the gentlest on. The last leaves a node a kind, and so always fits. */
enum Folding {
    /** The routes of a kind in a namespace become one node, with their rules. */
    ROUTES,
    /** So does everything else but classes and gateways. */
    NAMESPACES,
    /** As that, across namespaces. */
    KINDS,
    EVERYTHING;

    private static final String ALL_NAMESPACES = "*";

    Graph fold(Graph graph) {
        Map<Node, Long> sizes = graph.nodes().stream()
                .filter(node -> node.section() == null)
                .collect(Collectors.groupingBy(node -> group(node, ""), Collectors.counting()));
        return graph.map(node -> {
            if (!folds(node.object().kind())) {
                return Optional.of(node);
            }
            long size = sizes.getOrDefault(group(node, ""), 1L);
            return Optional.of(
                    size == 1 ? new Node(node.object(), null, node.role()) : group(node, "(" + size + " folded)"));
        });
    }

    private boolean folds(Kind kind) {
        return switch (this) {
            case ROUTES -> GatewayApi.ROUTES.contains(kind);
            case NAMESPACES, KINDS -> !kind.equals(GatewayApi.GATEWAY_CLASS) && !kind.equals(GatewayApi.GATEWAY);
            case EVERYTHING -> true;
        };
    }

    private Node group(Node node, String name) {
        Ref object = node.object();
        boolean apart =
                this == ROUTES || this == NAMESPACES || object.namespace().isEmpty();
        return new Node(new Ref(object.kind(), apart ? object.namespace() : ALL_NAMESPACES, name), null, node.role());
    }
}
