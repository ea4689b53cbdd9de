package dev.serai.resource;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps Secret data and credentials out of traces, logs and Events. */
public final class Redaction {
    public static final String HIDDEN = "(hidden)";

    private static final int LONGEST_TEXT = 4096;
    private static final List<String> CREDENTIAL_ENDINGS = List.of(
            "authorization token password passwd secret cookie apikey api-key api_key privatekey private-key private_key"
                    .split(" "));
    private static final Pattern CREDENTIAL_TEXT = Pattern.compile("(?i)(\\b(?:bearer|basic) +(?=[\\w.~+/=-]{12})"
            + "|[?&][\\w-]{0,32}(?:token|password|secret|key)=)[^\\s&\"']+|(://)[^/\\s:@]+:[^/\\s@]+(?=@)");
    /** A route's match in words, such as {@code header x-api-key=value}. Its value is quoted, or ends at a comma and a space. */
    private static final Pattern CREDENTIAL_MATCH = Pattern.compile("(?is)(\\b(?:header|query) [^\\s=]{0,256}?(?:"
            + String.join("|", CREDENTIAL_ENDINGS) + ")[=~])(?:\"(?:[^\"\\\\]++|\\\\.)*+\"?|.*?(?=, |$))");

    private Redaction() {}

    /** A copy in plain JSON types that is safe to show. Values of other types become their text. */
    public static @Nullable Object of(@Nullable Object value) {
        return of(value, Redaction::text);
    }

    /** @param hide what to make of each text */
    public static @Nullable Object of(@Nullable Object value, UnaryOperator<String> hide) {
        return of(value, hide, LONGEST_TEXT);
    }

    /** @param longest a text of more characters becomes its length and its hash */
    public static @Nullable Object of(@Nullable Object value, UnaryOperator<String> hide, int longest) {
        if (value instanceof Map<?, ?> map) {
            return of(map, "Secret".equals(map.get("kind")) && map.containsKey("metadata"), hide, longest);
        }
        if (value instanceof Collection<?> items) {
            List<@Nullable Object> shown = new ArrayList<>();
            items.forEach(item -> shown.add(of(item, hide, longest)));
            return shown;
        }
        if (value == null || value instanceof Number || value instanceof Boolean) {
            return value;
        }
        String text = value.toString();
        // Nobody reads a megabyte in a trace, and searching it would take longer than the pass.
        return text.length() > longest
                ? "(" + text.length() + " characters, hash " + Integer.toHexString(text.hashCode()) + ")"
                : hide.apply(text);
    }

    /** As {@link #of}, for the value that stands under that name. */
    public static @Nullable Object member(String name, @Nullable Object value, UnaryOperator<String> hide) {
        return member(name, value, hide, LONGEST_TEXT);
    }

    private static @Nullable Object member(
            String name, @Nullable Object value, UnaryOperator<String> hide, int longest) {
        return value instanceof String && namesCredential(name) ? HIDDEN : of(value, hide, longest);
    }

    /** Hides bearer tokens, and the credentials of URLs and of a route's matches. */
    public static String text(String text) {
        // Matches come first, while the quotes round their values are whole.
        String shown = text.contains("header ") || text.contains("query ")
                ? CREDENTIAL_MATCH.matcher(text).replaceAll("$1" + HIDDEN)
                : text;
        // Each form of the pattern has one of these, and most texts have none.
        String lower = shown.toLowerCase(Locale.ROOT);
        return lower.contains("=") || lower.contains("@") || lower.contains("bearer ") || lower.contains("basic ")
                ? CREDENTIAL_TEXT.matcher(shown).replaceAll("$1$2" + HIDDEN)
                : shown;
    }

    private static boolean namesCredential(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (String ending : CREDENTIAL_ENDINGS) {
            if (lower.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    private static Map<String, Object> of(Map<?, ?> map, boolean secret, UnaryOperator<String> hide, int longest) {
        Map<String, Object> shown = new LinkedHashMap<>();
        map.forEach((key, member) -> {
            String name = String.valueOf(key);
            // A Secret's annotations count too: kubectl keeps a copy of the data there.
            if (secret && member instanceof Map<?, ?> inner) {
                shown.put(
                        name,
                        name.equals("metadata")
                                ? of(inner, true, hide, longest)
                                : name.equals("labels") ? of(inner, hide, longest) : keys(inner));
            } else {
                shown.put(name, member(name, member, hide, longest));
            }
        });
        return shown;
    }

    private static Map<String, Object> keys(Map<?, ?> map) {
        Map<String, Object> shown = new LinkedHashMap<>();
        map.keySet().forEach(key -> shown.put(String.valueOf(key), HIDDEN));
        return shown;
    }
}
