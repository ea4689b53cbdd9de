package dev.serai.cluster.kubeconfig;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.vertx.VertxHttpClient;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientBuilder;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpClientOptions;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One client's connections. A connection keeps the certificate that it began with, so a new one needs new ones. */
final class Transport implements AutoCloseable {
    /** For requests under way to end; a watch is then cut, and resumes. */
    private static final Duration GRACE = Duration.ofSeconds(30);

    private final Vertx vertx;
    private final Config config;
    private @Nullable Pool pool;
    private boolean closed;

    private record Pool(
            Destination destination, Optional<Credentials.Certificate> certificate, VertxHttpClient<?> client) {}

    Transport(Vertx vertx, Config config) {
        this.vertx = vertx;
        this.config = config;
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

    private VertxHttpClient<?> open(Destination destination, Optional<Credentials.Certificate> certificate) {
        Vertx way = destination.proxy().map(this::through).orElse(vertx);
        VertxHttpClientBuilder<VertxHttpClientFactory> builder =
                new VertxHttpClientBuilder<>(new VertxHttpClientFactory(way), way) {
                    {
                        sslContext = ClientTls.context(destination, certificate);
                    }
                };
        return builder.connectTimeout(config.getConnectionTimeout(), TimeUnit.MILLISECONDS)
                .tlsVersions(config.getTlsVersions())
                .build();
    }

    // fabric8's own proxy settings lose a password that is empty or has a colon, and it shows Vert.x's to no one else.
    private Vertx through(ProxyServer proxy) {
        InvocationHandler adding = (self, method, arguments) -> {
            if (arguments != null && arguments[0] instanceof HttpClientOptions options) {
                options.setProxyOptions(
                        proxy.options().setConnectTimeout(Duration.ofMillis(config.getConnectionTimeout())));
            }
            return method.invoke(vertx, arguments);
        };
        return (Vertx) Proxy.newProxyInstance(Vertx.class.getClassLoader(), new Class<?>[] {Vertx.class}, adding);
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (pool != null) {
            pool.client.close();
        }
    }
}
