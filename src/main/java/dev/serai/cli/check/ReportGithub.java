package dev.serai.cli.check;

import dev.serai.checks.Standing;
import dev.serai.manifests.Source;
import dev.serai.resource.Text;
import dev.serai.review.Review;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A report as the workflow commands of GitHub Actions, which show as annotations on the pull request. */
final class ReportGithub {
    private ReportGithub() {}

    static List<String> lines(Review report, Function<String, Optional<String>> inRepository) {
        List<String> lines = new ArrayList<>();
        report.findings().shown().forEach((finding, standing) -> {
            String level = standing.level(finding, "notice");
            Optional<Source> source = report.source(finding);
            Optional<String> place = source.flatMap(at ->
                    inRepository.apply(at.file()).map(file -> "file=" + property(file) + ",line=" + at.line() + ","));
            String title = finding.reason() + (standing == Standing.OPEN ? "" : " (" + standing.label(finding) + ")");
            // The job's log shows the message alone.
            String message = source.map(at -> at + ": ").orElse("") + finding.object() + ": " + title + ": "
                    + report.told(finding.message());
            lines.add("::" + level + " " + place.orElse("") + "title=" + property(title) + "::" + data(message));
        });
        List<String> requests = new Summary(report)
                .requests()
                .map(report::told)
                .map(ReportGithub::data)
                .toList();
        if (!requests.isEmpty()) {
            lines.add("::notice title=Requests that change::" + String.join("%0A", requests));
        }
        lines.add("::notice title=Serai::"
                + data(new Summary(report).verdict(Text::line) + " " + new Summary(report).coverage(Text::line)));
        return lines;
    }

    private static String data(String text) {
        return Text.line(text).replace("%", "%25");
    }

    private static String property(String text) {
        return data(text).replace(":", "%3A").replace(",", "%2C");
    }
}
