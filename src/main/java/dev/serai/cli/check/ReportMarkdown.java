package dev.serai.cli.check;

import dev.serai.checks.Standing;
import dev.serai.resource.Finding;
import dev.serai.resource.Text;
import dev.serai.review.Review;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A report for a comment on a pull request. All of the users' text is in code spans, the only place in which it can
 * neither format, link nor mention someone.
 */
public final class ReportMarkdown {
    /** Five sections of this length stay below the 65,536 characters that GitHub takes in a comment. */
    private static final int SECTION = 12_000;

    private static final int SPAN = 1000;
    private static final Pattern TICKS = Pattern.compile("`+");

    private final Review report;
    private final int sectionLength;
    private final Function<String, Optional<String>> inRepository;
    private final List<String> lines = new ArrayList<>();

    /** @param clusters how many share the comment */
    ReportMarkdown(Review report, Function<String, Optional<String>> inRepository, int clusters) {
        this.sectionLength = SECTION / clusters;
        this.report = report;
        this.inRepository = inRepository;
    }

    List<String> lines() {
        lines.addAll(List.of(
                "### Serai",
                "",
                new Summary(report).verdict(ReportMarkdown::code) + " "
                        + new Summary(report).coverage(ReportMarkdown::code)));
        section(
                "Findings",
                report.findings().that(Standing.OPEN),
                finding -> "**" + finding.severity() + "** " + finding(finding));
        section("Accepted by this change", report.findings().that(Standing.ACCEPTED_BY_CHANGE), this::finding);
        section("Accepted", report.findings().that(Standing.ACCEPTED), this::finding);
        section("Requests that change", new Summary(report).requests().toList(), ReportMarkdown::code);
        section("Members that change", report.members().lines().toList(), ReportMarkdown::code);
        section("No longer found", report.findings().resolved(), ReportMarkdown::subject);
        return lines;
    }

    private <T> void section(String title, List<T> entries, Function<T, String> text) {
        if (!entries.isEmpty()) {
            lines.addAll(List.of("", "#### " + title, ""));
        }
        int room = sectionLength;
        for (int i = 0; i < entries.size(); i++) {
            String entry = "- " + text.apply(entries.get(i));
            room -= entry.length();
            if (room < 0) {
                lines.add("- and " + (entries.size() - i) + " more, which `-o json` lists");
                return;
            }
            lines.add(entry);
        }
    }

    private String finding(Finding finding) {
        return subject(finding)
                + report.source(finding)
                        .map(at -> ", at " + code(inRepository.apply(at.file()).orElse(at.file()) + ":" + at.line()))
                        .orElse("")
                + "<br>" + code(report.told(finding.message()));
    }

    private static String subject(Finding finding) {
        return code(finding.reason()) + " on " + code(finding.object().toString());
    }

    public static String code(String text) {
        String shown = Text.cut(Text.line(text), SPAN);
        int ticks = TICKS.matcher(shown)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
        String fence = "`".repeat(ticks + 1);
        String pad = ticks > 0 || shown.isEmpty() ? " " : "";
        return fence + pad + shown + pad + fence;
    }
}
