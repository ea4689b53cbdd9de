package dev.serai.policy;

import dev.serai.model.Node;

/** Where a policy stands on a path, from the least specific to the most. */
public enum Level {
    CLASS,
    NAMESPACE,
    GATEWAY,
    LISTENER,
    LISTENER_SET,
    SET_LISTENER,
    ROUTE,
    RULE,
    BACKEND,
    PORT;

    static Level of(Node target) {
        boolean whole = target.section() == null;
        String kind = target.object().kind().name();
        return switch (kind) {
            case "GatewayClass" -> CLASS;
            case "Namespace" -> NAMESPACE;
            case "Gateway" -> whole ? GATEWAY : LISTENER;
            case "ListenerSet" -> whole ? LISTENER_SET : SET_LISTENER;
            default -> kind.endsWith("Route") || kind.equals("Ingress") ? whole ? ROUTE : RULE : whole ? BACKEND : PORT;
        };
    }

    boolean isOnRoute() {
        return this == ROUTE || this == RULE;
    }

    boolean isOnBackend() {
        return this == BACKEND || this == PORT;
    }
}
