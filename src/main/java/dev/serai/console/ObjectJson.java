package dev.serai.console;

import dev.serai.gatewayapi.ReportedCondition;
import dev.serai.model.Effective;
import dev.serai.model.PolicyPath;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Redaction;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.topology.Topology;
import dev.serai.topology.explain.Explanation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One object's conditions, findings and effective policy. Its content is never sent, as it may be a Secret.
 *
 * @param cached false if it is gone, or no route holds it
 * @param policy as {@code explain -o json}, with one page of the paths; null for an object outside the topology
 */
record ObjectJson(
        boolean cached,
        List<Condition> conditions,
        List<FindingList.Row> findings,
        @Nullable Object policy) {
    private static final int MOST_PATHS = 40;

    record Condition(String headline, String status, String message) {}

    static ObjectJson of(ConsoleSources sources, String locator, int from) {
        Optional<Resource> object =
                sources.cached().filter(each -> names(locator, each.ref())).findFirst();
        List<Finding> findings = sources.findings().get().stream()
                .filter(finding -> names(locator, finding.object()))
                .toList();
        return new ObjectJson(
                object.isPresent(),
                object.map(ReportedCondition::of).orElse(List.of()).stream()
                        .map(report ->
                                new Condition(report.headline(), report.status(), Redaction.text(report.message())))
                        .toList(),
                findings.stream()
                        .map(finding -> FindingList.Row.of(finding, sources))
                        .toList(),
                object.flatMap(found ->
                                sources.topology().get().flatMap(graph -> policy(sources, graph, found.ref(), from)))
                        .orElse(null));
    }

    // The first test spares building a locator for each of many objects.
    private static boolean names(String locator, Ref object) {
        return locator.endsWith(object.name()) && locator.equals(object.locator());
    }

    private static Optional<Object> policy(ConsoleSources sources, Topology topology, Ref object, int from) {
        return topology.model()
                .object(object)
                .map(found -> Explanation.of(topology, object, ""))
                .map(whole -> {
                    Map<String, PolicyStatus> statuses = PolicyStatus.along(topology, whole.paths());
                    Map<Boolean, List<PolicyPath>> losing = whole.paths().stream()
                            .collect(Collectors.partitioningBy(path -> hasLoss(path, object, statuses)));
                    List<PolicyPath> losses = losing.getOrDefault(true, List.of());
                    Page page = Page.of(from, MOST_PATHS, whole.paths().size());
                    List<PolicyPath> paths =
                            page.cut(Stream.concat(losses.stream(), losing.getOrDefault(false, List.of()).stream())
                                    .toList());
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
                    json.put("losses", losses.size());
                    json.put("listeners", sources.mutualTls().apply(topology, whole.paths()));
                    Map<String, Object> shown = Json.of(Redaction.of(json)).toMap();
                    shown.put("page", page);
                    shown.put("statuses", PolicyStatus.along(topology, paths));
                    return shown;
                });
    }

    /** For a policy, whether one of its own rules is lost there; for another object, whether any is. */
    private static boolean hasLoss(PolicyPath path, Ref object, Map<String, PolicyStatus> statuses) {
        return path.policies().stream()
                .anyMatch(effective -> !effective.caveats().isEmpty()
                        || losers(effective, statuses)
                                .anyMatch(loser -> !effective.kind().equals(object.kind()) || loser.equals(object)));
    }

    private static Stream<Ref> losers(Effective effective, Map<String, PolicyStatus> statuses) {
        return Stream.concat(
                effective.shadowed().stream().map(loss -> loss.setting().from()),
                effective.sources().stream().filter(policy -> {
                    PolicyStatus status = statuses.get(policy.locator());
                    return status != null && status.refused();
                }));
    }
}
