package dev.serai.console;

import dev.serai.resource.JsonText;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.Map;

/** The admin port, which the cluster can reach: two probes and the metrics, and nothing else. */
public final class AdminServer implements AutoCloseable {
    private final Health health;
    private final Metrics metrics;
    private final Listener listener;

    public AdminServer(Vertx vertx, String bind, int port, Health health, Metrics metrics) {
        this.health = health;
        this.metrics = metrics;
        this.listener = new Listener(vertx, bind, port, "--admin-port", this::answer);
    }

    public int port() {
        return listener.port();
    }

    private void answer(HttpServerRequest request) {
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            request.response()
                    .setStatusCode(405)
                    .putHeader("Allow", "GET, HEAD")
                    .end();
            return;
        }
        switch (String.valueOf(request.path())) {
            case "/observe/health/ready" -> probe(request, health.readiness());
            case "/observe/health/live" -> probe(request, health.liveness());
            case "/observe/metrics" ->
                request.response()
                        .putHeader("Content-Type", Metrics.CONTENT_TYPE)
                        .end(metrics.scrape());
            default -> request.response().setStatusCode(404).end();
        }
    }

    private static void probe(HttpServerRequest request, Health.Verdict verdict) {
        request.response()
                .setStatusCode(verdict.up() ? 200 : 503)
                .putHeader("Content-Type", "application/json")
                .end(JsonText.write(
                        verdict.up() ? Map.of("status", "UP") : Map.of("status", "DOWN", "reason", verdict.detail())));
    }

    @Override
    public void close() {
        listener.close();
    }
}
