package dev.serai.console;

import dev.serai.resource.JsonText;
import dev.serai.resource.Text;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The console port, always on loopback. It shares its event loops with the webhook, so workers make the answers. */
public final class ConsoleServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger("console");
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                            + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                            + " require-trusted-types-for 'script'",
            "X-Content-Type-Options", "nosniff",
            "Cross-Origin-Resource-Policy", "same-origin",
            "Referrer-Policy", "no-referrer",
            "Cache-Control", "no-store");

    private final Vertx vertx;
    private final ConsoleSources sources;
    private final Supplier<Optional<Leader>> leader;
    private final TraceApi traces;
    private final HttpPort listener;

    /** @param leader empty unless another replica is known to hold the Lease */
    public ConsoleServer(Vertx vertx, int port, ConsoleSources sources, Supplier<Optional<Leader>> leader) {
        this.vertx = vertx;
        this.sources = sources;
        this.leader = leader;
        this.traces = new TraceApi(sources.component(), leader);
        this.listener = new HttpPort(vertx, "127.0.0.1", port, "--console-port", this::handle);
    }

    public int port() {
        return listener.port();
    }

    private void handle(HttpServerRequest request) {
        HEADERS.forEach(request.response()::putHeader);
        Future.succeededFuture(request).compose(this::answer).onFailure(failure -> refuse(request.response(), failure));
    }

    private Future<?> answer(HttpServerRequest request) {
        Gate.admit(request);
        String path = String.valueOf(request.path());
        HttpServerResponse response = request.response();
        String method = path.equals("/api/rerun") ? "POST" : "GET";
        if (!request.method().name().equals(method)) {
            response.putHeader("Allow", method);
            throw new Refusal(405, "Use " + method + " here.");
        }
        Parameters asked = Parameters.of(request);
        return switch (path) {
            case "/api/passes" -> traces.passes(vertx.getOrCreateContext(), asked, response);
            case "/api/history" -> json(response, () -> traces.history(asked));
            case "/api/rerun" -> json(response, () -> traces.rerun(asked));
            case "/api/overview" -> json(response, () -> Overview.of(sources, leader.get()));
            case "/api/graph" ->
                json(
                        response,
                        () -> GraphJson.of(
                                sources, Search.of(sources, asked), asked.text("around"), asked.count("from", 0)));
            case "/api/objects" -> json(response, () -> ObjectList.of(sources, Search.of(sources, asked)));
            case "/api/object" ->
                json(response, () -> ObjectJson.of(sources, asked.text("locator"), asked.count("from", 0)));
            case "/api/findings" ->
                json(response, () -> FindingList.of(sources, Search.of(sources, asked), asked.count("from", 0)));
            case "/api/request" -> json(response, () -> RequestJson.of(sources, asked));
            case "/api/way" -> json(response, () -> WayJson.of(sources, asked));
            case "/api/exposure" -> json(response, () -> ExposureJson.of(sources, asked));
            case "/api/routes" -> json(response, () -> RouteList.of(sources));
            case "/api/fleet" -> json(response, () -> FleetJson.of(sources, asked));
            default -> {
                Asset asset = Asset.at(path);
                yield send(response, asset.type(), asset::read);
            }
        };
    }

    private Future<?> json(HttpServerResponse response, Callable<Object> answer) {
        return send(response, "application/json", () -> JsonText.bytes(answer.call()));
    }

    private Future<?> send(HttpServerResponse response, String type, Callable<byte[]> body) {
        return vertx.executeBlocking(body, false)
                .onSuccess(bytes -> response.putHeader("Content-Type", type).end(Buffer.buffer(bytes)));
    }

    private static void refuse(HttpServerResponse response, Throwable failure) {
        if (failure instanceof Refusal refusal) {
            response.setStatusCode(refusal.status())
                    .putHeader("Content-Type", "application/json")
                    .end(JsonText.write(Map.of("error", Text.line(String.valueOf(refusal.getMessage())))));
        } else {
            LOG.error("A request to the console failed", failure);
            refuse(response, new Refusal(500, "The console failed; Serai's log has the cause."));
        }
    }

    @Override
    public void close() {
        listener.close();
    }
}
