package dev.serai.model;

import dev.serai.resource.Finding;

/** Hears what a part links to. A listener takes what it needs: the graph's nodes and edges, or the findings. */
public interface Links {
    default void node(Node node) {}

    /** Adds both ends too. */
    default void edge(Node from, Node to) {}

    default void finding(Finding finding) {}
}
