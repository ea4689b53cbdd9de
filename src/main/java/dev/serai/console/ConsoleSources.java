package dev.serai.console;

import dev.serai.camel.ClusterComponent;
import dev.serai.camel.routes.RouteLoader;
import dev.serai.manifests.SavedFiles;
import dev.serai.model.PolicyPath;
import dev.serai.resource.Finding;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.topology.Topology;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The parts of a running Serai that the console looks at.
 *
 * @param topology empty while that job is off, or has not built one
 * @param mutualTls of the listeners on some paths, as {@code explain -o json} gives it
 * @param files the manifests of {@code run -f}; none on a cluster
 */
public record ConsoleSources(
        ClusterComponent component,
        RouteLoader routes,
        Supplier<Optional<Topology>> topology,
        Supplier<List<Finding>> findings,
        BiFunction<Topology, List<PolicyPath>, List<Map<String, Object>>> mutualTls,
        Supplier<SavedFiles> files) {

    /** What the routes' caches last saw, the home cluster's first. An object in two caches comes twice. */
    Stream<Resource> cached() {
        return component.clusters().followed().stream().flatMap(each -> each.cache().lastSeen().stream());
    }

    Topology requireTopology() {
        return topology.get()
                .orElseThrow(
                        () -> new Refusal(503, "There is no topology yet; run the topology job, and ask its leader."));
    }

    /** Of each object that has a finding, the worst. */
    Map<Ref, Finding.Severity> marks() {
        Map<Ref, Finding.Severity> marks = new HashMap<>();
        findings.get().stream().sorted().forEach(finding -> marks.putIfAbsent(finding.object(), finding.severity()));
        return marks;
    }
}
