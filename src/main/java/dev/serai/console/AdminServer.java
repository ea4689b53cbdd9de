package dev.serai.console;

import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.Map;

/** The admin port, which the cluster can reach: two probes and the metrics, and nothing else. */
public final class AdminServer implements AutoCloseable {
    private final Vertx vertx;
    private final Health health;
    private final Metrics metrics;
    private final HttpPort listener;

    public AdminServer(Vertx vertx, String bind, int port, Health health, Metrics metrics) {
        this.vertx = vertx;
        this.health = health;
        this.metrics = metrics;
        this.listener = new HttpPort(vertx, bind, port, "--admin-port", this::answer);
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
            case "/observe/health/ready" -> probe(request, "readiness", health.readiness());
            case "/observe/health/live" -> probe(request, "liveness", health.liveness());
            case "/observe/metrics" -> scrape(request.response());
            default -> request.response().setStatusCode(404).end();
        }
    }

    // Counting findings may parse every route, and the webhook shares the event loop.
    private void scrape(HttpServerResponse response) {
        vertx.executeBlocking(metrics::scrape)
                .onSuccess(text ->
                        response.putHeader("Content-Type", Metrics.CONTENT_TYPE).end(text))
                .onFailure(failure -> response.setStatusCode(500).end(Text.line(failure.toString())));
    }

    private static void probe(HttpServerRequest request, String name, Health.Verdict verdict) {
        request.response()
                .setStatusCode(verdict.up() ? 200 : 503)
                .putHeader("Content-Type", "application/json")
                .end(JsonText.write(verdict.up() ? Map.of("status", "UP") : failure(name, verdict.detail())));
    }

    // Camel K copies each of the checks into the Integration's status, and reads nothing else.
    private static Map<String, Object> failure(String name, String reason) {
        Map<String, Object> check = Map.of("name", name, "status", "DOWN", "data", Map.of("error.message", reason));
        return Map.of("status", "DOWN", "reason", reason, "checks", List.of(check));
    }

    @Override
    public void close() {
        listener.close();
    }
}
