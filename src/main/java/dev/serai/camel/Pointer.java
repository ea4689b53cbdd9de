package dev.serai.camel;

import dev.serai.resource.Patch;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.support.builder.ExpressionBuilder;

/**
 * A JSON pointer that may hold Simple expressions. It is cut into keys before any is evaluated, so what one yields stays
 * in its key, slashes and all. An expression that is the whole pointer yields a pointer, or a list of keys.
 */
final class Pointer {
    private final String text;
    private final List<Expression> parts = new ArrayList<>();

    Pointer(String text, CamelContext context) {
        this.text = text;
        List<String> keys = split(text);
        if (isWhole() && keys.size() > 1) {
            throw new IllegalArgumentException(Text.quote(text) + " must start with a slash, or be one expression");
        }
        if (!isWhole()) {
            Patch.keys(text);
        }
        for (String key : keys.subList(isWhole() ? 0 : 1, keys.size())) {
            Expression part = key.contains("${")
                    ? context.resolveLanguage("simple").createExpression(key)
                    : ExpressionBuilder.constantExpression(key);
            part.init(context);
            parts.add(part);
        }
    }

    private boolean isWhole() {
        return text.startsWith("${");
    }

    /** At the slashes outside expressions, where it also undoes the escapes. */
    private static List<String> split(String text) {
        List<String> keys = new ArrayList<>();
        StringBuilder key = new StringBuilder();
        int depth = 0;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            depth += text.startsWith("${", i) ? 1 : next == '}' && depth > 0 ? -1 : 0;
            if (depth == 0 && next == '/') {
                keys.add(key.toString());
                key.setLength(0);
            } else if (depth == 0 && (text.startsWith("~0", i) || text.startsWith("~1", i))) {
                key.append(text.charAt(++i) == '0' ? '~' : '/');
            } else {
                key.append(next);
            }
        }
        keys.add(key.toString());
        return keys;
    }

    List<String> keys(Exchange exchange) {
        List<String> keys;
        if (isWhole()) {
            Object whole = parts.get(0).evaluate(exchange, Object.class);
            keys = whole instanceof List<?> listed
                    ? listed.stream().map(key -> Objects.toString(key, "")).toList()
                    : Patch.keys(Objects.toString(whole, ""));
        } else {
            keys = parts.stream()
                    .map(part -> Objects.toString(part.evaluate(exchange, Object.class), ""))
                    .toList();
        }
        if (keys.isEmpty() || keys.contains("")) {
            throw new IllegalArgumentException("a key of the path " + text + " came to nothing");
        }
        return keys;
    }
}
