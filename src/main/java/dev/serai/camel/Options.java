package dev.serai.camel;

import dev.serai.resource.Text;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.jspecify.annotations.Nullable;

/**
 * The options of one endpoint. One that holds {@code ${...}} is a Simple expression, compiled once, so what it yields
 * is never evaluated again. Bad options are an {@link IllegalArgumentException} that says what to write.
 */
public final class Options {
    // The YAML DSL joins parameters without escaping them, so an ampersand separates only before "name=".
    private static final Pattern SEPARATOR = Pattern.compile("&(?=[\\w-]+=)");
    private static final Pattern RAW = Pattern.compile("(?s)^RAW\\((.*)\\)$");

    private final Operation operation;
    private final Map<Option, String> given = new EnumMap<>(Option.class);
    private final Map<Option, Expression> expressions = new EnumMap<>(Option.class);

    Options(String uri, CamelContext context) {
        String[] parts =
                uri.substring(uri.indexOf(':') + 1).replaceFirst("^//", "").split("\\?", 2);
        this.operation = oneOf(List.of(Operation.values()), parts[0], "there is no endpoint cluster:" + parts[0]);
        for (String pair : parts.length == 1 || parts[1].isEmpty() ? new String[0] : SEPARATOR.split(parts[1], -1)) {
            String[] sides = pair.split("=", 2);
            Option option = oneOf(operation.options(), sides[0], this + " has no option " + Text.quote(sides[0]));
            String value = sides.length == 1 ? "" : unwrapped(sides[1]).strip();
            given.put(option, value);
            if (value.contains("${")) {
                Expression expression = context.resolveLanguage("simple").createExpression(value);
                expression.init(context);
                expressions.put(option, expression);
            }
        }
    }

    // The YAML DSL escapes a percent sign inside RAW(), and nowhere else.
    private static String unwrapped(String value) {
        Matcher raw = RAW.matcher(value);
        return raw.matches() ? raw.group(1).replace("%25", "%") : value;
    }

    private static <T> T oneOf(List<T> known, String text, String complaint) {
        return known.stream()
                .filter(each -> each.toString().equals(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        complaint + (known.isEmpty() ? "; it takes none" : "; choose among " + known)));
    }

    public Operation operation() {
        return operation;
    }

    boolean has(Option option) {
        return given.containsKey(option);
    }

    boolean varies(Option option) {
        return expressions.containsKey(option);
    }

    /** The value of an option that must be known before any message is. */
    public String constant(Option option) {
        if (varies(option)) {
            throw bad(option, "must be a constant, not an expression");
        }
        return given.getOrDefault(option, option.fallback());
    }

    /** Empty if it varies. */
    String ifConstant(Option option) {
        return varies(option) ? "" : constant(option);
    }

    String text(Option option, Exchange exchange) {
        Expression expression = expressions.get(option);
        return expression == null
                ? constant(option)
                : Objects.requireNonNullElse(expression.evaluate(exchange, String.class), "");
    }

    /** An expression's result keeps its type. */
    @Nullable
    Object value(Option option, Exchange exchange) {
        Expression expression = expressions.get(option);
        return expression == null ? constant(option) : expression.evaluate(exchange, Object.class);
    }

    public boolean flag(Option option) {
        return oneOf(
                List.of(true, false), constant(option), option + " of " + this + " is " + Text.quote(constant(option)));
    }

    int number(Option option, int least, int most) {
        String text = constant(option);
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least || Integer.parseInt(text) > most) {
            throw bad(option, "must be a number from " + least + " to " + most + ", not " + Text.quote(text));
        }
        return Integer.parseInt(text);
    }

    public List<String> list(Option option) {
        return Arrays.stream(constant(option).split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    void require(Option... needed) {
        for (Option option : needed) {
            if (given.getOrDefault(option, "").isEmpty()) {
                throw new IllegalArgumentException(this + " needs the option " + option);
            }
        }
    }

    void refuse(String because, Option... unwanted) {
        for (Option option : unwanted) {
            if (has(option)) {
                throw bad(option, because);
            }
        }
    }

    IllegalArgumentException bad(Option option, String complaint) {
        return new IllegalArgumentException(option + " of " + this + " " + complaint);
    }

    @Override
    public String toString() {
        return "cluster:" + operation;
    }
}
