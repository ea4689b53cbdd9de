package dev.serai.policy;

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

    boolean isOnRoute() {
        return this == ROUTE || this == RULE;
    }

    boolean isOnBackend() {
        return this == BACKEND || this == PORT;
    }
}
