package dev.serai.model;

import dev.serai.resource.Placeholder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/**
 * Hostnames as listeners and routes write them: exact, empty for any, or a wildcard. {@code *.a.com} covers {@code
 * x.a.com} and {@code y.x.a.com}, and not {@code a.com}.
 */
public final class Hostnames {
    private Hostnames() {}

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
                || pattern.startsWith("*.")
                        && host.regionMatches(host.length() - pattern.length() + 1, pattern, 1, pattern.length() - 1);
    }

    public static boolean overlap(String one, String other) {
        return covers(one, other) || covers(other, one);
    }

    /** Of two that overlap. */
    public static String narrower(String one, String other) {
        return covers(one, other) ? other : one;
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

    /** Passes a Host header for the pattern, with any port or none. */
    public static FieldTest test(String pattern) {
        String name = isExact(pattern)
                ? TextMatch.quoted(pattern)
                : "[a-z0-9]([a-z0-9-]|\\.[a-z0-9])*" + TextMatch.quoted(pattern.isEmpty() ? "" : pattern.substring(1));
        return RequestField.HOST.is(TextMatch.regex(name + "(:[1-9][0-9]{0,4})?"));
    }

    /** As {@link #test}, where a wildcard stands for one label. It is anchored, and so means the same under every profile. */
    public static FieldTest oneLabel(String pattern) {
        String name = isExact(pattern) ? TextMatch.quoted(pattern) : "[^.]+" + TextMatch.quoted(pattern.substring(1));
        return RequestField.HOST.is(TextMatch.regex("^" + name + "\\.?(:[0-9]+)?$"));
    }

    /** In lower case, but for placeholders. */
    public static String normal(String host) {
        return Placeholder.isIn(host) ? host : host.toLowerCase(Locale.ROOT);
    }

    public static String withoutPort(String authority) {
        int colon = authority.lastIndexOf(':');
        return colon < 0 || authority.indexOf(']', colon) > 0 || authority.indexOf('}', colon) > 0
                ? authority
                : authority.substring(0, colon);
    }

    public static int specificity(String pattern) {
        return isExact(pattern) ? Integer.MAX_VALUE : pattern.length();
    }

    public static boolean isExact(String pattern) {
        return !pattern.isEmpty() && !pattern.startsWith("*.");
    }

    /** For a message. */
    public static String named(String pattern) {
        return pattern.isEmpty() ? "any host" : pattern;
    }
}
