package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.PemKeyCertOptions;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Any number of {@link LightMember}s behind one loopback port, over TLS and HTTP/2, on one event loop. Member N is at
 * {@code /N}. Those at {@code /endless}, {@code /huge}, {@code /echo} and {@code /silent-...} misbehave, and
 * {@code /conflict} is a webhook that answers every write with 409.
 */
public final class LightFleet implements AutoCloseable {
    private static final int AUDIT_SLICES = 600;

    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final Map<Integer, LightMember> members = new HashMap<>();
    private final int port;
    private boolean tenthSilent;
    private int slice;

    /** @param certificate a control plane's, with its key beside it */
    public LightFleet(Path certificate, int port) {
        HttpServerOptions options = new HttpServerOptions()
                .setSsl(true)
                .setUseAlpn(true)
                // A real API server grants Serai's wish for this cipher.
                .addEnabledCipherSuite("TLS_CHACHA20_POLY1305_SHA256")
                .setKeyCertOptions(new PemKeyCertOptions()
                        .setCertPath(certificate.toString())
                        .setKeyPath(certificate.resolveSibling("apiserver.key").toString()));
        this.port = vertx.createHttpServer(options)
                .requestHandler(this::serve)
                .listen(port, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
    }

    /** Takes the certificate and the port. */
    public static void main(String[] arguments) {
        new LightFleet(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
        System.out.println("Light members: Ready");
    }

    public URI address(String member) {
        return URI.create("https://127.0.0.1:" + port + "/" + member);
    }

    /** A port that takes connections and never says a word. The number counts those that are open. */
    URI mute(AtomicInteger open) {
        return URI.create("https://127.0.0.1:"
                + vertx.createNetServer()
                        .connectHandler(socket -> {
                            open.incrementAndGet();
                            socket.handler(ignored -> {}).closeHandler(closed -> open.decrementAndGet());
                        })
                        .listen(0, "127.0.0.1")
                        .toCompletionStage()
                        .toCompletableFuture()
                        .join()
                        .actualPort());
    }

    private void serve(HttpServerRequest request) {
        List<String> path = List.of(request.path().substring(1).split("/"));
        String name = path.get(0);
        if (name.equals("control")) {
            request.response().end(Long.toString(control(path)));
        } else if (name.equals("echo")) {
            String token = request.getHeader("Authorization").replace("Bearer ", "");
            request.response().setStatusCode(500).end(JsonText.write(Map.of("message", "who is " + token + "?")));
        } else if (name.equals("conflict")) {
            request.body().onSuccess(review -> request.response().end(conflict(JsonText.parse(review.getBytes()))));
        } else if (name.equals("endless")) {
            request.response().setChunked(true).write("{\"items\": [");
            flood(request.response(), "{\"metadata\": {\"name\": \"" + "x".repeat(4000) + "\"}},", 10_000);
        } else if (name.equals("huge")) {
            request.response().setChunked(true).write("{\"items\": [{\"many\": [");
            flood(request.response(), "1,".repeat(2000), 10_000);
        } else if (name.matches("\\d+") && !(tenthSilent && Integer.parseInt(name) % 10 == 9)) {
            int plural = path.get(1).equals("api") ? 3 : 4;
            members.computeIfAbsent(Integer.parseInt(name), unused -> new LightMember(vertx))
                    .serve(request, path.subList(Math.min(plural, path.size()), path.size()));
        }
    }

    private static String conflict(Json review) {
        return """
                {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview",
                 "response": {"uid": %s, "allowed": false, "status": {"code": 409, "reason": "Conflict"}}}""".formatted(review.get("request", "uid"));
    }

    private static void flood(HttpServerResponse response, String piece, int left) {
        if (left > 0) {
            response.write(piece)
                    .onSuccess(sent -> Vertx.currentContext().runOnContext(later -> flood(response, piece, left - 1)));
        }
    }

    private long control(List<String> command) {
        switch (command.get(1)) {
            case "audit" ->
                vertx.setPeriodic(60_000 / AUDIT_SLICES, fired -> {
                    slice = (slice + 1) % AUDIT_SLICES;
                    members.forEach((number, member) -> {
                        if (number * 7 % AUDIT_SLICES == slice) {
                            member.audit();
                        }
                    });
                });
            case "fill" -> {
                LightMember first = members.get(2);
                for (int number = 3; number < Integer.parseInt(command.get(2)); number++) {
                    members.computeIfAbsent(number, added -> {
                        LightMember member = new LightMember(vertx);
                        member.copy(first, "light-2", "light-" + added);
                        return member;
                    });
                }
            }
            case "silence" -> tenthSilent = true;
            case "holding" -> {
                return members.values().stream()
                        .filter(member -> member.get(command.get(2), command.get(3))
                                .get("spec", "parameters", "label")
                                .text()
                                .equals(command.get(4)))
                        .count();
            }
            default -> {}
        }
        return members.values().stream().mapToLong(member -> member.writes).sum();
    }

    @Override
    public void close() {
        vertx.close().toCompletionStage().toCompletableFuture().join();
    }
}
