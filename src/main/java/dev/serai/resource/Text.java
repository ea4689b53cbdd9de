package dev.serai.resource;

import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Users' text, made fit for a message, a log line or a terminal. */
public final class Text {
    private static final String MORE = "...";

    private Text() {}

    /** In double quotes, with JSON's escapes. */
    public static String quote(String text) {
        return visible(JsonText.write(text));
    }

    /** Escapes control characters, so that the text can neither forge a line nor steer a terminal. */
    public static String line(String text) {
        return escape(text, Text::steers);
    }

    /** What the innermost cause says, on one line. */
    public static String rootCause(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null
                ? rootCause(cause)
                : line(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
    }

    /** As {@link #line}, but keeps line ends and tabs. JSON still means the same afterwards. */
    public static String visible(String text) {
        return escape(text, c -> steers(c) && c != '\n' && c != '\r' && c != '\t');
    }

    /** A control character, a Unicode line break, or a mark that changes the direction of the text after it. */
    private static boolean steers(int c) {
        return Character.isISOControl(c) || c >= 0x2028 && c <= 0x202E || c >= 0x2066 && c <= 0x2069;
    }

    private static String escape(String text, IntPredicate unsafe) {
        for (int i = 0; i < text.length(); i++) {
            if (unsafe.test(text.charAt(i))) {
                return text.chars()
                        .mapToObj(c -> !unsafe.test(c)
                                ? String.valueOf((char) c)
                                : c == '\n' ? "\\n" : String.format("\\u%04x", c))
                        .collect(Collectors.joining());
            }
        }
        return text;
    }

    /** At most {@code limit} bytes of UTF-8, which is how the API server counts, cut between characters. */
    public static String cut(String text, int limit) {
        byte[] bytes = text.substring(0, Math.min(text.length(), limit + 1)).getBytes(StandardCharsets.UTF_8);
        if (bytes.length <= limit) {
            return text;
        }
        int end = limit - MORE.length();
        while ((bytes[end] & 0xC0) == 0x80) {
            end--;
        }
        return new String(bytes, 0, end, StandardCharsets.UTF_8) + MORE;
    }
}
