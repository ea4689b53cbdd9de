package dev.serai.cluster.apiserver;

import dev.serai.cluster.kubeconfig.SessionConfig;
import dev.serai.resource.CannotRunException;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import io.vertx.core.Vertx;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes every client of one API server, so that all of them take the same way there and ask as the same user. */
final class Clients implements AutoCloseable {
    private final Config config;
    private final String address;
    private final Vertx vertx;
    private @Nullable KubernetesClient kubernetes;

    Clients(Config config, Vertx vertx) {
        // fabric8 would repeat a failed request for 20 s, even a POST; the queue backs off instead.
        config.setRequestRetryBackoffLimit(0);
        config.setRequestTimeout((int) Connection.WRITE_PATIENCE.toMillis());
        config.setConnectionTimeout((int) Connection.WRITE_PATIENCE.toMillis());
        config.setUserAgent(Connection.MANAGER);
        this.config = config;
        this.address = config.getMasterUrl().replaceFirst("/$", "");
        this.vertx = vertx;
    }

    /** The server's URL, without a final slash. */
    String address() {
        return address;
    }

    /**
     * A new client with connections of its own, which the caller closes. It adds the credentials to each request.
     *
     * @param hook sees the options of each Vert.x client that is made for it
     */
    HttpClient http(UnaryOperator<Vertx> hook) {
        try {
            return factory(hook.apply(vertx)).newBuilder(config).build();
        } catch (RuntimeException e) {
            throw new CannotRunException(
                    "Cannot load the credentials for " + address + " (" + Connection.rootCause(e)
                            + "); check the kubeconfig.",
                    e);
        }
    }

    /** For camel-kubernetes. It is slow to build, so that waits until a route uses it. */
    synchronized KubernetesClient kubernetes() {
        if (kubernetes == null) {
            kubernetes = new KubernetesClientBuilder()
                    .withConfig(config)
                    .withHttpClientFactory(factory(vertx))
                    .build();
        }
        return kubernetes;
    }

    // A configuration that a program made or edited itself means what it means to fabric8.
    private HttpClient.Factory factory(Vertx maker) {
        Vertx tuned = ChaChaFirst.on(maker);
        return config instanceof SessionConfig resolved && !resolved.edited()
                ? resolved.clients(tuned)
                : new VertxHttpClientFactory(tuned);
    }

    @Override
    public synchronized void close() {
        if (kubernetes != null) {
            kubernetes.close();
        }
    }
}
