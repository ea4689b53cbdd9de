package dev.serai.console;

import dev.serai.console.Sketch.Arrow;
import dev.serai.console.Sketch.Box;
import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Node;
import dev.serai.resource.Finding.Severity;
import dev.serai.resource.Ref;
import dev.serai.topology.Excerpt;
import dev.serai.topology.Graph;
import dev.serai.topology.Topology;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The drawing: its finest {@link Sketch}, and coarser ones. It is narrowed and folded here, so that its size does not
 * depend on the cluster's.
 *
 * @param available false if there is no topology
 * @param objects how many it stands for
 */
record GraphJson(
        boolean available,
        int objects,
        List<Box> nodes,
        List<Arrow> edges,
        @Nullable Page page,
        List<Sketch> coarser) {
    private static final int OBJECTS_ON_A_PAGE = 20;

    /**
     * @param around a locator, to draw only the surroundings of that object; or empty
     * @param from where the page starts, if the objects of one kind are too many to draw
     */
    static GraphJson of(ConsoleSources sources, Search search, String around, int from) {
        Topology topology = sources.topology().get().orElse(null);
        if (topology == null) {
            return new GraphJson(false, 0, List.of(), List.of(), null, List.of());
        }
        Optional<Ref> centre = topology.objects().stream()
                .filter(ref -> around.endsWith(ref.name()) && around.equals(ref.locator()))
                .findFirst();
        if (centre.isPresent()) {
            return of(topology.around(centre.get()).graph(), ref -> true, Search.EVERYTHING, 0, sources.marks());
        }
        Set<Ref> found =
                objects(topology.graph()).stream().filter(search::finds).collect(Collectors.toSet());
        return of(excerpt(topology.graph(), found), found::contains, search, from, sources.marks());
    }

    /** @param sketches at least one, the finest first */
    static GraphJson of(int objects, List<Sketch> sketches) {
        Sketch finest = sketches.get(0);
        return new GraphJson(
                true,
                objects,
                finest.nodes(),
                finest.edges(),
                finest.page(),
                sketches.stream().distinct().skip(1).toList());
    }

    private static GraphJson of(Graph graph, Predicate<Ref> wanted, Search search, int from, Map<Ref, Severity> marks) {
        List<Ref> objects = objects(graph);
        Set<String> gatewayNamespaces = objects.stream()
                .filter(ref -> ref.kind().equals(GatewayApi.GATEWAY))
                .map(Ref::namespace)
                .collect(Collectors.toSet());
        SketchBuilder builder = SketchBuilder.of(graph, wanted, marks, Highlights.NONE);
        boolean paged = !search.kind().isEmpty();
        Stream<Sketch> whole = Stream.of(Detail.values())
                .filter(detail -> !paged || from == 0)
                .flatMap(detail -> draw(builder, detail, node -> detail.image(node, gatewayNamespaces)))
                .filter(sketch -> sketch.nodes().stream().noneMatch(box -> leadsBack(box, search)));
        List<Ref> listed =
                objects.stream().filter(wanted).sorted(ObjectList.order(marks)).toList();
        return of(
                objects.size(),
                Stream.concat(whole, paged ? pages(graph, listed, from, marks) : Stream.empty())
                        .toList());
    }

    /** Whether it is a group whose filter is the one in force, so that it would not open. */
    private static boolean leadsBack(Box box, Search search) {
        return box.object() == null
                && box.wanted()
                && List.of(search.kind(), "").contains(box.kindLocator())
                && List.of(search.namespace(), Detail.ANY_NAMESPACE, "").contains(box.namespace());
    }

    /** Some of the wanted objects, each by itself, with less and less of what they hang from. */
    private static Stream<Sketch> pages(Graph graph, List<Ref> wanted, int from, Map<Ref, Severity> marks) {
        Page page = Page.of(from, OBJECTS_ON_A_PAGE, wanted.size());
        Set<Ref> shown = Set.copyOf(page.cut(wanted));
        SketchBuilder builder = SketchBuilder.of(excerpt(graph, shown), shown::contains, marks, Highlights.NONE);
        return Stream.of(Detail.LISTENERS, Detail.KINDS, Detail.ONLY_KINDS)
                .flatMap(detail -> draw(
                        builder,
                        detail,
                        node -> (shown.contains(node.object()) ? Detail.OBJECTS : detail).image(node, Set.of())))
                .map(sketch -> sketch.of(page));
    }

    // The last level is always drawn. It has a box for each kind.
    private static Stream<Sketch> draw(SketchBuilder builder, Detail detail, UnaryOperator<Node> imageOf) {
        return builder
                .draw(imageOf, detail == Detail.ONLY_KINDS ? Integer.MAX_VALUE : SketchBuilder.MOST_NODES)
                .stream();
    }

    private static Graph excerpt(Graph graph, Set<Ref> wanted) {
        return Excerpt.of(graph, wanted::contains, Integer.MAX_VALUE).graph();
    }

    private static List<Ref> objects(Graph graph) {
        return graph.nodes().stream().map(Node::object).distinct().toList();
    }
}
