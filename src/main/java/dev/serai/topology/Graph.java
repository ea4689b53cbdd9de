package dev.serai.topology;

import dev.serai.model.Links;
import dev.serai.model.Node;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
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
    static final class Builder implements Links {

        private final Map<Node, Integer> arrival = new HashMap<>();
        private final Map<Kind, List<Node>> byKind = new HashMap<>();
        private final LongStream.Builder edges = LongStream.builder();

        @Override
        public void node(Node node) {
            add(node);
        }

        private int add(Node node) {
            Integer known = arrival.get(node);
            if (known != null) {
                return known;
            }
            byKind.computeIfAbsent(node.object().kind(), kind -> new ArrayList<>())
                    .add(node);
            arrival.put(node, arrival.size());
            return arrival.size() - 1;
        }

        @Override
        public void edge(Node from, Node to) {
            edges.add(pair(add(from), add(to)));
        }

        Graph build() {
            List<List<Node>> kinds = new ArrayList<>(byKind.values());
            kinds.sort(Comparator.comparing(ofKind -> ofKind.get(0)));
            List<Node> sorted = new ArrayList<>(arrival.size());
            int[] position = new int[arrival.size()];
            for (List<Node> ofKind : kinds) {
                Collections.sort(ofKind);
                for (Node node : ofKind) {
                    if (sorted.isEmpty() || sorted.get(sorted.size() - 1).compareTo(node) != 0) {
                        sorted.add(node);
                    }
                    position[add(node)] = sorted.size() - 1;
                }
            }
            return new Graph(List.copyOf(sorted), renumber(edges.build(), position));
        }
    }

    private Graph(List<Node> nodes, long[] down) {
        this.nodes = nodes;
        this.down = down;
        this.up = new long[down.length];
        Arrays.setAll(up, i -> pair(second(down[i]), first(down[i])));
        Arrays.sort(up);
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

    public List<Node> nodesOf(Ref object) {
        return nodes.stream().filter(node -> node.object().equals(object)).toList();
    }

    public List<Node> children(Node node) {
        return neighbours(down, node);
    }

    public List<Node> parents(Node node) {
        return neighbours(up, node);
    }

    /** A view, which takes no longer to make for a listener with 50,000 routes. */
    private List<Node> neighbours(long[] edges, Node node) {
        int position = Collections.binarySearch(nodes, node);
        int start = position < 0 ? 0 : firstFrom(edges, position);
        int end = position < 0 ? 0 : firstFrom(edges, position + 1);
        return new AbstractList<>() {
            @Override
            public Node get(int index) {
                return nodes.get(second(edges[start + Objects.checkIndex(index, size())]));
            }

            @Override
            public int size() {
                return end - start;
            }
        };
    }

    private static int firstFrom(long[] edges, int position) {
        int found = Arrays.binarySearch(edges, pair(position, 0));
        return found < 0 ? -found - 1 : found;
    }

    /** The starts, and all that any number of steps lead to. */
    public static Set<Node> reach(Collection<Node> starts, Function<Node, List<Node>> step) {
        Set<Node> seen = new LinkedHashSet<>(starts);
        Deque<Node> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            step.apply(open.remove()).stream().filter(seen::add).forEach(open::add);
        }
        return seen;
    }

    /** The nodes that pass, and the edges between them. */
    Graph keeping(Predicate<Node> kept) {
        List<Node> remaining = new ArrayList<>();
        int[] position = new int[nodes.size()];
        for (int i = 0; i < position.length; i++) {
            position[i] = -1;
            if (kept.test(nodes.get(i))) {
                position[i] = remaining.size();
                remaining.add(nodes.get(i));
            }
        }
        return mapped(remaining, position);
    }

    /**
     * @param images in order
     * @param position for each of this graph's nodes, that of its image; negative to drop it
     */
    Graph mapped(List<Node> images, int[] position) {
        LongStream kept = LongStream.of(down).filter(edge -> position[first(edge)] >= 0 && position[second(edge)] >= 0);
        return new Graph(List.copyOf(images), renumber(kept, position));
    }

    // Sorted, each once, and without those whose ends have become one node.
    private static long[] renumber(LongStream edges, int[] position) {
        long[] all = edges.map(edge -> pair(position[first(edge)], position[second(edge)]))
                .toArray();
        Arrays.sort(all);
        int count = 0;
        for (long edge : all) {
            if (first(edge) != second(edge) && (count == 0 || all[count - 1] != edge)) {
                all[count++] = edge;
            }
        }
        return Arrays.copyOf(all, count);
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
