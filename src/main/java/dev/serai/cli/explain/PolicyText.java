package dev.serai.cli.explain;

import dev.serai.policy.Protection;
import dev.serai.policy.Protections;
import dev.serai.policy.State;
import dev.serai.policy.Verdict;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import dev.serai.topology.Effective;
import dev.serai.topology.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The effective policies and the protections of a path, as indented lines. Internal. */
public final class PolicyText {
    private final List<String> lines = new ArrayList<>();

    private PolicyText() {}

    /** @param protections null to leave them out */
    public static List<String> of(
            List<Effective> policies, @Nullable Protections protections, Function<Ref, List<Report>> conditions) {
        PolicyText text = new PolicyText();
        if (policies.isEmpty()
                && (protections == null
                        || protections.verdicts().isEmpty()
                                && protections.caveats().isEmpty())) {
            text.line(1, "no policy applies");
        }
        policies.forEach(effective -> text.effective(effective, conditions));
        if (protections != null) {
            text.protections(protections);
        }
        return text.lines;
    }

    private void effective(Effective effective, Function<Ref, List<Report>> conditions) {
        line(1, effective.kind().name() + (effective.merged() ? "" : " (not merged; in order of precedence)"));
        for (Effective.Rule rule : effective.rules()) {
            line(
                    2,
                    (effective.merged() ? "+ " : "* ") + rule.key() + " from "
                            + rule.from().qualifiedName());
            line(4, rule.json());
            // Only its own controller can tell whether such a policy counts.
            if (!effective.merged()) {
                conditions.apply(rule.from()).forEach(report -> line(4, report.headline()));
            }
        }
        for (Effective.Shadowed loss : effective.shadowed()) {
            line(2, "- " + loss.rule().key() + " from " + loss.rule().from().qualifiedName());
            line(4, "loses because " + loss.because());
        }
        effective.caveats().forEach(caveat -> line(2, "! no effect here: " + caveat));
    }

    private void protections(Protections protections) {
        line(1, "Protection");
        for (Protection protection : Protection.values()) {
            Verdict verdict = protections.get(protection);
            String sources = verdict.from().stream().map(Ref::toString).collect(Collectors.joining(", "));
            line(
                    2,
                    "%-15s %s".formatted(protection, verdict.state())
                            + (sources.isEmpty()
                                    ? ""
                                    : (verdict.state() == State.UNKNOWN ? ", because of " : ", from ") + sources));
        }
        protections.caveats().forEach(caveat -> line(2, "! " + caveat));
    }

    private void line(int depth, String text) {
        lines.add("  ".repeat(depth) + Text.line(text));
    }
}
