package dev.serai.topology;

import dev.serai.model.Node;

public record Edge(Node from, Node to) {
    /** Whether this is a policy's edge to its target, and not one to its issuer. */
    public boolean attachesPolicy() {
        return from.role() == Node.Role.POLICY && to.role() == Node.Role.TARGETABLE;
    }
}
