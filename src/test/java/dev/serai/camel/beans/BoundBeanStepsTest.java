package dev.serai.camel.beans;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.camel.BeanScope;
import org.apache.camel.Body;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Header;
import org.apache.camel.Processor;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.bean.BeanProcessor;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundBeanStepsTest {
    @ParameterizedTest
    @CsvSource({
        "meddle, true",
        "note, true",
        "fail, true",
        "convert, true",
        "answer, false",
        "either, false",
        "'note(${exchange}, 8)', false"
    })
    void doesWhatCamelsStepDoes(String method, boolean isBound) throws Exception {
        try (CamelContext plain = new DefaultCamelContext();
                CamelContext bound = new DefaultCamelContext()) {
            BoundBeanSteps.install(bound);

            assertThat(outcome(bound, method)).isEqualTo(outcome(plain, method));
            Processor step = PluginHelper.getBeanProcessorFactory(bound)
                    .createBeanProcessor(bound, null, null, null, "steps", method, BeanScope.Singleton);
            assertThat(step.getClass() != BeanProcessor.class).isEqualTo(isBound);
        }
    }

    private static List<Object> outcome(CamelContext context, String method) throws Exception {
        context.getRegistry().bind("steps", new Steps());
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:in")
                        .bean("steps", method)
                        .setHeader("after")
                        .constant(true));
        context.start();
        Exchange exchange = context.createProducerTemplate().send("direct:in", sent -> {
            sent.getMessage().setBody(Map.of("a", 1));
            sent.getMessage().setHeader("who", 7);
        });
        return Arrays.asList(
                exchange.getMessage().getBody(),
                exchange.getMessage().getHeaders(),
                exchange.getException() == null ? null : exchange.getException().getClass());
    }

    public static final class Steps {
        public void meddle(Exchange exchange) {
            exchange.getMessage().setBody("changed");
        }

        public void note(Exchange exchange, @Header("who") String who) {
            exchange.getMessage().setHeader("noted", who);
        }

        public void fail(Exchange exchange) throws IOException {
            throw new IOException();
        }

        public void convert(Exchange exchange, @Body Integer number) {
            exchange.getMessage().setBody(number + 1);
        }

        public int answer(@Body Map<String, Object> body) {
            return body.size();
        }

        public void either(@Body Map<String, Object> body, Exchange exchange) {
            exchange.getMessage().setBody("map");
        }

        public void either(@Body List<Object> body, Exchange exchange) {
            exchange.getMessage().setBody("list");
        }
    }
}
