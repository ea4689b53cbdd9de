package dev.serai.console;

import dev.serai.gatewayapi.ReportedCondition;
import dev.serai.model.PolicyPath;
import dev.serai.resource.Redaction;
import dev.serai.resource.Ref;
import dev.serai.topology.Topology;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a policy's own controller says of it. Of a kind that Serai does not merge, nothing else tells whether it counts.
 *
 * @param accepted whether it has {@code Accepted} conditions, and each is True of this generation
 * @param refused whether it has {@code Accepted} conditions, and each is False
 */
record PolicyStatus(boolean accepted, boolean refused, List<String> conditions) {
    private static PolicyStatus of(Topology topology, Ref policy) {
        List<ReportedCondition> reports = topology.reports(policy);
        List<ReportedCondition> accepted = reports.stream()
                .filter(report -> report.type().equals("Accepted"))
                .toList();
        return new PolicyStatus(
                !accepted.isEmpty()
                        && accepted.stream().allMatch(report -> report.status().equals("True") && !report.stale()),
                !accepted.isEmpty()
                        && accepted.stream().allMatch(report -> report.status().equals("False")),
                reports.stream()
                        .map(report -> report.headline()
                                + (report.status().equals("True")
                                                || report.message().isEmpty()
                                        ? ""
                                        : ": " + Redaction.text(report.message())))
                        .toList());
    }

    /** Of each policy on the paths whose kind is not merged, by locator. */
    static Map<String, PolicyStatus> along(Topology topology, List<PolicyPath> paths) {
        return paths.stream()
                .flatMap(path -> path.policies().stream())
                .filter(effective -> !effective.merged())
                .flatMap(effective -> effective.sources().stream())
                .distinct()
                .collect(Collectors.toMap(Ref::locator, policy -> of(topology, policy)));
    }
}
