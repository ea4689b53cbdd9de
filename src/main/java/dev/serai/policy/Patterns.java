package dev.serai.policy;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Istio's matching of one value. */
final class Patterns {
    static final String ONE_SEGMENT = "{*}";
    static final String ANY_SEGMENTS = "{**}";

    private Patterns() {}

    /** Exact, {@code abc*}, {@code *abc}, or {@code *} for any that is not empty. Other stars are literal. */
    static boolean matches(String pattern, String value) {
        if (pattern.equals("*")) {
            return !value.isEmpty();
        }
        if (pattern.startsWith("*")) {
            return value.endsWith(pattern.substring(1));
        }
        return pattern.endsWith("*")
                ? value.startsWith(pattern.substring(0, pattern.length() - 1))
                : pattern.equals(value);
    }

    static boolean isTemplate(String pattern) {
        return pattern.contains(ONE_SEGMENT) || pattern.contains(ANY_SEGMENTS);
    }

    static boolean matchesPath(String pattern, String path) {
        if (!isTemplate(pattern)) {
            return matches(pattern, path);
        }
        String[] wanted = pattern.split("/", -1);
        String[] given = path.split("/", -1);
        int open = Arrays.asList(wanted).indexOf(ANY_SEGMENTS);
        if (open < 0 ? given.length != wanted.length : given.length < wanted.length) {
            return false;
        }
        for (int i = 0; i < wanted.length; i++) {
            String segment = given[open >= 0 && i > open ? given.length - wanted.length + i : i];
            if (i != open && (wanted[i].equals(ONE_SEGMENT) ? segment.isEmpty() : !wanted[i].equals(segment))) {
                return false;
            }
        }
        return true;
    }

    static String regex(String pattern) {
        if (pattern.equals("*")) {
            return ".+";
        }
        if (pattern.startsWith("*")) {
            return ".*" + quoted(pattern.substring(1));
        }
        return pattern.endsWith("*") ? quoted(pattern.substring(0, pattern.length() - 1)) + ".*" : quoted(pattern);
    }

    static String pathRegex(String pattern) {
        if (!isTemplate(pattern)) {
            return regex(pattern);
        }
        return Stream.of(pattern.split("/", -1))
                .map(segment -> switch (segment) {
                    case ONE_SEGMENT -> "[^/]+";
                    case ANY_SEGMENTS -> ".*";
                    default -> quoted(segment);
                })
                .collect(Collectors.joining("/"));
    }

    private static String quoted(String text) {
        return text.replaceAll("[\\\\.+*?()|\\[\\]{}^$]", "\\\\$0");
    }
}
