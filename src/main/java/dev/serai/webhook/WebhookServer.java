package dev.serai.webhook;

import dev.serai.camel.Admissions;
import dev.serai.cluster.tls.CurrentKey;
import dev.serai.cluster.tls.FixedTls;
import dev.serai.resource.CannotRunException;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.KeyCertOptions;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTPS listener for admission reviews. It answers 503 until it is opened. */
public final class WebhookServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookServer.class);

    // Longer than the API server's 90 s, so that it never sends on a connection that we are closing.
    private static final int IDLE_SECONDS = 120;
    private static final Duration DRAIN = Duration.ofSeconds(10);
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127\\.[\\d.]+|::1");

    private final Vertx vertx;
    private final String bind;
    private final Supplier<Identity> identity;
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
            Reviewer.Judge judge,
            Supplier<Identity> identity) {
        this.vertx = vertx;
        this.bind = bind;
        this.intake = new Intake(
                served, new Reviewer(judge), new Drain(!LOOPBACK.matcher(bind).matches()));
        this.identity = identity;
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
                .setPerFrameWebSocketCompressionSupported(false)
                .setPerMessageWebSocketCompressionSupported(false)
                .setHandle100ContinueAutomatically(true)
                .setIdleTimeout(IDLE_SECONDS);
        try {
            return vertx.createHttpServer(options)
                    .exceptionHandler(failure -> LOG.debug("A webhook client failed to connect", failure))
                    .connectionHandler(intake::connected)
                    .requestHandler(intake)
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

    /** Call it once the routes are loaded. */
    public void open() {
        intake.open();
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
