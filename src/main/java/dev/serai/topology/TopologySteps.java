package dev.serai.topology;

import dev.serai.camel.trace.Trace;
import dev.serai.model.Model;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.Body;
import org.apache.camel.Variable;
import org.jspecify.annotations.Nullable;

/** The steps of {@code topology.camel.yaml}. Each route that calls them has a graph of its own. */
public final class TopologySteps {
    private final String namespace;
    private final Routes routes;
    private final Map<String, Drawing> drawings = new ConcurrentHashMap<>();

    /** What the route files say, so that Java holds no copy of it. */
    public interface Routes {
        /** Of these routes, the first that has built a graph is the one that the commands and the console show. */
        List<String> shown();

        /** The name of the ConfigMap that the route writes its graph to; empty if it names none. */
        Optional<String> configMapOf(String route);

        /** The packed catalogue, with the catalogue files laid over it. */
        Rulebook rulebook();

        /** The model that steps ask, if any does. The graph's then shares its objects, and does not read them again. */
        default Optional<Model> live() {
            return Optional.empty();
        }
    }

    /** For calls from Java, outside any route. */
    public TopologySteps(String operatorNamespace) {
        this(operatorNamespace, new Routes() {
            @Override
            public List<String> shown() {
                return List.of("");
            }

            @Override
            public Optional<String> configMapOf(String route) {
                return Optional.empty();
            }

            @Override
            public Rulebook rulebook() {
                return Rulebook.PACKED;
            }
        });
    }

    public TopologySteps(String operatorNamespace, Routes routes) {
        this.namespace = operatorNamespace;
        this.routes = routes;
    }

    /** The topology job's graph, whichever route asks. Empty until its first pass has built one. */
    public Optional<Topology> latest() {
        return routes.shown().stream()
                .map(drawings::get)
                .filter(Objects::nonNull)
                .flatMap(drawing -> drawing.latest().stream())
                .findFirst();
    }

    public void logChanges(Snapshot snapshot) {
        drawing().logChanges(snapshot);
    }

    /** @param published the ConfigMap as it stands, if there is one */
    public Topology build(@Body Snapshot snapshot, @Variable("published") @Nullable Map<String, Object> published) {
        return drawing().build(snapshot, Json.of(published), routes.rulebook(), Trace.current() != null, routes.live());
    }

    public Publication render(Topology topology) {
        return drawing().render(topology);
    }

    private Drawing drawing() {
        Trace trace = Trace.current();
        String route = trace == null ? "" : trace.route();
        Ref configMap =
                new Ref(Kind.CONFIG_MAP, namespace, routes.configMapOf(route).orElse(Publication.DEFAULT_NAME));
        return drawings.compute(
                route,
                (same, last) -> last != null && last.configMap().equals(configMap) ? last : new Drawing(configMap));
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
