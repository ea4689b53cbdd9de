package dev.serai.topology.explain;

import dev.serai.gatewayapi.ParentRef;
import dev.serai.gatewayapi.ReportedCondition;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.PolicyPath;
import dev.serai.readers.core.CoreReader;
import dev.serai.readers.gatewayapi.RoutePart;
import dev.serai.readers.policies.PolicyGuards;
import dev.serai.readers.policies.PolicyPart;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where what is declared differs from what the controllers in the cluster report. */
final class Disagreements {
    private static final String ACCEPTED = "Accepted";
    private static final String ENFORCED = "Enforced";

    private static final Set<String> DESPITE_ACCEPTANCE = Set.of(Reason.Overridden.name(), Reason.NotEnforced.name());

    private final Model model;
    private final Set<Ref> winners = new HashSet<>();
    private final Map<Ref, Finding> faults = new HashMap<>();

    Disagreements(Model model, List<PolicyPath> paths, List<Finding> findings) {
        this.model = model;
        paths.stream()
                .flatMap(path -> path.policies().stream())
                .filter(effective -> effective.merged() && effective.caveats().isEmpty())
                .forEach(effective -> winners.addAll(effective.sources()));
        findings.forEach(finding -> faults.putIfAbsent(finding.object(), finding));
    }

    List<String> with(Map<Ref, List<ReportedCondition>> conditions) {
        List<String> notes = new ArrayList<>();
        winners.stream()
                .map(Ref::kind)
                .distinct()
                .flatMap(kind -> Stream.ofNullable(
                        PolicyReader.catalogue(model).entry(kind).enforcing().needs()))
                .distinct()
                .filter(needed -> !CoreReader.PlainPart.anyOf(model, needed))
                .forEach(needed -> notes.add(PolicyGuards.nothingEnforces(needed)));
        conditions.forEach((object, reports) -> reports.forEach(report -> {
            Part part = model.part(object);
            Optional<String> ours = Optional.empty();
            if (part instanceof RoutePart route) {
                ours = against(route, report);
            } else if (part instanceof PolicyPart policy
                    && policy.entry().understood()
                    && !policy.entry().meaning().judgedByJob()) {
                ours = against(policy, report);
            }
            ours.ifPresent(verdict -> notes.add(object + " " + verdict + ", but its status says " + report.headline()));
        }));
        return notes;
    }

    private Optional<String> against(PolicyPart policy, ReportedCondition report) {
        if (winners.contains(policy.ref()) && (report.says(ACCEPTED, false) || report.says(ENFORCED, false))) {
            return Optional.of("should apply");
        }
        return Optional.ofNullable(faults.get(policy.ref()))
                .filter(fault -> !winners.contains(policy.ref()))
                .filter(fault -> report.says(ENFORCED, true)
                        || report.says(ACCEPTED, true) && !DESPITE_ACCEPTANCE.contains(fault.reason()))
                .map(fault -> "should have no effect (" + fault.reason() + ")");
    }

    private Optional<String> against(RoutePart route, ReportedCondition report) {
        ParentRef parent = report.about().orElse(null);
        if (parent == null || !parent.isFollowed()) {
            return Optional.empty();
        }
        boolean admitted = route.isAdmittedBy(model, parent);
        return report.says(ACCEPTED, !admitted)
                ? Optional.of(admitted ? "should be attached" : "should not be attached")
                : Optional.empty();
    }
}
