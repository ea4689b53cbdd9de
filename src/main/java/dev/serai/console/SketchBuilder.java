package dev.serai.console;

import dev.serai.console.Sketch.Arrow;
import dev.serai.console.Sketch.Box;
import dev.serai.console.Sketch.Light;
import dev.serai.model.Node;
import dev.serai.resource.Finding.Severity;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.topology.Edge;
import dev.serai.topology.Graph;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Makes the sketches of one graph. */
record SketchBuilder(
        List<Node> nodes, List<Edge> edges, Predicate<Ref> wanted, Map<Ref, Severity> marks, Highlights way) {
    static final int MOST_NODES = 60;

    static SketchBuilder of(Graph graph, Predicate<Ref> wanted, Map<Ref, Severity> marks, Highlights way) {
        return new SketchBuilder(graph.nodes(), graph.edges(), wanted, marks, way);
    }

    /** With these edges, and the nodes that they start from. */
    SketchBuilder adding(List<Edge> more) {
        Set<Node> known = Set.copyOf(nodes);
        List<Edge> fitting =
                more.stream().filter(edge -> known.contains(edge.to())).toList();
        return new SketchBuilder(
                Stream.concat(nodes.stream(), fitting.stream().map(Edge::from).distinct())
                        .toList(),
                Stream.concat(edges.stream(), fitting.stream()).toList(),
                wanted,
                marks,
                way);
    }

    SketchBuilder keeping(Predicate<Node> kept) {
        return new SketchBuilder(
                nodes.stream().filter(kept).toList(),
                edges.stream()
                        .filter(edge -> kept.test(edge.from()) && kept.test(edge.to()))
                        .toList(),
                wanted,
                marks,
                way);
    }

    /**
     * @param imageOf gives the node that stands for a node
     * @return empty if it would have more than {@code most} boxes
     */
    Optional<Sketch> draw(UnaryOperator<Node> imageOf, int most) {
        Map<Node, Set<Ref>> members = new LinkedHashMap<>();
        for (Node node : nodes) {
            members.computeIfAbsent(imageOf.apply(node), image -> new HashSet<>())
                    .add(node.object());
            if (members.size() > most) {
                return Optional.empty();
            }
        }
        Map<Node, Box> boxes = new HashMap<>();
        members.forEach((image, objects) -> boxes.put(image, box(image, objects)));
        List<Arrow> arrows = edges.stream()
                .map(edge -> new Edge(imageOf.apply(edge.from()), imageOf.apply(edge.to())))
                .filter(edge -> !edge.from().equals(edge.to()))
                .distinct()
                .map(edge -> new Arrow(
                        Objects.requireNonNull(boxes.get(edge.from())).id(),
                        Objects.requireNonNull(boxes.get(edge.to())).id(),
                        edge.attachesPolicy(),
                        way.light(edge)))
                .toList();
        return Optional.of(new Sketch(members.keySet().stream().map(boxes::get).toList(), arrows, null));
    }

    private Box box(Node image, Set<Ref> members) {
        boolean group = members.size() > 1;
        Node node = group || !image.object().name().isEmpty() ? image : nodeOf(members);
        Ref object = node.object();
        List<Severity> severities = node.section() != null
                ? List.of()
                : members.stream()
                        .map(marks::get)
                        .filter(Objects::nonNull)
                        .sorted()
                        .toList();
        Light light = way.light(node);
        return new Box(
                node.locator(),
                group ? null : object.locator(),
                node.kind(),
                object.kind().equals(Kind.NAMESPACE) ? "" : object.kind().locator(),
                object.namespace(),
                object.name(),
                node.section(),
                node.role().name().toLowerCase(Locale.ROOT),
                members.size(),
                severities.size(),
                severities.isEmpty() ? "" : severities.get(0).toString(),
                light != Light.NONE || members.stream().anyMatch(wanted),
                light);
    }

    // A group of one is drawn as that object.
    private Node nodeOf(Set<Ref> one) {
        return Detail.owner(nodes.stream()
                .filter(node -> one.contains(node.object()))
                .findFirst()
                .orElseThrow());
    }
}
