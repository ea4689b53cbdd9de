package dev.serai.topology;

import dev.serai.gatewayapi.Attachment;
import dev.serai.gatewayapi.Listener;
import dev.serai.gatewayapi.ParentRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Walks the paths of routes and listeners. Not thread-safe, as its {@link Guards} are not. */
record Paths(Inventory inventory, Graph graph, Guards guards) {
    /** One for each listener that admits the route and each of its rules. */
    List<Guard> ofRoute(Route route) {
        List<Guard> paths = new ArrayList<>();
        for (Node listener : graph.parents(route.node())) {
            if (listener.isListener()) {
                addPaths(listener, route, paths);
            }
        }
        return paths;
    }

    /** Those that only an absent parent or Namespace keeps from the route. Unknown listeners are called {@code *}. */
    List<Guard> presumed(Route route) {
        List<Guard> paths = new ArrayList<>();
        Map<String, String> labels = inventory.namespaceLabels(route.ref().namespace());
        for (ParentRef parent : route.parents()) {
            if (inventory.get(parent.parent()) instanceof ListenerOwner owner) {
                boolean ownerDangles = owner instanceof ListenerSet set && set.isDangling(inventory);
                for (Listener listener : ownerDangles || serves(owner) ? owner.listeners() : List.<Listener>of()) {
                    Attachment attachment =
                            Attachment.of(route.ref(), route.hostnames(), labels, parent, List.of(listener));
                    if (attachment instanceof Attachment.Refused refused ? refused.dangling() : ownerDangles) {
                        addPaths(owner.node(listener), route, paths);
                    }
                }
            } else if (inventory.lacks(parent.parent())) {
                addPaths(
                        Node.section(parent.parent(), parent.section().isEmpty() ? "*" : parent.section()),
                        route,
                        paths);
            }
        }
        return paths;
    }

    /** One that ends at each listener. It shows what a route without policies would get there. */
    List<Guard> ofListeners(ListenerOwner owner) {
        return serves(owner)
                ? owner.sections().stream()
                        .map(listener -> guards.on(listener, listener))
                        .toList()
                : List.of();
    }

    static List<PolicyPath> of(List<Guard> guards) {
        return guards.stream().map(Guard::path).toList();
    }

    private boolean serves(ListenerOwner owner) {
        return !(owner instanceof ListenerSet set) || set.isAdmitted(inventory);
    }

    private void addPaths(Node listener, Route route, List<Guard> paths) {
        for (Node end : route.sections().isEmpty() ? List.of(route.node()) : route.sections()) {
            paths.add(guards.on(listener, end));
        }
    }
}
