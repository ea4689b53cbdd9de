package dev.serai.camel.beans;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.camel.Body;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Header;
import org.apache.camel.Variable;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundBeanLanguageTest {
    private static final List<String> KEYS = List.of("a", "b", "0", "last", "serai.dev/x", "x-y", "'a'", "size");

    @Test
    void givesWhatCamelGivesAndFailsWhereItFails() throws Exception {
        try (CamelContext plain = new DefaultCamelContext();
                CamelContext bound = new DefaultCamelContext()) {
            BoundBeanLanguage.install(bound);
            plain.start();
            bound.start();
            assertThat(bound.resolveLanguage("bean")).isInstanceOf(BoundBeanLanguage.class);
            Random random = new Random(1);
            Set<String> outcomes = new HashSet<>();
            for (int i = 0; i < 3000; i++) {
                Object value = map(random, 3);
                StringBuilder path = new StringBuilder(random.nextBoolean() ? "${body" : "${variable.v");
                for (int step = random.nextInt(4); step >= 0; step--) {
                    path.append(random.nextBoolean() ? "?[" : "[")
                            .append(KEYS.get(random.nextInt(KEYS.size())))
                            .append(']');
                }
                String expression = path + (random.nextInt(10) == 0 ? ".size}" : "}");

                Object expected = outcome(plain, expression, value);

                assertThat(outcome(bound, expression, value))
                        .as("%s on %s", expression, value)
                        .isEqualTo(expected);
                outcomes.add(expected == null ? "null" : expected instanceof Class ? "failure" : "value");
            }
            assertThat(outcomes).hasSize(3);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "size, true",
        "greet, true",
        "fail, true",
        "convert, true",
        "meddle, false",
        "either, false",
        "later, false"
    })
    void callsAMethodAsCamelDoes(String method, boolean isBound) throws Exception {
        try (CamelContext plain = new DefaultCamelContext();
                CamelContext bound = new DefaultCamelContext()) {
            BoundBeanLanguage.install(bound);

            List<Object> expected = call(plain, method);

            assertThat(call(bound, method)).isEqualTo(expected);
            assertThat(bound.resolveLanguage("bean").createExpression("calls." + method) instanceof BoundMethod)
                    .isEqualTo(isBound);
        }
    }

    private static List<Object> call(CamelContext context, String method) {
        context.getRegistry().bind("calls", new Calls());
        context.start();
        Exchange exchange = new DefaultExchange(context);
        exchange.getMessage().setBody(Map.of("a", 1));
        exchange.getMessage().setHeader("who", 7);
        Object result = context.resolveLanguage("bean")
                .createExpression("calls." + method)
                .evaluate(exchange, Object.class);
        return Arrays.asList(
                result,
                exchange.getMessage().getBody(),
                exchange.getMessage().getHeaders(),
                exchange.getException() == null ? null : exchange.getException().getClass());
    }

    public static final class Calls {
        public int size(@Body Map<String, Object> body) {
            return body.size();
        }

        public String greet(@Header("who") String who, @Variable("absent") String absent) {
            return who + absent;
        }

        public boolean fail(@Body Object body) {
            throw new IllegalStateException();
        }

        public int convert(@Body Integer number) {
            return number;
        }

        public boolean meddle(Exchange exchange) {
            exchange.getIn().setBody("changed");
            return true;
        }

        public String either(@Body Map<String, Object> body) {
            return "map";
        }

        public String either(@Body List<Object> body) {
            return "list";
        }

        public Callable<String> later(@Body Object body) {
            return () -> "called";
        }
    }

    private static Object outcome(CamelContext context, String text, Object value) {
        Exchange exchange = new DefaultExchange(context);
        exchange.getMessage().setBody(value);
        exchange.setVariable("v", value);
        try {
            Expression expression = context.resolveLanguage("simple").createExpression(text);
            expression.init(context);
            return expression.evaluate(exchange, Object.class);
        } catch (RuntimeException e) {
            return e.getClass();
        }
    }

    private static Object map(Random random, int depth) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (String key : KEYS) {
            switch (random.nextInt(depth == 0 ? 3 : 7)) {
                case 0 -> {}
                case 1 -> map.put(key, "${body}");
                case 2 -> map.put(key, List.of(1, Map.of("a", 2)));
                default -> map.put(key, map(random, depth - 1));
            }
        }
        return map;
    }
}
