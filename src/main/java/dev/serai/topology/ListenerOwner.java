package dev.serai.topology;

import dev.serai.gatewayapi.Listener;
import dev.serai.resource.Ref;
import java.util.List;

/** A Gateway or a ListenerSet: what a route names as its parent. */
sealed interface ListenerOwner extends Outline.Selectable permits Gateway, ListenerSet {
    Node node();

    List<Listener> listeners();

    /** The node of each listener, in the same order. */
    List<Node> sections();

    /** The Gateway that serves the listeners. It need not exist, nor admit a ListenerSet. */
    Ref gateway();

    default Node node(Listener listener) {
        for (Node section : sections()) {
            if (listener.name().equals(section.section())) {
                return section;
            }
        }
        throw new IllegalArgumentException(listener.name() + " is no listener of " + ref());
    }

    static List<Node> sections(Ref owner, List<Listener> listeners) {
        return listeners.stream()
                .map(listener -> Node.section(owner, listener.name()))
                .toList();
    }
}
