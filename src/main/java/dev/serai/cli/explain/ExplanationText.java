package dev.serai.cli.explain;

import dev.serai.gatewayapi.ReportedCondition;
import dev.serai.model.Effective;
import dev.serai.model.Node;
import dev.serai.model.PolicyPath;
import dev.serai.model.Protections;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import dev.serai.review.ListenerTls;
import dev.serai.topology.explain.Explanation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        text.section("Also configured by", text.linked().map(Ref::toString));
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
        record Result(List<Effective> policies, Protections protections) {}
        if (explanation.paths().isEmpty()) {
            line(1, "is on no path from a Gateway's listener");
        }
        Map<Result, List<PolicyPath>> alike = explanation.paths().stream()
                .collect(Collectors.groupingBy(
                        path -> new Result(
                                path.policies(), explanation.protections().apply(path)),
                        LinkedHashMap::new,
                        Collectors.toList()));
        alike.forEach((result, paths) -> {
            line(0, "");
            paths.forEach(path ->
                    line(0, path.nodes().stream().map(ExplanationText::step).collect(Collectors.joining(" > "))));
            lines.addAll(PolicyText.of(
                    result.policies,
                    result.protections,
                    policy -> explanation.conditions().getOrDefault(policy, List.of())));
        });
    }

    /** Those that the paths have not shown. */
    private Stream<Ref> linked() {
        Set<Ref> shown = explanation.paths().stream()
                .flatMap(path -> path.policies().stream())
                .flatMap(effective -> effective.policies().stream())
                .collect(Collectors.toSet());
        return explanation.linked().stream().filter(object -> !shown.contains(object));
    }

    private static String step(Node node) {
        return node.section() == null ? node.toString() : "#" + node.section();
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
            for (ReportedCondition report : reports) {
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
