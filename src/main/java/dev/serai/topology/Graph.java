package dev.serai.topology;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Nodes and edges, each once and in locator order, so that equal clusters give equal graphs. Immutable.
 *
 * <p>An edge is one {@code long}, the positions of its two ends: a graph of 50,000 routes has some 300,000.
 */
public final class Graph {
    private final List<Node> nodes;
    private final long[] down;
    private final long[] up;

    /** Takes nodes and edges in any order, and any number of times. */
    static final class Builder {
        private final Map<Node, Integer> arrival = new HashMap<>();
        private final List<Node> nodes = new ArrayList<>();
        private final LongStream.Builder edges = LongStream.builder();

        int add(Node node) {
            Integer known = arrival.putIfAbsent(node, nodes.size());
            if (known != null) {
                return known;
            }
            nodes.add(node);
            return nodes.size() - 1;
        }

        /** Adds both ends too. */
        void link(Node from, Node to) {
            edges.add(pair(add(from), add(to)));
        }

        Graph build() {
            List<Node> sorted = nodes.stream().sorted().toList();
            int[] position = new int[sorted.size()];
            for (int i = 0; i < position.length; i++) {
                position[add(sorted.get(i))] = i;
            }
            long[] all = edges.build()
                    .map(edge -> pair(position[first(edge)], position[second(edge)]))
                    .sorted()
                    .toArray();
            return new Graph(
                    sorted,
                    IntStream.range(0, all.length)
                            .filter(i -> i == 0 || all[i] != all[i - 1])
                            .mapToLong(i -> all[i])
                            .toArray());
        }
    }

    private Graph(List<Node> nodes, long[] down) {
        this.nodes = nodes;
        this.down = down;
        this.up = LongStream.of(down)
                .map(edge -> pair(second(edge), first(edge)))
                .sorted()
                .toArray();
    }

    public List<Node> nodes() {
        return nodes;
    }

    public List<Edge> edges() {
        return LongStream.of(down)
                .mapToObj(edge -> new Edge(nodes.get(first(edge)), nodes.get(second(edge))))
                .toList();
    }

    /** Takes the positions in {@link #nodes} of an edge's ends. */
    interface EdgeVisitor {
        void visit(int from, int to);
    }

    void forEachEdge(EdgeVisitor visitor) {
        for (long edge : down) {
            visitor.visit(first(edge), second(edge));
        }
    }

    List<Node> children(Node node) {
        return neighbours(down, node);
    }

    List<Node> parents(Node node) {
        return neighbours(up, node);
    }

    private List<Node> neighbours(long[] edges, Node node) {
        int position = Collections.binarySearch(nodes, node);
        List<Node> found = new ArrayList<>();
        int start = Arrays.binarySearch(edges, pair(position, 0));
        for (int i = start < 0 ? -start - 1 : start; i < edges.length && first(edges[i]) == position; i++) {
            found.add(nodes.get(second(edges[i])));
        }
        return found;
    }

    /** The starts, and all that any number of steps lead to. */
    static Set<Node> reach(Collection<Node> starts, Function<Node, List<Node>> step) {
        Set<Node> seen = new LinkedHashSet<>(starts);
        Deque<Node> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            step.apply(open.remove()).stream().filter(seen::add).forEach(open::add);
        }
        return seen;
    }

    /** Replaces each node. Edges follow their ends, and go with a node that is dropped or when both ends become one. */
    Graph map(Function<Node, Optional<Node>> replacement) {
        Builder mapped = new Builder();
        List<Optional<Node>> images = nodes.stream().map(replacement).toList();
        images.forEach(image -> image.ifPresent(mapped::add));
        forEachEdge((from, to) -> {
            Optional<Node> start = images.get(from);
            Optional<Node> end = images.get(to);
            if (start.isPresent() && end.isPresent() && !start.equals(end)) {
                mapped.link(start.get(), end.get());
            }
        });
        return mapped.build();
    }

    private static long pair(int first, int second) {
        return (long) first << Integer.SIZE | second;
    }

    private static int first(long pair) {
        return (int) (pair >> Integer.SIZE);
    }

    private static int second(long pair) {
        return (int) pair;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Graph graph && Arrays.equals(down, graph.down) && nodes.equals(graph.nodes);
    }

    @Override
    public int hashCode() {
        return nodes.hashCode();
    }

    @Override
    public String toString() {
        return nodes.size() + " nodes, " + down.length + " edges";
    }
}
