package dev.serai.topology;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.Body;
import org.apache.camel.Variable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The steps of {@code topology.camel.yaml}. One pass runs at a time, and only {@link #latest} is for other threads. */
public final class TopologySteps {
    private static final Logger LOG = LoggerFactory.getLogger("topology");

    private record Rendered(Graph graph, Rendering rendering) {}

    private final String namespace;
    private final ChangeLog log = new ChangeLog();
    private Set<Kind> drawnOn = Set.of();
    private Set<Kind> leftOut = Set.of();
    private @Nullable Rendered rendered;
    private volatile @Nullable Topology latest;

    public TopologySteps(String operatorNamespace) {
        this.namespace = operatorNamespace;
    }

    /** Empty until the first pass has built one. */
    public Optional<Topology> latest() {
        return Optional.ofNullable(latest);
    }

    public void logChanges(Snapshot snapshot) {
        log.tell(snapshot);
    }

    /** @param published the ConfigMap as it stands, if there is one */
    public Topology build(@Body Snapshot snapshot, @Variable("published") @Nullable Map<String, Object> published) {
        Coverage.require(snapshot, kind -> drawnOn.contains(kind) || Publication.shows(Json.of(published), kind));
        // The kind's cache has told the cause and the missing rule.
        snapshot.unreadable().keySet().stream()
                .filter(kind -> !leftOut.contains(kind))
                .forEach(kind -> LOG.warn("The topology leaves out {} until it may be read", kind));
        leftOut = Set.copyOf(snapshot.unreadable().keySet());
        drawnOn = Coverage.drawnOn(snapshot);
        Topology previous = latest;
        Topology built = previous == null ? Topology.of(snapshot, namespace) : previous.next(snapshot);
        latest = built;
        return built;
    }

    /** Most changes, such as those of a status, leave the graph as it was, and its text is then not made again. */
    public Publication render(Topology topology) {
        Graph graph = topology.graph();
        Rendering rendering =
                rendered != null && rendered.graph.equals(graph) ? rendered.rendering : Rendering.of(graph);
        rendered = new Rendered(graph, rendering);
        return new Publication(namespace, rendering, drawnOn);
    }

    public List<Map<String, Object>> parts(@Variable("publication") Publication publication) {
        return publication.parts();
    }

    public Map<String, Object> configMap(@Variable("publication") Publication publication) {
        return publication.main();
    }

    public List<Map<String, Object>> unusedParts(
            @Body List<Map<String, Object>> stored, @Variable("publication") Publication publication) {
        return publication.unused(stored);
    }
}
