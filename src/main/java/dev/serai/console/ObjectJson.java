package dev.serai.console;

import dev.serai.resource.Finding;
import dev.serai.resource.Redaction;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.topology.Explanation;
import dev.serai.topology.PolicyPath;
import dev.serai.topology.Report;
import dev.serai.topology.Topology;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One object's conditions, findings and effective policy. Its content is never sent, as it may be a Secret.
 *
 * @param cached false if it is gone, or no route holds it
 * @param policy as {@code explain -o json}, with the first paths only; null for an object outside the topology
 */
record ObjectJson(
        boolean cached,
        List<Condition> conditions,
        List<FindingList.Row> findings,
        @Nullable Object policy) {
    private static final int MOST_PATHS = 40;

    record Condition(String headline, String status, String message) {}

    static ObjectJson of(Exhibit exhibit, String locator) {
        Optional<Resource> object =
                exhibit.cached().filter(each -> names(locator, each.ref())).findFirst();
        List<Finding> findings = exhibit.findings().get().stream()
                .filter(finding -> names(locator, finding.object()))
                .toList();
        return new ObjectJson(
                object.isPresent(),
                object.map(Report::of).orElse(List.of()).stream()
                        .map(report ->
                                new Condition(report.headline(), report.status(), Redaction.text(report.message())))
                        .toList(),
                findings.stream().map(FindingList.Row::of).toList(),
                object.flatMap(found -> exhibit.topology().get().flatMap(graph -> policy(exhibit, graph, found.ref())))
                        .orElse(null));
    }

    // The first test spares building a locator for each of many objects.
    private static boolean names(String locator, Ref object) {
        return locator.endsWith(object.name()) && locator.equals(object.locator());
    }

    private static Optional<Object> policy(Exhibit exhibit, Topology topology, Ref object) {
        return topology.explain(object, "").map(whole -> {
            List<PolicyPath> paths = whole.paths().stream().limit(MOST_PATHS).toList();
            Map<String, Object> json = new Explanation(
                            object,
                            paths,
                            Map.of(),
                            List.of(),
                            List.of(),
                            whole.notes(),
                            whole.nearMisses(),
                            whole.protections())
                    .toJson();
            json.put("totalPaths", whole.paths().size());
            json.put("listeners", exhibit.mutualTls().apply(topology, paths));
            return Redaction.of(json);
        });
    }
}
