package dev.serai.cli.check;

import dev.serai.checks.Rerouting;
import dev.serai.checks.Standing;
import dev.serai.manifests.Source;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import dev.serai.review.Review;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** A report in SARIF 2.1.0, for code scanning. Equal input gives equal bytes. */
final class ReportSarif {
    private static final String REQUEST_CHANGED = "RequestChanged";

    private final Function<String, Optional<String>> inRepository;
    private final Map<String, Object> rules = new TreeMap<>();
    private final List<Object> results = new ArrayList<>();

    ReportSarif(Function<String, Optional<String>> inRepository) {
        this.inRepository = inRepository;
    }

    Map<String, Object> log(List<Review> reviews) {
        for (Review report : reviews) {
            report.findings().shown().forEach((finding, standing) -> add(report, finding, standing));
            for (Rerouting rerouting : report.impact().reroutings()) {
                rule(REQUEST_CHANGED, "A request comes to another outcome", "Nothing needs mending if that is meant.");
                results.add(result(
                        REQUEST_CHANGED,
                        "note",
                        rerouting.route(),
                        report.told(rerouting.toString()),
                        report.source(FieldRef.of(rerouting.route()))));
            }
        }
        Map<String, Object> run = new TreeMap<>(Map.of(
                "tool",
                Map.of("driver", new TreeMap<>(Map.of("name", "Serai", "rules", List.copyOf(rules.values())))),
                "results",
                results));
        return new TreeMap<>(Map.of(
                "$schema", "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0", "runs", List.of(run)));
    }

    private void add(Review report, Finding finding, Standing standing) {
        rule(
                finding.reason(),
                Reason.named(finding.reason()).map(Reason::meaning).orElse("Found by one of your own routes"),
                "The message says what to change. To live with the finding, name " + finding.reason()
                        + " in the annotation serai.dev/accept of its object, or give it another severity.");
        // GitHub shows a suppressed result like any other, so the level and the message say it too.
        String level = standing.level(finding, "note");
        String message = report.told(finding.message())
                + (standing == Standing.OPEN ? "" : " (" + standing.label(finding) + ")");
        Optional<Source> cause = report.source(finding);
        Optional<Source> subject = report.source(finding.subject());
        Map<String, Object> result = result(finding.reason(), level, finding.object(), message, cause);
        if (subject.isPresent() && !subject.equals(cause)) {
            Map<String, Object> related = location(finding.object(), subject);
            related.putAll(Map.of(
                    "id", 1, "message", Map.of("text", plain(finding.object().toString()))));
            result.put("relatedLocations", List.of(related));
        }
        if (standing != Standing.OPEN) {
            result.put(
                    "suppressions",
                    List.of(new TreeMap<>(Map.of("kind", "inSource", "justification", standing.label(finding)))));
        }
        results.add(result);
    }

    private void rule(String id, String meaning, String help) {
        rules.put(
                id,
                new TreeMap<>(Map.of(
                        "id",
                        id,
                        "shortDescription",
                        Map.of("text", meaning),
                        "fullDescription",
                        Map.of("text", meaning + "."),
                        "help",
                        Map.of("text", meaning + ". " + help))));
    }

    // GitHub refuses a result without a file, so an object that is in none stands in for one.
    private Map<String, Object> location(Ref object, Optional<Source> source) {
        String file = source.map(at -> inRepository.apply(at.file()).orElse(at.file()))
                .orElse(object.locator());
        Map<String, Object> physical = new TreeMap<>(Map.of(
                "artifactLocation", Map.of("uri", uri(file)),
                "region", Map.of("startLine", source.map(Source::line).orElse(1))));
        return new TreeMap<>(Map.of(
                "physicalLocation",
                physical,
                "logicalLocations",
                List.of(Map.of("fullyQualifiedName", object.locator()))));
    }

    private Map<String, Object> result(String rule, String level, Ref object, String message, Optional<Source> source) {
        return new TreeMap<>(Map.of(
                "ruleId",
                rule,
                "level",
                level,
                "message",
                Map.of("text", plain(object + ": " + message)),
                "locations",
                List.of(location(object, source))));
    }

    private static String uri(String file) {
        return URLEncoder.encode(file, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
    }

    /** In a message, SARIF takes brackets for a link and braces for an argument. */
    private static String plain(String text) {
        return Text.line(text)
                .replaceAll("[\\\\\\[\\]]", "\\\\$0")
                .replace("{", "{{")
                .replace("}", "}}");
    }
}
