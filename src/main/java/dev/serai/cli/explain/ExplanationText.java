package dev.serai.cli.explain;

import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import dev.serai.topology.Effective;
import dev.serai.topology.Explanation;
import dev.serai.topology.Node;
import dev.serai.topology.PolicyPath;
import dev.serai.topology.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An explanation as an indented tree. Paths that come to the same are printed together. */
public final class ExplanationText {
    private final List<String> lines = new ArrayList<>();
    private final Explanation explanation;

    private ExplanationText(Explanation explanation) {
        this.explanation = explanation;
    }

    public static List<String> of(Explanation explanation, List<ListenerTls> tls) {
        ExplanationText text = new ExplanationText(explanation);
        text.line(0, explanation.object().toString());
        text.paths();
        text.section("mTLS", tls.stream().map(ExplanationText::mtls));
        text.section("Also configured by", explanation.linked().stream().map(Ref::toString));
        text.section("Near misses", explanation.nearMisses().stream());
        text.conditions();
        text.section(
                "Findings",
                explanation.findings().stream()
                        .map(finding -> finding.severity() + " " + finding.reason() + ", " + finding.object() + ": "
                                + finding.message()));
        text.section("Notes", explanation.notes().stream());
        return text.lines;
    }

    private void paths() {
        if (explanation.paths().isEmpty()) {
            line(1, "is on no path from a Gateway's listener");
        }
        Map<List<Effective>, List<PolicyPath>> alike = explanation.paths().stream()
                .collect(Collectors.groupingBy(PolicyPath::policies, LinkedHashMap::new, Collectors.toList()));
        alike.forEach((policies, paths) -> {
            line(0, "");
            paths.forEach(path ->
                    line(0, path.nodes().stream().map(ExplanationText::step).collect(Collectors.joining(" > "))));
            if (policies.isEmpty()) {
                line(1, "no policy applies");
            }
            policies.forEach(this::effective);
        });
    }

    private static String step(Node node) {
        return node.section() == null ? node.toString() : "#" + node.section();
    }

    private void effective(Effective effective) {
        line(1, effective.kind().name() + (effective.merged() ? "" : " (not merged; in order of precedence)"));
        for (Effective.Rule rule : effective.rules()) {
            line(
                    2,
                    (effective.merged() ? "+ " : "* ") + rule.key() + " from "
                            + rule.from().qualifiedName());
            line(4, rule.json());
            // Only its own controller can tell whether such a policy counts.
            if (!effective.merged()) {
                explanation
                        .conditions()
                        .getOrDefault(rule.from(), List.of())
                        .forEach(report -> line(4, report.headline()));
            }
        }
        for (Effective.Shadowed loss : effective.shadowed()) {
            line(2, "- " + loss.rule().key() + " from " + loss.rule().from().qualifiedName());
            line(4, "loses because " + loss.because());
        }
        effective.caveats().forEach(caveat -> line(2, "! no effect here: " + caveat));
    }

    private static String mtls(ListenerTls tls) {
        return tls.listener() + ": " + (tls.isOn() ? "on" : "off")
                + tls.setting().map(setting -> ", from " + setting.policy()).orElse(", as no accepted policy sets it");
    }

    private void conditions() {
        if (!explanation.conditions().isEmpty()) {
            line(0, "");
            line(0, "Status");
        }
        explanation.conditions().forEach((object, reports) -> {
            line(1, object.toString());
            for (Report report : reports) {
                boolean telling =
                        !report.message().isEmpty() && !report.message().equals(report.reason());
                line(2, report.headline() + (telling ? ": " + report.message() : ""));
            }
        });
    }

    private void section(String title, Stream<String> entries) {
        List<String> shown = entries.toList();
        if (!shown.isEmpty()) {
            line(0, "");
            line(0, title);
            shown.forEach(entry -> line(1, entry));
        }
    }

    private void line(int depth, String text) {
        lines.add("  ".repeat(depth) + Text.line(text));
    }
}
