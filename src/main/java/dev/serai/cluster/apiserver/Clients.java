package dev.serai.cluster.apiserver;

import dev.serai.cluster.CannotRunException;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import io.vertx.core.Vertx;
import org.jspecify.annotations.Nullable;

/** Makes every client of one API server, so that all of them take the same way there and ask as the same user. */
final class Clients implements AutoCloseable {
    private final Config config;
    private final String address;
    private final VertxHttpClientFactory factory;
    private @Nullable KubernetesClient kubernetes;

    Clients(Config config, Vertx vertx) {
        // fabric8 would repeat a failed request for 20 s, even a POST; the queue backs off instead.
        config.setRequestRetryBackoffLimit(0);
        config.setRequestTimeout((int) Connection.WRITE_PATIENCE.toMillis());
        config.setConnectionTimeout((int) Connection.WRITE_PATIENCE.toMillis());
        config.setUserAgent(Connection.MANAGER);
        this.config = config;
        this.address = config.getMasterUrl().replaceFirst("/$", "");
        this.factory = new VertxHttpClientFactory(ChaChaFirst.on(vertx));
    }

    /** The server's URL, without a final slash. */
    String address() {
        return address;
    }

    /** A new client with connections of its own, which the caller closes. It adds the credentials to each request. */
    HttpClient http() {
        try {
            return factory.newBuilder(config).build();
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
                    .withHttpClientFactory(factory)
                    .build();
        }
        return kubernetes;
    }

    @Override
    public synchronized void close() {
        if (kubernetes != null) {
            kubernetes.close();
        }
    }
}
