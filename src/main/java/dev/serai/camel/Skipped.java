package dev.serai.camel;

import dev.serai.camel.trace.Trace;
import dev.serai.resource.Json;
import dev.serai.resource.Redaction;
import dev.serai.resource.Text;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.component.http.HttpEndpointConfigurer;
import org.apache.camel.spi.ComponentResolver;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.DefaultProducer;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.util.StringHelper;
import org.apache.camel.util.URISupport;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for every component that could reach outside the process, when Serai is only to show what it would do, so
 * that none so much as connects. {@link ForeignEndpoints} reports the sends, and a consumer receives nothing.
 */
public final class Skipped extends DefaultComponent {
    private static final Set<String> LOCAL =
            Set.of("bean", "class", "dataformat", "direct", "language", "log", "mock", "ref", "seda", "timer");

    /**
     * @param object the locator of what the pass was about; empty if nothing
     * @param body as text, with credentials hidden; JSON for a map or a list
     */
    public record Send(String route, String object, String endpoint, String body) {
        static Send of(Exchange exchange, String uri, @Nullable Trace trace) {
            UnaryOperator<String> safe = trace == null ? Redaction::text : trace::safe;
            Object body = sentBody(exchange, uri);
            return new Send(
                    String.valueOf(exchange.getFromRouteId()),
                    trace == null ? "" : trace.locator(),
                    Text.line(safe.apply(URISupport.sanitizeUri(uri))),
                    safe.apply(
                            body instanceof Map<?, ?> || body instanceof List<?>
                                    ? String.valueOf(Json.of(body))
                                    : body == null
                                            ? ""
                                            : Objects.requireNonNullElse(
                                                    exchange.getMessage().getBody(String.class), "")));
        }
    }

    /** Fails as the real send would, for the packed components that take only bytes. */
    private static @Nullable Object sentBody(Exchange exchange, String uri) {
        Message message = exchange.getMessage();
        if (uri.matches("(?s)https?:.*") && !hasHttpBody(message, uri)) {
            return null;
        }
        Object body = message.getBody();
        if (uri.matches("(?s)(https?|file):.*")
                && (body instanceof Map<?, ?> || body instanceof List<?>)
                && message.getBody(InputStream.class) == null) {
            throw new IllegalArgumentException(StringHelper.before(uri, ":")
                    + " cannot send a map or a list; put a step marshal: {json: {}} before it");
        }
        return body;
    }

    // Unless it is told the method, camel-http makes a GET of a request with a query, and drops the body.
    private static boolean hasHttpBody(Message message, String uri) {
        Map<String, Object> options = Options.parameters(StringHelper.after(uri, "?", ""));
        Object method = options.getOrDefault("httpMethod", message.getHeader(Exchange.HTTP_METHOD));
        if (method != null) {
            return !List.of("GET", "HEAD").contains(method.toString()) || options.containsKey("getWithBody");
        }
        HttpEndpointConfigurer own = new HttpEndpointConfigurer();
        return message.getHeader(Exchange.HTTP_QUERY) == null
                && options.keySet().stream()
                        .allMatch(name -> name.startsWith("httpClient.") || own.getOptionType(name, true) != null);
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
