package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Node;
import dev.serai.readers.ingress.IngressReader;
import dev.serai.readers.istio.IstioReader;
import dev.serai.readers.traefik.TraefikReader;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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

    // The nodes of a group stand together, as they are in locator order.
    Graph fold(Graph graph) {
        List<Node> nodes = graph.nodes();
        List<Node> images = new ArrayList<>();
        int[] position = new int[nodes.size()];
        for (int start = 0, end = 0; start < nodes.size(); start = end) {
            Node first = nodes.get(start);
            boolean folds = folds(first.object().kind());
            int objects = 1;
            for (end = start + 1;
                    folds
                            && end < nodes.size()
                            && together(first.object(), nodes.get(end).object());
                    end++) {
                objects += nodes.get(end).section() == null ? 1 : 0;
            }
            Arrays.fill(position, start, end, images.size());
            images.add(objects == 1 ? first : group(first, objects));
        }
        return graph.mapped(images, position);
    }

    private boolean folds(Kind kind) {
        return switch (this) {
            case ROUTES ->
                GatewayApi.ROUTES.contains(kind)
                        || List.of(IngressReader.INGRESS, TraefikReader.INGRESS_ROUTE, IstioReader.VIRTUAL_SERVICE)
                                .contains(kind);
            case NAMESPACES, KINDS -> !kind.equals(GatewayApi.GATEWAY_CLASS) && !kind.equals(GatewayApi.GATEWAY);
            case EVERYTHING -> true;
        };
    }

    private boolean together(Ref one, Ref other) {
        return one.kind().equals(other.kind()) && home(one).equals(home(other));
    }

    private String home(Ref object) {
        return this == ROUTES || this == NAMESPACES || object.namespace().isEmpty()
                ? object.namespace()
                : ALL_NAMESPACES;
    }

    private Node group(Node first, int size) {
        return new Node(
                new Ref(first.object().kind(), home(first.object()), "(" + size + " folded)"), null, first.role());
    }
}
