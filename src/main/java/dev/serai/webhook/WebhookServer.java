package dev.serai.webhook;

import dev.serai.camel.Admissions;
import dev.serai.cluster.tls.CurrentKey;
import dev.serai.cluster.tls.FixedTls;
import dev.serai.resource.CannotRunException;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpRouter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTPS listener for admission reviews. It answers 503 until the Camel context has started. */
public final class WebhookServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookServer.class);

    // Longer than the API server's 90 s, so that it never sends on a connection that we are closing.
    private static final int IDLE_SECONDS = 120;
    private static final Duration DRAIN = Duration.ofSeconds(10);
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127\\.[\\d.]+|::1");

    private final Vertx vertx;
    private final String bind;
    private final ReviewRoute.Judge judge;
    private final Supplier<Identity> identity;
    private final Router router;
    private final Intake intake;
    private final HttpServer server;

    /**
     * Starts to listen.
     *
     * @param port 0 for any free one
     * @param identity asked at each TLS handshake, on the event loop
     */
    public WebhookServer(Vertx vertx, String bind, int port, Admissions admissions, Supplier<Identity> identity) {
        this(vertx, bind, port, admissions::knows, admissions::admit, identity);
    }

    WebhookServer(
            Vertx vertx,
            String bind,
            int port,
            Predicate<String> served,
            ReviewRoute.Judge judge,
            Supplier<Identity> identity) {
        this.vertx = vertx;
        this.bind = bind;
        this.intake = new Intake(served, new Drain(!LOOPBACK.matcher(bind).matches()));
        this.judge = judge;
        this.identity = identity;
        this.router = Router.router(vertx);
        router.route()
                .last()
                .handler(call -> HttpAnswer.refusal(503, "Serai is starting or stopping; try again.")
                        .send(call.response()));
        for (int status : new int[] {400, 404, 500}) {
            router.errorHandler(
                    status,
                    call -> HttpAnswer.refusal(status, "The request's address cannot be served.")
                            .send(call.response()));
        }
        this.server = listen(port);
    }

    private HttpServer listen(int port) {
        CurrentKey key = new CurrentKey(identity);
        HttpServerOptions options = new HttpServerOptions()
                .setSsl(true)
                .setEnabledSecureTransportProtocols(Set.of("TLSv1.2", "TLSv1.3"))
                .setKeyCertOptions(KeyCertOptions.wrap(key))
                .setSslEngineOptions(FixedTls.server(key))
                .setHttp2ClearTextEnabled(false)
                .setHandle100ContinueAutomatically(true)
                .setIdleTimeout(IDLE_SECONDS);
        try {
            return vertx.createHttpServer(options)
                    .exceptionHandler(failure -> LOG.debug("A webhook client failed to connect", failure))
                    .connectionHandler(intake::connected)
                    .requestHandler(request -> {
                        // Camel would take the body for a form if the client said so, as curl does by default.
                        request.headers().set(HttpHeaders.CONTENT_TYPE, HttpAnswer.JSON);
                        router.handle(request);
                    })
                    .listen(port, bind)
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        } catch (CompletionException e) {
            throw new CannotRunException(
                    "Cannot serve the webhook on " + bind + ":" + port + " ("
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage()
                            + "); choose another --webhook-port or --bind.",
                    e);
        }
    }

    /** Adds the route {@code webhook}. Call it before the context starts. */
    public void install(CamelContext context) {
        String name = VertxPlatformHttpRouter.PLATFORM_HTTP_ROUTER_NAME_ZERO;
        context.getRegistry().bind(name, new VertxPlatformHttpRouter(null, vertx, router, name) {
            @Override
            public Handler<RoutingContext> bodyHandler() {
                return intake;
            }
        });
        try {
            context.addRoutes(new ReviewRoute(intake, judge));
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
    }

    public int port() {
        return server.actualPort();
    }

    /** Goes on answering until the callers have left: see {@link Drain}. Call it before the Camel context stops. */
    @Override
    public void close() {
        intake.drain(DRAIN);
        server.close().toCompletionStage().toCompletableFuture().join();
    }
}
