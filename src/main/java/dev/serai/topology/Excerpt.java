package dev.serai.topology;

import dev.serai.model.Node;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** As much of a graph as a person can take in: the part that was asked for, folded until it is small enough. */
public final class Excerpt {
    private final Graph chosen;
    private final Graph drawn;

    private Excerpt(Graph chosen, Graph drawn) {
        this.chosen = chosen;
        this.drawn = drawn;
    }

    /** The wanted objects, what they hang from, and the targets of those that are policies. */
    public static Excerpt of(Graph graph, Predicate<Ref> wanted, int mostNodes) {
        List<Node> starts = graph.nodes().stream()
                .filter(node -> wanted.test(node.object()))
                .flatMap(node -> node.role() == Node.Role.POLICY
                        ? Stream.concat(Stream.of(node), graph.children(node).stream())
                        : Stream.of(node))
                .toList();
        Set<Node> kept = Graph.reach(starts, graph::parents);
        Graph chosen = graph.keeping(kept::contains);
        Graph drawn = chosen;
        for (Folding folding : Folding.values()) {
            if (drawn.nodes().size() > mostNodes) {
                drawn = folding.fold(chosen);
            }
        }
        return new Excerpt(chosen, drawn);
    }

    public Graph graph() {
        return drawn;
    }

    /** Every object in the excerpt, folded or not. */
    public List<Ref> objects() {
        return chosen.nodes().stream().map(Node::object).distinct().toList();
    }
}
