package dev.serai.cli.check;

import dev.serai.resource.JsonText;
import dev.serai.review.Review;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The ways to print a review. */
public enum Format {
    TEXT,
    JSON,
    GITHUB,
    SARIF,
    MARKDOWN;

    /** @param inRepository gives a file's path from the top of its repository; empty for a name that is no file's */
    public List<String> lines(Review review, Function<String, Optional<String>> inRepository) {
        return switch (this) {
            case TEXT -> new ReportText(review).lines();
            case JSON -> List.of(JsonText.pretty(ReportJson.of(review)));
            case GITHUB -> ReportGithub.lines(review, inRepository);
            case SARIF -> List.of(JsonText.pretty(new ReportSarif(review, inRepository).log()));
            case MARKDOWN -> new ReportMarkdown(review, inRepository).lines();
        };
    }
}
