package dev.serai.policy.istio;

import dev.serai.model.Hostnames;
import dev.serai.model.TextMatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Istio's patterns for one value. */
final class ValuePatterns {
    private static final String ONE_SEGMENT = "{*}";
    private static final String ANY_SEGMENTS = "{**}";

    private ValuePatterns() {}

    /** Exact, {@code abc*} or {@code *abc}. Other stars are literal. */
    static TextMatch plain(String pattern) {
        if (pattern.startsWith("*")) {
            return TextMatch.ends(pattern.substring(1));
        }
        return pattern.endsWith("*")
                ? TextMatch.starts(pattern.substring(0, pattern.length() - 1))
                : TextMatch.exact(pattern);
    }

    static TextMatch host(String pattern) {
        return plain(Hostnames.normal(pattern));
    }

    /** A path may be a template too. */
    static TextMatch path(String pattern) {
        if (!pattern.contains(ONE_SEGMENT) && !pattern.contains(ANY_SEGMENTS)) {
            return plain(pattern);
        }
        return TextMatch.regex(Stream.of(pattern.split("/", -1))
                .map(segment -> switch (segment) {
                    case ONE_SEGMENT -> "[^/]+";
                    case ANY_SEGMENTS -> ".*";
                    default -> TextMatch.quoted(segment);
                })
                .collect(Collectors.joining("/")));
    }
}
