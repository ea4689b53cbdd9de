package dev.serai.camel;

import dev.serai.camel.pass.IgnoredFields;
import dev.serai.resource.Text;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.util.URISupport;
import org.jspecify.annotations.Nullable;

/**
 * The options of one endpoint. One that holds {@code ${...}} is a Simple expression, compiled once, so what it yields
 * is never evaluated again. Bad options are an {@link IllegalArgumentException} that says what to write.
 */
public final class Options {
    // The YAML DSL joins parameters without escaping them, so an ampersand separates only before "name=".
    private static final Pattern AMPERSAND_IN_TEXT = Pattern.compile("&(?![\\w-]+=)");
    private static final String MASKED_AMPERSAND = "\uFFFF";

    private final Operation operation;
    private final Map<Option, String> given = new EnumMap<>(Option.class);
    private final Map<Option, Expression> expressions = new EnumMap<>(Option.class);

    /** @param bound the value that Camel has bound to an option; null if the route gives none */
    Options(Operation operation, Function<Option, @Nullable Object> bound, CamelContext context) {
        this.operation = operation;
        for (Option option : operation.options()) {
            Object value = bound.apply(option);
            if (value != null) {
                given.put(option, value.toString());
            }
        }
        given.forEach((option, text) -> {
            if (text.contains("${")) {
                Expression expression = context.resolveLanguage("simple").createExpression(text);
                expression.init(context);
                expressions.put(option, expression);
            }
        });
    }

    /** Camel's reading of a query, {@code RAW()} included. Of an option that is given twice, the last counts. */
    public static Map<String, Object> parameters(String query) {
        Map<String, Object> parameters = new LinkedHashMap<>();
        try {
            parameters.putAll(
                    URISupport.parseQuery(AMPERSAND_IN_TEXT.matcher(query).replaceAll(MASKED_AMPERSAND), true));
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e.getReason(), e);
        }
        URISupport.resolveRawParameterValues(parameters);
        parameters.replaceAll((name, value) -> (value instanceof List<?> all ? all.get(all.size() - 1) : value)
                .toString()
                .replace(MASKED_AMPERSAND, "&")
                .strip());
        return parameters;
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

    /** As the route has it, expressions and all. */
    String written(Option option) {
        return given.getOrDefault(option, "");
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
        return Boolean.parseBoolean(constant(option));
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

    IgnoredFields ignored() {
        List<String> entries = list(Option.IGNORE);
        try {
            return entries.isEmpty() ? IgnoredFields.NONE : IgnoredFields.parse(entries);
        } catch (IllegalArgumentException e) {
            throw bad(Option.IGNORE, String.valueOf(e.getMessage()));
        }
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
