package dev.serai.gatewayapi.matching;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Hostnames as listeners and routes write them: exact, a wildcard such as {@code *.a.com}, or empty for any. */
public final class HostPatterns {
    private HostPatterns() {}

    /** The patterns that match all that a host or another pattern does, the most specific first. */
    public static List<String> covering(String host) {
        List<String> patterns = new ArrayList<>();
        if (isExact(host)) {
            patterns.add(host);
        }
        for (int dot = host.indexOf('.', 1); dot >= 0; dot = host.indexOf('.', dot + 1)) {
            patterns.add("*" + host.substring(dot));
        }
        patterns.add("");
        return patterns;
    }

    public static boolean covers(String pattern, String host) {
        return pattern.isEmpty()
                || pattern.equals(host)
                || pattern.startsWith("*.") && host.endsWith(pattern.substring(1));
    }

    /** What both match: the narrower of the two, if they overlap. */
    public static Optional<String> shared(String one, String other) {
        return covers(one, other) ? Optional.of(other) : Optional.of(one).filter(host -> covers(other, host));
    }

    /** A host that the pattern matches, and none of the narrower patterns that are taken. */
    public static String example(String pattern, Predicate<String> taken) {
        if (isExact(pattern)) {
            return pattern;
        }
        String suffix = pattern.isEmpty() ? ".invalid" : pattern.substring(1);
        // Only a host without a dot escapes every wildcard.
        String end = pattern.isEmpty() && taken.test("*" + suffix) ? "" : suffix;
        String host = "any" + end;
        for (int i = 2; taken.test(host); i++) {
            host = "any" + i + end;
        }
        return host;
    }

    static TextMatch test(String pattern) {
        return isExact(pattern)
                ? TextMatch.exact(pattern)
                : TextMatch.regex(".+"
                        + TextMatch.exact(pattern.isEmpty() ? "" : pattern.substring(1))
                                .expression());
    }

    static int specificity(String pattern) {
        return isExact(pattern) ? Integer.MAX_VALUE : pattern.length();
    }

    static boolean isExact(String pattern) {
        return !pattern.isEmpty() && !pattern.startsWith("*.");
    }

    /** For a message. */
    public static String named(String pattern) {
        return pattern.isEmpty() ? "any host" : pattern;
    }
}
