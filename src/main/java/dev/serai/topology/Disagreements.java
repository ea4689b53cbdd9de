package dev.serai.topology;

import dev.serai.gatewayapi.Attachment;
import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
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

    private static final Set<String> DESPITE_ACCEPTANCE = Set.of(Ineffective.OVERRIDDEN, Ineffective.NOT_ENFORCED);

    private final Topology topology;
    private final Set<Ref> winners = new HashSet<>();
    private final Map<Ref, Finding> faults = new HashMap<>();

    Disagreements(Topology topology, List<PolicyPath> paths, List<Finding> findings) {
        this.topology = topology;
        paths.stream()
                .flatMap(path -> path.policies().stream())
                .filter(effective -> effective.merged() && effective.caveats().isEmpty())
                .forEach(effective -> winners.addAll(effective.sources()));
        findings.forEach(finding -> faults.putIfAbsent(finding.object(), finding));
    }

    List<String> with(Map<Ref, List<Report>> conditions) {
        List<String> notes = new ArrayList<>();
        winners.stream()
                .map(Ref::kind)
                .distinct()
                .flatMap(kind -> Stream.ofNullable(
                        topology.inventory().catalogue().entry(kind).enforcing().needs()))
                .distinct()
                .filter(needed -> !topology.inventory().hasAny(needed))
                .forEach(needed -> notes.add(nothingEnforces(needed)));
        conditions.forEach((object, reports) -> reports.forEach(report -> {
            Outline outline = topology.inventory().get(object);
            Optional<String> ours = Optional.empty();
            if (outline instanceof Route route) {
                ours = against(route, report);
            } else if (outline instanceof PolicyOutline policy
                    && policy.entry().understood()
                    && !policy.entry().meaning().judgedByJob()) {
                ours = against(policy, report);
            }
            ours.ifPresent(verdict -> notes.add(object + " " + verdict + ", but its status says " + report.headline()));
        }));
        return notes;
    }

    static String nothingEnforces(Kind needed) {
        return "No %s object was found, and without one %<s enforces no auth or rate-limit policy"
                .formatted(needed.name());
    }

    private Optional<String> against(PolicyOutline policy, Report report) {
        if (winners.contains(policy.ref()) && (report.says(ACCEPTED, false) || report.says(ENFORCED, false))) {
            return Optional.of("should apply");
        }
        return Optional.ofNullable(faults.get(policy.ref()))
                .filter(fault -> !winners.contains(policy.ref()))
                .filter(fault -> report.says(ENFORCED, true)
                        || report.says(ACCEPTED, true) && !DESPITE_ACCEPTANCE.contains(fault.reason()))
                .map(fault -> "should have no effect (" + fault.reason() + ")");
    }

    private Optional<String> against(Route route, Report report) {
        ParentRef parent = report.about().orElse(null);
        if (parent == null || !GatewayApi.PARENTS.contains(parent.parent().kind())) {
            return Optional.empty();
        }
        boolean admitted = topology.inventory().get(parent.parent()) instanceof ListenerOwner owner
                && (!(owner instanceof ListenerSet set) || set.isAdmitted(topology.inventory()))
                && route.parents().stream()
                        .anyMatch(declared -> declared.parent().equals(parent.parent()))
                && route.attach(parent, owner, topology.inventory()) instanceof Attachment.Admitted;
        return report.says(ACCEPTED, !admitted)
                ? Optional.of(admitted ? "should be attached" : "should not be attached")
                : Optional.empty();
    }
}
