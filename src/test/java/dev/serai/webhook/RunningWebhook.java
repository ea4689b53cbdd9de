package dev.serai.webhook;

import dev.serai.resource.AdmissionAnswer;
import dev.serai.testing.WebhookClient;
import io.vertx.core.Vertx;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;

/** The server and its route, with the test in the place of the routes that users edit. */
final class RunningWebhook implements AutoCloseable {
    static final ReviewRoute.Judge ALLOW = (path, request, abandoned) -> Optional.of(AdmissionAnswer.UNCHANGED);

    private final Vertx vertx = Vertx.vertx();
    private final CamelContext camel = new DefaultCamelContext();
    private final Supplier<Identity> identity;
    private final WebhookServer server;

    RunningWebhook(ReviewRoute.Judge judge) {
        this(judge, constant(Identity.ephemeral()));
    }

    RunningWebhook(ReviewRoute.Judge judge, Supplier<Identity> identity) {
        this.identity = identity;
        server = new WebhookServer(vertx, "127.0.0.1", 0, path -> !path.equals("/"), judge, identity);
        server.install(camel);
        camel.start();
    }

    static Supplier<Identity> constant(Identity identity) {
        return () -> identity;
    }

    WebhookServer server() {
        return server;
    }

    CamelContext camel() {
        return camel;
    }

    /** Trusts the certificate of this moment. */
    WebhookClient client() {
        return new WebhookClient(server.port(), identity.get().chain());
    }

    @Override
    public void close() {
        server.close();
        camel.stop();
        vertx.close().toCompletionStage().toCompletableFuture().join();
    }
}
