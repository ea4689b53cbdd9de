package dev.serai.resource;

import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;

/** Users' text, made fit for a message, a log line or a terminal. */
public final class Text {
    private static final String MORE = "...";

    private Text() {}

    /** In double quotes, with JSON's escapes. */
    public static String quote(String text) {
        return JsonText.write(text);
    }

    /** Escapes control characters, so that the text can neither forge a line nor steer a terminal. */
    public static String line(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isISOControl(text.charAt(i))) {
                return text.chars().mapToObj(Text::escaped).collect(Collectors.joining());
            }
        }
        return text;
    }

    private static String escaped(int c) {
        if (c == '\n') {
            return "\\n";
        }
        return Character.isISOControl(c) ? String.format("\\u%04x", c) : String.valueOf((char) c);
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
