package dev.serai.topology;

import dev.serai.model.Model;
import dev.serai.policy.Rulebook;
import dev.serai.readers.Readers;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Snapshot;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One route's graph, and what its next pass needs of the last. One pass runs at a time; any thread may ask {@link #latest}. */
final class Drawing {
    private static final Logger LOG = LoggerFactory.getLogger("topology");

    private record Rendered(Graph graph, GraphText rendering) {}

    private final Ref configMap;
    private final ChangeLog log;
    private Set<Kind> drawnOn = Set.of();
    private Set<Kind> leftOut = Set.of();
    private @Nullable Rendered rendered;
    private volatile @Nullable Topology latest;

    Drawing(Ref configMap) {
        this.configMap = configMap;
        this.log = new ChangeLog(configMap, LOG);
    }

    Ref configMap() {
        return configMap;
    }

    Optional<Topology> latest() {
        return Optional.ofNullable(latest);
    }

    void logChanges(Snapshot snapshot) {
        log.tell(snapshot, latest().map(Topology::graph).orElse(null));
    }

    /** @param watched whether a watch took the snapshot, so that a kind which it lacks was not read */
    Topology build(Snapshot snapshot, Json published, Rulebook rulebook, boolean watched, Optional<Model> live) {
        KindCoverage.require(snapshot, kind -> drawnOn.contains(kind) || Publication.shows(published, kind));
        // The kind's cache has logged the cause and the missing RBAC rule already.
        snapshot.unreadable().keySet().stream()
                .filter(kind -> !leftOut.contains(kind))
                .forEach(kind -> LOG.warn("The topology leaves out {} until it may be read", kind));
        leftOut = Set.copyOf(snapshot.unreadable().keySet());
        drawnOn = KindCoverage.drawnOn(snapshot);
        Snapshot known = watched ? Readers.withUnread(snapshot, rulebook.catalogue()) : snapshot;
        Topology built = Topology.of(
                known, configMap, rulebook, Stream.concat(live.stream(), latest().map(Topology::model).stream()));
        latest = built;
        log.built(built.graph());
        return built;
    }

    /** Most changes, such as those of a status, leave the graph as it was, and its text is then not made again. */
    Publication render(Topology topology) {
        Graph graph = topology.graph();
        GraphText rendering =
                rendered != null && rendered.graph.equals(graph) ? rendered.rendering : GraphText.of(graph);
        rendered = new Rendered(graph, rendering);
        return new Publication(configMap, rendering, drawnOn);
    }
}
