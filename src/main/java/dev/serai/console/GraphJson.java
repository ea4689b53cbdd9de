package dev.serai.console;

import dev.serai.resource.Finding.Severity;
import dev.serai.resource.Ref;
import dev.serai.topology.Excerpt;
import dev.serai.topology.Graph;
import dev.serai.topology.Node;
import dev.serai.topology.Topology;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The drawing. It is narrowed and folded here, so that its size does not depend on the cluster's.
 *
 * @param available false if there is no topology
 * @param objects how many the nodes stand for
 */
record GraphJson(boolean available, int objects, List<Box> nodes, List<Arrow> edges) {
    static final int MOST_NODES = 50;

    /**
     * @param object null for a group
     * @param size how many objects it stands for
     * @param marked how many of those have findings
     * @param wanted false for one that is only there because a wanted one hangs from it
     */
    record Box(
            String id,
            @Nullable String object,
            String kind,
            String kindLocator,
            String namespace,
            String name,
            @Nullable String section,
            String role,
            int size,
            long marked,
            String severity,
            boolean wanted) {}

    record Arrow(String from, String to, boolean policy) {}

    /** @param around a locator, to draw only the surroundings of that object; or empty */
    static GraphJson of(Exhibit exhibit, Search search, String around) {
        Optional<Topology> topology = exhibit.topology().get();
        if (topology.isEmpty()) {
            return new GraphJson(false, 0, List.of(), List.of());
        }
        Optional<Ref> centre = around.isEmpty()
                ? Optional.empty()
                : topology.get().objects().stream()
                        .filter(ref -> around.endsWith(ref.name()) && around.equals(ref.locator()))
                        .findFirst();
        Graph graph = centre.map(ref -> topology.get().around(ref).graph())
                .orElse(topology.get().graph());
        return centre.isPresent()
                ? of(graph, new Search("", "", List.of()), exhibit.marks())
                : of(graph, search, exhibit.marks());
    }

    private static GraphJson of(Graph graph, Search search, Map<Ref, Severity> marks) {
        Excerpt excerpt = Excerpt.of(graph, search::matches, MOST_NODES);
        List<Ref> objects = excerpt.objects();
        Map<Optional<Node>, List<Ref>> members = objects.stream().collect(Collectors.groupingBy(excerpt::nodeOf));
        return new GraphJson(
                true,
                objects.size(),
                excerpt.graph().nodes().stream()
                        .map(node -> box(
                                node,
                                excerpt.isGroup(node),
                                members.getOrDefault(Optional.of(node), List.of(node.object())),
                                search,
                                node.section() == null ? marks : Map.of()))
                        .toList(),
                excerpt.graph().edges().stream()
                        .map(edge -> new Arrow(edge.from().locator(), edge.to().locator(), edge.attachesPolicy()))
                        .toList());
    }

    private static Box box(Node node, boolean group, List<Ref> members, Search search, Map<Ref, Severity> marks) {
        List<Severity> severities = members.stream()
                .map(marks::get)
                .filter(Objects::nonNull)
                .sorted()
                .toList();
        Ref object = node.object();
        return new Box(
                node.locator(),
                group ? null : object.locator(),
                node.kind(),
                object.kind().locator(),
                object.namespace(),
                object.name(),
                node.section(),
                node.role().name().toLowerCase(Locale.ROOT),
                members.size(),
                severities.size(),
                severities.isEmpty() ? "" : severities.get(0).toString(),
                members.stream().anyMatch(search::matches));
    }
}
