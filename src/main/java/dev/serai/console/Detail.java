package dev.serai.console;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Node;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.Set;

/** How much of a graph is drawn, from all of it to a box for each kind. A group is a node without a name. */
enum Detail {
    SECTIONS,
    /** Rules and ports go into their objects. */
    LISTENERS,
    OBJECTS,
    /** Classes and Gateways stay. The rest is a group for each kind in each namespace. */
    KINDS_IN_NAMESPACES,
    /** As that, but a namespace without a Gateway is one group, of the kind Namespace. */
    NAMESPACES,
    /** Classes and Gateways stay. The rest is a group for each kind. */
    KINDS,
    ONLY_KINDS;

    static final String ANY_NAMESPACE = "*";

    /** The node that stands for this one. */
    Node image(Node node, Set<String> gatewayNamespaces) {
        Ref object = node.object();
        String namespace = object.namespace();
        boolean entrance =
                object.kind().equals(GatewayApi.GATEWAY_CLASS) || object.kind().equals(GatewayApi.GATEWAY);
        return switch (this) {
            case SECTIONS -> node;
            case LISTENERS -> node.isListener() ? node : owner(node);
            case OBJECTS -> owner(node);
            case KINDS_IN_NAMESPACES -> entrance ? owner(node) : group(object.kind(), namespace, node.role());
            case NAMESPACES ->
                namespace.isEmpty() || gatewayNamespaces.contains(namespace)
                        ? KINDS_IN_NAMESPACES.image(node, gatewayNamespaces)
                        : group(Kind.NAMESPACE, namespace, Node.Role.TARGETABLE);
            case KINDS -> entrance ? owner(node) : ONLY_KINDS.image(node, gatewayNamespaces);
            case ONLY_KINDS -> group(object.kind(), namespace.isEmpty() ? "" : ANY_NAMESPACE, node.role());
        };
    }

    static Node owner(Node node) {
        return node.section() == null ? node : new Node(node.object(), null, node.role());
    }

    private static Node group(Kind kind, String namespace, Node.Role role) {
        return new Node(new Ref(kind, namespace, ""), null, role);
    }
}
