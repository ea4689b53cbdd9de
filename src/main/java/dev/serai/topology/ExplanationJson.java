package dev.serai.topology;

import dev.serai.policy.Protections;
import dev.serai.resource.JsonText;
import dev.serai.resource.Ref;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The form of {@code explain -o json}. */
final class ExplanationJson {
    private ExplanationJson() {}

    static Map<String, Object> of(Explanation explanation) {
        Map<String, Object> conditions = new LinkedHashMap<>();
        explanation
                .conditions()
                .forEach((object, reports) -> conditions.put(
                        object.locator(),
                        reports.stream().map(ExplanationJson::report).toList()));
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("object", explanation.object().locator());
        json.put(
                "paths",
                explanation.paths().stream()
                        .map(path -> path(path, explanation.protections().get(path.nodes())))
                        .toList());
        json.put("conditions", conditions);
        json.put("linked", explanation.linked().stream().map(Ref::locator).toList());
        json.put("findings", explanation.findings().stream().map(View::toJson).toList());
        json.put("notes", explanation.notes());
        json.put("nearMisses", explanation.nearMisses());
        return json;
    }

    private static Map<String, Object> path(PolicyPath path, @Nullable Protections protections) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("nodes", path.nodes().stream().map(Node::locator).toList());
        json.put("policies", path.policiesJson());
        if (protections != null) {
            json.put("protection", protections.toJson());
            json.put("caveats", protections.caveats());
        }
        return json;
    }

    static Map<String, Object> effective(Effective effective) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("kind", effective.kind().name());
        json.put("merged", effective.merged());
        json.put("rules", effective.rules().stream().map(ExplanationJson::rule).toList());
        json.put(
                "shadowed",
                effective.shadowed().stream().map(ExplanationJson::shadowed).toList());
        json.put("caveats", effective.caveats());
        return json;
    }

    private static Map<String, Object> rule(Effective.Rule rule) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("key", rule.key());
        json.put("value", JsonText.parse(rule.json()).value());
        json.put("from", rule.from().locator());
        return json;
    }

    private static Map<String, Object> shadowed(Effective.Shadowed shadowed) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("key", shadowed.rule().key());
        json.put("from", shadowed.rule().from().locator());
        json.put("because", shadowed.because());
        return json;
    }

    private static Map<String, Object> report(Report report) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("type", report.type());
        json.put("status", report.status());
        json.put("reason", report.reason());
        json.put("message", report.message());
        report.about().ifPresent(parent -> json.put("for", parent.parent().locator()));
        json.put("stale", report.stale());
        return json;
    }
}
