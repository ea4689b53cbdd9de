package dev.serai.camel;

import dev.serai.camel.trace.Trace;
import dev.serai.resource.Json;
import dev.serai.resource.Redaction;
import dev.serai.resource.Text;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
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
import org.jspecify.annotations.Nullable;

/**
 * Stands in for every component that could reach outside the process, when Serai is only to show what it would do, so
 * that none so much as connects. {@link ForeignEndpoints} reports the sends, and a consumer receives nothing.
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

    /**
     * @param object the locator of what the pass was about; empty if nothing
     * @param body as text, with credentials hidden; JSON for a map or a list
     */
    public record Send(String route, String object, String endpoint, String body) {
        static Send of(Exchange exchange, String uri, @Nullable Trace trace) {
            UnaryOperator<String> safe = trace == null ? Redaction::text : trace::safe;
            Object body = exchange.getMessage().getBody();
            return new Send(
                    String.valueOf(exchange.getFromRouteId()),
                    trace == null ? "" : trace.locator(),
                    Text.line(safe.apply(URISupport.sanitizeUri(uri))),
                    safe.apply(
                            body instanceof Map<?, ?> || body instanceof List<?>
                                    ? String.valueOf(Json.of(body))
                                    : Objects.requireNonNullElse(
                                            exchange.getMessage().getBody(String.class), "")));
        }
    }

    private Skipped() {
        // Camel would wire this by the configurer of the component that it stands in for.
        setAutowiredEnabled(false);
    }

    static boolean isLocal(String scheme) {
        return LOCAL.contains(scheme);
    }

    static void install(CamelContext context) {
        ComponentResolver real = PluginHelper.getComponentResolver(context);
        ComponentResolver standIns = (name, camel) -> {
            Component component = real.resolveComponent(name, camel);
            return component == null || isLocal(name) ? component : new Skipped();
        };
        context.getCamelContextExtension().addContextPlugin(ComponentResolver.class, standIns);
    }

    @Override
    public Endpoint createEndpoint(String uri, Map<String, Object> properties) {
        return createEndpoint(uri, "", Map.of());
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        return new DefaultEndpoint(uri, this) {
            @Override
            public Producer createProducer() {
                return new DefaultProducer(this) {
                    @Override
                    public void process(Exchange exchange) {}
                };
            }

            @Override
            public org.apache.camel.Consumer createConsumer(Processor processor) {
                return new DefaultConsumer(this, processor);
            }
        };
    }
}
