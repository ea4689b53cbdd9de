package dev.serai.webhook;

import dev.serai.resource.AdmissionAnswer;
import dev.serai.testing.WebhookClient;
import io.vertx.core.Vertx;
import java.util.Optional;
import java.util.function.Supplier;

/** The server, with the test in the place of the routes that users edit. */
final class RunningWebhook implements AutoCloseable {
    static final Reviewer.Judge ALLOW = (path, request, abandoned) -> Optional.of(AdmissionAnswer.UNCHANGED);

    private final Vertx vertx = Vertx.vertx();

    private final Supplier<Identity> identity;
    private final WebhookServer server;

    RunningWebhook(Reviewer.Judge judge) {
        this(judge, constant(Identity.ephemeral()));
    }

    RunningWebhook(Reviewer.Judge judge, Supplier<Identity> identity) {
        this.identity = identity;
        server = new WebhookServer(vertx, "127.0.0.1", 0, path -> !path.equals("/"), judge, identity);
        server.open();
    }

    static Supplier<Identity> constant(Identity identity) {
        return () -> identity;
    }

    WebhookServer server() {
        return server;
    }

    /** Trusts the certificate of this moment. */
    WebhookClient client() {
        return new WebhookClient(server.port(), identity.get().chain());
    }

    @Override
    public void close() {
        server.close();

        vertx.close().toCompletionStage().toCompletableFuture().join();
    }
}
