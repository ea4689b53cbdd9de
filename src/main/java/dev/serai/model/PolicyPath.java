package dev.serai.model;

import java.util.List;
import java.util.Map;

/**
 * One way down the graph, with the policies that apply at its end.
 *
 * @param nodes GatewayClass if it exists, Gateway, ListenerSet if any, Listener and, on a route's path, the route and one of its rules
 * @param policies one for each kind that has a policy on the path
 */
public record PolicyPath(List<Node> nodes, List<Effective> policies) {
    public Node listener() {
        return nodes.stream().filter(Node::isListener).findFirst().orElseThrow();
    }

    public Node end() {
        return nodes.get(nodes.size() - 1);
    }

    /** Maps and lists, ready to be written as the {@code policies} of a path. */
    public List<Map<String, Object>> policiesJson() {
        return policies.stream().map(Effective::toJson).toList();
    }
}
