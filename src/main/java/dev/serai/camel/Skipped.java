package dev.serai.camel;

import dev.serai.camel.trace.Trace;
import dev.serai.resource.Json;
import dev.serai.resource.Redaction;
import dev.serai.resource.Text;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.ComponentResolver;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.DefaultProducer;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.util.URISupport;

/**
 * Stands in for every component that could reach outside the process, when Serai is only to show what it would do. A
 * send is reported and skipped, and a consumer receives nothing.
 */
public final class Skipped extends DefaultComponent {
    private static final Set<String> LOCAL = Set.of(
            "bean",
            "class",
            "dataformat",
            "direct",
            "language",
            "log",
            "mock",
            "platform-http",
            "ref",
            "seda",
            "timer");

    private final Consumer<Send> report;

    /**
     * @param object the locator of what the pass was about; empty if nothing
     * @param body as text, with credentials hidden; JSON for a map or a list
     */
    public record Send(String route, String object, String endpoint, String body) {}

    private Skipped(Consumer<Send> report) {
        this.report = report;
        // Camel would wire this by the configurer of the component that it stands in for.
        setAutowiredEnabled(false);
    }

    public static void install(CamelContext context, Consumer<Send> report) {
        ComponentResolver real = PluginHelper.getComponentResolver(context);
        ComponentResolver standIns = (name, camel) -> {
            Component component = real.resolveComponent(name, camel);
            return component == null || LOCAL.contains(name) ? component : new Skipped(report);
        };
        context.getCamelContextExtension().addContextPlugin(ComponentResolver.class, standIns);
    }

    @Override
    public Endpoint createEndpoint(String uri, Map<String, Object> properties) {
        return createEndpoint(uri, "", Map.of());
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        String shown = Text.line(Redaction.text(URISupport.sanitizeUri(uri)));
        return new DefaultEndpoint(uri, this) {
            @Override
            public Producer createProducer() {
                return new DefaultProducer(this) {
                    @Override
                    public void process(Exchange exchange) {
                        skip(exchange, shown);
                    }
                };
            }

            @Override
            public org.apache.camel.Consumer createConsumer(Processor processor) {
                return new DefaultConsumer(this, processor);
            }
        };
    }

    private void skip(Exchange exchange, String endpoint) {
        Trace trace = Trace.of(exchange);
        if (trace != null) {
            trace.skipped(endpoint);
        }
        report.accept(new Send(
                String.valueOf(exchange.getFromRouteId()),
                trace == null ? "" : trace.locator(),
                trace == null ? endpoint : trace.safe(endpoint),
                trace == null ? body(exchange) : trace.safe(body(exchange))));
    }

    private static String body(Exchange exchange) {
        Object body = exchange.getMessage().getBody();
        return body instanceof Map<?, ?> || body instanceof List<?>
                ? String.valueOf(Json.of(body))
                : Objects.requireNonNullElse(exchange.getMessage().getBody(String.class), "");
    }
}
