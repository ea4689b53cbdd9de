package dev.serai.cli.check;

import dev.serai.resource.JsonText;
import dev.serai.review.Review;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The ways to print a review. */
public enum Format {
    TEXT,
    JSON,
    GITHUB,
    SARIF,
    MARKDOWN;

    /** @param inRepository gives a file's path from the top of its repository; empty for a name that is no file's */
    List<String> lines(List<Review> reviews, Function<String, Optional<String>> inRepository) {
        return switch (this) {
            case TEXT -> apart(reviews, review -> new ReportText(review).lines());
            case JSON -> List.of(JsonText.pretty(ReportJson.of(reviews)));
            case GITHUB ->
                reviews.stream()
                        .flatMap(review -> ReportGithub.lines(review, inRepository).stream())
                        .toList();
            case SARIF -> List.of(JsonText.pretty(new ReportSarif(inRepository).log(reviews)));
            case MARKDOWN -> apart(reviews, review -> new ReportMarkdown(review, inRepository, reviews.size()).lines());
        };
    }

    private static List<String> apart(List<Review> reviews, Function<Review, List<String>> lines) {
        return reviews.stream()
                .flatMap(review -> Stream.concat(Stream.of(""), lines.apply(review).stream()))
                .skip(1)
                .toList();
    }
}
