package dev.serai.cli.explain;

import dev.serai.gatewayapi.ReportedCondition;
import dev.serai.model.Effective;
import dev.serai.model.Protection;
import dev.serai.model.Protections;
import dev.serai.model.State;
import dev.serai.model.Verdict;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The effective policies and the protections of a path, as indented lines. */
public final class PolicyText {
    private final List<String> lines = new ArrayList<>();

    private PolicyText() {}

    public static List<String> of(
            List<Effective> policies, Protections protections, Function<Ref, List<ReportedCondition>> conditions) {
        PolicyText text = new PolicyText();
        if (policies.isEmpty()
                && protections.verdicts().isEmpty()
                && protections.caveats().isEmpty()) {
            text.line(1, "no policy applies");
        }
        policies.forEach(effective -> text.effective(effective, conditions));
        text.protections(protections);
        return text.lines;
    }

    private void effective(Effective effective, Function<Ref, List<ReportedCondition>> conditions) {
        line(1, effective.kind().name() + (effective.merged() ? "" : " (not merged; in order of precedence)"));
        for (Effective.Setting rule : effective.settings()) {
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
            line(
                    2,
                    "- " + loss.setting().key() + " from "
                            + loss.setting().from().qualifiedName());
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
