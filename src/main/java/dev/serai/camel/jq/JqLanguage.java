package dev.serai.camel.jq;

import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.support.ExpressionAdapter;
import org.apache.camel.support.SingleInputTypedLanguageSupport;
import org.apache.camel.support.builder.ExpressionBuilder;
import org.jspecify.annotations.Nullable;

/** The language {@code jq}. A program is compiled when its route loads, and what it yields is only ever data. */
public final class JqLanguage extends SingleInputTypedLanguageSupport {
    @Override
    public Expression createExpression(Expression source, String text, Object @Nullable [] properties) {
        JqProgram program = new JqProgram(text);
        source.init(getCamelContext());
        return new ExpressionAdapter() {
            @Override
            public @Nullable Object evaluate(Exchange exchange) {
                List<@Nullable Object> results = program.run(source.evaluate(exchange, Object.class), exchange);
                return results.size() > 1 ? results : results.isEmpty() ? null : results.get(0);
            }

            @Override
            public String toString() {
                return "jq";
            }
        };
    }

    @Override
    public Predicate createPredicate(String text) {
        return createPredicate(text, null);
    }

    /** By jq's rules, not Camel's: an empty list and the string {@code "false"} are true. */
    @Override
    public Predicate createPredicate(String text, Object @Nullable [] properties) {
        JqProgram program = new JqProgram(text);
        Expression source = ExpressionBuilder.singleInputExpression(property(String.class, properties, 1, null));
        source.init(getCamelContext());
        return exchange -> {
            List<@Nullable Object> results = program.run(source.evaluate(exchange, Object.class), exchange);
            if (results.size() > 1) {
                throw new IllegalArgumentException(
                        "a jq condition must yield one result, but yielded " + results.size() + "; use any or all");
            }
            return !results.isEmpty() && results.get(0) != null && !Boolean.FALSE.equals(results.get(0));
        };
    }
}
