package dev.serai.camel;

import dev.serai.resource.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.support.ExpressionAdapter;
import org.apache.camel.support.ExpressionToPredicateAdapter;
import org.apache.camel.support.LanguageSupport;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/**
 * The language {@code manifest}: YAML whose keys and values may be Simple expressions. The YAML is parsed once, before
 * any message, so text from an object can neither add structure nor be evaluated. A value that is one expression keeps
 * its type.
 */
public final class ManifestLanguage extends LanguageSupport {
    private interface Part extends Function<Exchange, @Nullable Object> {}

    @Override
    public Expression createExpression(String template) {
        Part root = compile(parse(template));
        return new ExpressionAdapter() {
            @Override
            public @Nullable Object evaluate(Exchange exchange) {
                return root.apply(exchange);
            }

            @Override
            public String toString() {
                return "manifest";
            }
        };
    }

    @Override
    public Predicate createPredicate(String template) {
        return ExpressionToPredicateAdapter.toPredicate(createExpression(template));
    }

    private static @Nullable Object parse(String template) {
        try {
            return new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(template);
        } catch (MarkedYamlEngineException e) {
            String line = e.getProblemMark()
                    .map(mark -> " on its line " + (mark.getLine() + 1))
                    .orElse("");
            throw new IllegalArgumentException("the manifest is not valid YAML" + line + ": " + e.getProblem()
                    + "; inside { } or [ ], put quotes round an expression");
        }
    }

    private Part compile(@Nullable Object node) {
        if (node instanceof Map<?, ?> map) {
            Map<Part, Part> members = new LinkedHashMap<>();
            map.forEach((key, value) -> members.put(compile(key), compile(value)));
            return exchange -> {
                Map<String, @Nullable Object> object = new LinkedHashMap<>();
                members.forEach((key, value) -> object.put(String.valueOf(key.apply(exchange)), value.apply(exchange)));
                return object;
            };
        }
        if (node instanceof List<?> list) {
            List<Part> items = list.stream().map(this::compile).toList();
            return exchange -> {
                List<@Nullable Object> values = new ArrayList<>();
                items.forEach(item -> values.add(item.apply(exchange)));
                return values;
            };
        }
        if (node instanceof String text && text.contains("${")) {
            Expression expression = getCamelContext().resolveLanguage("simple").createExpression(text);
            expression.init(getCamelContext());
            return exchange ->
                    Json.of(expression.evaluate(exchange, Object.class)).copy();
        }
        Object constant = node instanceof Double number ? BigDecimal.valueOf(number) : node;
        return exchange -> constant;
    }
}
