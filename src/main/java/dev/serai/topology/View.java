package dev.serai.topology;

import dev.serai.model.Node;
import dev.serai.resource.Finding;
import dev.serai.resource.Ref;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The graph or a part of it, with the findings about its objects. */
public record View(Graph graph, List<Finding> findings) {
    View keeping(Set<Node> kept) {
        Set<Ref> objects = kept.stream().map(Node::object).collect(Collectors.toSet());
        return new View(
                graph.keeping(kept::contains),
                findings.stream()
                        .filter(finding -> objects.contains(finding.object()))
                        .toList());
    }

    /** Maps and lists, ready to be written as JSON. Edges and findings name nodes by locator. */
    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("nodes", graph.nodes().stream().map(View::toJson).toList());
        json.put("edges", graph.edges().stream().map(View::toJson).toList());
        json.put("findings", findings.stream().map(Finding::toJson).toList());
        return json;
    }

    private static Map<String, Object> toJson(Node node) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("locator", node.locator());
        json.put("kind", node.kind());
        json.put("namespace", node.object().namespace());
        json.put("name", node.object().name());
        if (node.section() != null) {
            json.put("section", node.section());
        }
        json.put("class", node.role().name().toLowerCase(Locale.ROOT));
        return json;
    }

    private static Map<String, Object> toJson(Edge edge) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("from", edge.from().locator());
        json.put("to", edge.to().locator());
        return json;
    }
}
