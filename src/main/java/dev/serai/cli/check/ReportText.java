package dev.serai.cli.check;

import dev.serai.checks.PolicyChange;
import dev.serai.checks.Standing;
import dev.serai.model.Effective;
import dev.serai.resource.Change;
import dev.serai.resource.Difference;
import dev.serai.resource.Finding;
import dev.serai.resource.Text;
import dev.serai.review.Flip;
import dev.serai.review.Review;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A report for people. A finding starts with {@code file:line: severity:}, which editors and CI systems can link. */
final class ReportText {
    private static final int WIDTH = 110;
    private static final Pattern UNSHOWN =
            Pattern.compile("apiVersion|kind|metadata|metadata\\.generation|status\\.conditions.*");

    private final Review report;
    private final List<String> lines = new ArrayList<>();

    ReportText(Review report) {
        this.report = report;
    }

    List<String> lines() {
        section("", findings(Standing.OPEN));
        section("Accepted by this change", findings(Standing.ACCEPTED_BY_CHANGE));
        section("Accepted", findings(Standing.ACCEPTED));
        section(
                "No longer found",
                Grouping.fold(
                        report.findings().resolved(),
                        Finding::reason,
                        Finding::object,
                        old -> old.object() + ": " + old.reason(),
                        group -> Stream.empty()));
        section("Requests that change", new Summary(report).requests());
        section(
                "Effective policies that change",
                Grouping.fold(
                        report.impact().policies(),
                        change -> List.of(change.kind(), change.before(), change.after()),
                        PolicyChange::route,
                        ReportText::title,
                        ReportText::rules));
        section("Members that change", report.members().lines());
        section(
                "Would write",
                Stream.concat(
                        report.writes().stream().flatMap(ReportText::write),
                        report.events().stream().map("Event on "::concat)));
        section("Would send (skipped)", report.skipped().stream());
        lines.add(new Summary(report).verdict(Text::line));
        lines.add(new Summary(report).coverage(Text::line));
        return lines;
    }

    private void section(String title, Stream<String> content) {
        List<String> entries = content.map(line -> (title.isEmpty() ? "" : "  ") + Text.line(line))
                .toList();
        if (entries.isEmpty()) {
            return;
        }
        if (!title.isEmpty()) {
            lines.add(title + ":");
        }
        lines.addAll(entries);
        lines.add("");
    }

    private Stream<String> findings(Standing standing) {
        List<Finding> findings = report.findings().that(standing);
        return report.isComparison()
                ? Grouping.fold(findings, this::cause, Finding::object, this::finding, group -> Stream.empty())
                : findings.stream().map(this::finding);
    }

    private String finding(Finding finding) {
        Object level = report.findings().shown().get(finding) == Standing.OPEN ? finding.severity() : "accepted";
        return report.source(finding).map(source -> source + ": ").orElse("") + level + ": " + finding.object() + ": "
                + finding.reason() + ": " + report.told(finding.message());
    }

    private List<Object> cause(Finding finding) {
        return List.of(finding.severity(), finding.reason(), finding.cause());
    }

    private static String title(PolicyChange change) {
        return change.route() + ", " + change.where() + (change.attached() ? "" : " (no longer attached)") + ": "
                + change.kind().name();
    }

    private static Stream<String> rules(PolicyChange change) {
        return Stream.concat(
                rules("- ", change.before(), change.after()), rules("+ ", change.after(), change.before()));
    }

    private static Stream<String> rules(String sign, List<Effective.Setting> rules, List<Effective.Setting> others) {
        return rules.stream()
                .filter(rule -> !others.contains(rule))
                .map(rule -> "  " + sign + rule.key() + " from " + rule.from().qualifiedName() + ": " + rule.json());
    }

    private static Stream<String> write(Change write) {
        List<Flip> flips = Flip.in(write);
        Stream<String> fields = write.differences().stream()
                .filter(difference -> write.type() != Change.Type.DELETE && isShown(difference))
                .map(difference -> Text.cut(difference.toString(), WIDTH));
        List<String> details =
                Stream.concat(flips.stream().map(Flip::toString), fields).toList();
        String title = write.type() + " " + write.ref();
        return details.isEmpty() && write.type() == Change.Type.UPDATE
                ? Stream.of(title + " (no condition flips)")
                : Stream.concat(Stream.of(title), details.stream().map("  "::concat));
    }

    // Conditions are told as flips, and the rest is bookkeeping.
    private static boolean isShown(Difference difference) {
        boolean onlyConditions = difference.path().equals("status")
                && difference.after() instanceof Map<?, ?> status
                && status.keySet().equals(Set.of("conditions"));
        return !onlyConditions && !UNSHOWN.matcher(difference.path()).matches();
    }
}
