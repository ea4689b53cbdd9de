package dev.serai.cluster.kubeconfig;

import dev.serai.cluster.tls.FixedTls;
import io.fabric8.kubernetes.client.vertx.VertxHttpClient;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientBuilder;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpVersion;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One client's connections. A connection keeps the certificate that it began with, so a new one needs new ones. */
final class Transport implements AutoCloseable {
    /** For requests under way to end; a watch is then cut, and resumes. */
    private static final Duration GRACE = Duration.ofSeconds(30);

    private static final Duration DIAL = Duration.ofSeconds(5);
    private static final Duration SWEEP = Duration.ofSeconds(10);
    private static final int MOST_SHARED = 64;
    /** Over HTTP/1.1 each watch has a connection. */
    private static final int MOST_UNSHARED = 1024;

    private static final int STREAM_WINDOW = 256 * 1024;
    /** Room for every stream's window, so that a reply which is not being read holds up no other. */
    private static final int CONNECTION_WINDOW = 1 << 28;

    private final Vertx vertx;
    private final @Nullable Handler<HttpConnection> keeper;
    private @Nullable Pool pool;
    private boolean closed;

    private record Pool(
            Destination destination, Optional<Credentials.Certificate> certificate, VertxHttpClient<?> client) {}

    /** @param keeper hears of each connection; with one, HTTP/2 is offered */
    Transport(Vertx vertx, @Nullable Handler<HttpConnection> keeper) {
        this.vertx = vertx;
        this.keeper = keeper;
    }

    synchronized VertxHttpClient<?> client(Session.Ticket ticket) {
        if (closed) {
            throw new IllegalStateException("the client is closed");
        }
        Optional<Credentials.Certificate> certificate = ticket.credentials().certificate();
        Pool old = pool;
        if (old != null && old.destination.equals(ticket.destination()) && old.certificate.equals(certificate)) {
            return old.client;
        }
        pool = new Pool(ticket.destination(), certificate, open(ticket.destination(), certificate));
        if (old != null) {
            vertx.setTimer(GRACE.toMillis(), timer -> old.client.close());
        }
        return pool.client;
    }

    // fabric8 has no setting for HTTP/2 or ciphers, loses some proxy passwords, and shows its options to Vert.x alone.
    @SuppressWarnings("deprecation") // The builder that replaces connectionHandler is not the way that fabric8 takes.
    private VertxHttpClient<?> open(Destination destination, Optional<Credentials.Certificate> certificate) {
        InvocationHandler configuring = (self, method, arguments) -> {
            if (arguments != null && arguments[0] instanceof HttpClientOptions options) {
                configure(options, destination, certificate);
                return vertx.createHttpClient(options).connectionHandler(keeper);
            }
            return method.invoke(vertx, arguments);
        };
        Vertx maker =
                (Vertx) Proxy.newProxyInstance(Vertx.class.getClassLoader(), new Class<?>[] {Vertx.class}, configuring);
        return new VertxHttpClientBuilder<>(new VertxHttpClientFactory(maker), maker).build();
    }

    private void configure(
            HttpClientOptions options, Destination destination, Optional<Credentials.Certificate> certificate) {
        options.setConnectTimeout((int) DIAL.toMillis()).setSslHandshakeTimeout(DIAL.toSeconds());
        // Each member has a client. fabric8's pool has room for 8,192 connections, and is swept once a second.
        options.setMaxPoolSize(MOST_UNSHARED).setPoolCleanerPeriod((int) SWEEP.toMillis());
        destination
                .proxy()
                .ifPresent(proxy -> options.setProxyOptions(proxy.options().setConnectTimeout(DIAL)));
        // In the clear HTTP/2 takes an Upgrade header, which a proxy such as kubectl's would pass on as a tunnel.
        if (!destination.server().secure()) {
            return;
        }
        options.setSsl(true)
                .setEnabledSecureTransportProtocols(Set.of("TLSv1.2", "TLSv1.3"))
                .setSslEngineOptions(FixedTls.client(ClientTls.context(destination, certificate), keeper != null));
        if (keeper != null) {
            options.setProtocolVersion(HttpVersion.HTTP_2)
                    .setUseAlpn(true)
                    .setHttp2MaxPoolSize(MOST_SHARED)
                    .setHttp2ConnectionWindowSize(CONNECTION_WINDOW)
                    .getInitialSettings()
                    .setInitialWindowSize(STREAM_WINDOW);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (pool != null) {
            pool.client.close();
        }
    }
}
