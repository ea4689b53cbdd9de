package dev.serai.faults;

import dev.serai.faults.Fault.Effect;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.sandbox.ControlPlane;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.util.ReferenceCountUtil;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.impl.ConnectionBase;
import io.vertx.core.parsetools.RecordParser;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A proxy on loopback in front of a test's own API server, with {@link Fault}s. All state is one event loop's. */
final class FaultProxy implements AutoCloseable {
    static final Duration RETRY_AFTER = Duration.ofSeconds(1);

    private static final List<String> HEADERS = List.of(
            "accept",
            "accept-encoding",
            "authorization",
            "content-encoding",
            "content-type",
            "retry-after",
            "user-agent");
    private static final Call ANY = new Call("GET", "/version", "", Json.ABSENT);
    private static final Vertx VERTX = Vertx.vertx(new VertxOptions()
            .setUseDaemonThread(true)
            .setEventLoopPoolSize(1)
            .setMaxEventLoopExecuteTime(Long.MAX_VALUE));

    private final Context loop = VERTX.getOrCreateContext();
    private final Protocol protocol;
    private final HttpClient upstream;
    private final HttpServer server;
    private final List<Fault> faults = new ArrayList<>();
    private final List<Call> calls = new ArrayList<>();
    private final Set<Watch> watches = new HashSet<>();
    private final Set<HttpConnection> connections = new HashSet<>();
    private final Set<HttpConnection> silent = new HashSet<>();
    private int gzipped;
    private volatile BiConsumer<Call, Json> onWrite = (call, stored) -> {};

    private record Watch(Call call, HttpServerRequest request, HttpClientResponse source, RecordParser events) {}

    enum Protocol {
        /** Over TLS, as an API server speaks it. */
        HTTP2,
        /** In the clear, as {@code kubectl proxy} does. */
        HTTP1
    }

    FaultProxy(ControlPlane plane, Protocol protocol) {
        this.protocol = protocol;
        HttpServerOptions front = new HttpServerOptions();
        if (protocol == Protocol.HTTP2) {
            front.setSsl(true)
                    .setUseAlpn(true)
                    .setKeyCertOptions(new PemKeyCertOptions()
                            .setCertPath(plane.certificate().toString())
                            .setKeyPath(plane.certificate()
                                    .resolveSibling("apiserver.key")
                                    .toString()));
        }
        HttpClientOptions options = new HttpClientOptions()
                .setDefaultHost(plane.server().getHost())
                .setDefaultPort(plane.server().getPort())
                .setSsl(true)
                .setTrustOptions(
                        new PemTrustOptions().addCertPath(plane.certificate().toString()))
                // One connection for all calls: a handshake for each watch would cost more than the rest of a test.
                .setProtocolVersion(HttpVersion.HTTP_2)
                .setUseAlpn(true)
                .setHttp2MaxPoolSize(4)
                .setHttp2ConnectionWindowSize(1 << 28);
        upstream = onLoop(() -> VERTX.createHttpClient(options));
        // The first handshake of a JVM is slow, and Serai must not take that for a fault.
        server = onLoop(() -> upstream.request(HttpMethod.GET, "/livez")
                        .compose(request -> request.send().compose(HttpClientResponse::body))
                        .compose(alive -> VERTX.createHttpServer(front)
                                .connectionHandler(this::track)
                                .exceptionHandler(closed -> {})
                                .requestHandler(request -> request.body().onSuccess(body -> serve(request, body)))
                                .listen(0, "127.0.0.1")))
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    URI address() {
        return URI.create((protocol == Protocol.HTTP2 ? "https" : "http") + "://127.0.0.1:" + server.actualPort());
    }

    /** Hears of each write that the server took, with its reply, before Serai does. It may block. */
    void onWrite(BiConsumer<Call, Json> hook) {
        onWrite = hook;
    }

    /** Where several faults pick a call, the latest counts. */
    void inject(Fault fault) {
        onLoop(() -> {
            if (fault.effect() == Effect.SWALLOW) {
                connections.forEach(this::silence);
            }
            for (Watch watch : List.copyOf(watches)) {
                if (fault.picks().test(watch.call)) {
                    switch (fault.effect()) {
                        case DELAY -> watch.events.pause();
                        case REFUSE -> end(watch);
                        case ANSWER, LOSE_REPLY -> {}
                        default -> disconnect(watch.request);
                    }
                }
            }
            faults.add(0, fault);
            return null;
        });
    }

    /** Ends each open watch with 410 Gone. What was held back is lost, as it is when a watch falls behind. */
    void expireWatches() {
        String gone = JsonText.write(Map.of("type", "ERROR", "object", status(410))) + "\n";
        onLoop(() -> {
            for (Watch watch : List.copyOf(watches)) {
                response(watch.request).ifPresent(response -> response.write(gone));
                end(watch);
            }
            return null;
        });
    }

    void heal() {
        heal(Effect.values());
    }

    void heal(Effect... effects) {
        onLoop(() -> {
            faults.removeIf(fault -> List.of(effects).contains(fault.effect()));
            List.copyOf(watches).forEach(watch -> watch.events.resume());
            return null;
        });
    }

    /** All that Serai has sent, whatever became of it. */
    List<Call> calls(Predicate<Call> wanted) {
        return onLoop(() -> calls.stream().filter(wanted).toList());
    }

    /** How many answers the server has compressed. */
    int gzipped() {
        return onLoop(() -> gzipped);
    }

    int connections() {
        return onLoop(connections::size);
    }

    private void track(HttpConnection connection) {
        connections.add(connection);
        connection.exceptionHandler(closed -> {}).closeHandler(closed -> {
            connections.remove(connection);
            silent.remove(connection);
        });
    }

    private void serve(HttpServerRequest request, Buffer body) {
        Call call = new Call(
                request.method().name(),
                request.uri(),
                String.valueOf(request.getHeader("Authorization")).replace("Bearer ", ""),
                body.length() == 0 ? Json.ABSENT : JsonText.parse(body.getBytes()));
        calls.add(call);
        if (request.getHeader("Upgrade") != null
                || protocol == Protocol.HTTP1 && request.version() == HttpVersion.HTTP_2) {
            refuse(request.response(), 400);
            return;
        }
        if (silent.contains(request.connection())) {
            return;
        }
        Fault fault = faultFor(call).orElse(null);
        if (fault == null) {
            forward(request, call, body, false);
            return;
        }
        switch (fault.effect()) {
            case REFUSE -> refuse(request.response(), fault.code());
            case SLOW -> VERTX.setTimer(fault.code() * 1000L, due -> forward(request, call, body, false));
            case DISCONNECT -> disconnect(request);
            case SWALLOW -> silence(request.connection());
            case ANSWER -> request.response().end(fault.answer());
            default -> forward(request, call, body, fault.effect() == Effect.LOSE_REPLY);
        }
    }

    private Optional<Fault> faultFor(Call call) {
        return faults.stream().filter(fault -> fault.picks().test(call)).findFirst();
    }

    private static void refuse(HttpServerResponse response, int code) {
        if (code == 429) {
            response.putHeader("Retry-After", String.valueOf(RETRY_AFTER.toSeconds()));
        }
        response.setStatusCode(code).end(code == 404 ? "404 page not found" : JsonText.write(status(code)));
    }

    private static Map<String, Object> status(int code) {
        return Map.of("apiVersion", "v1", "kind", "Status", "code", code, "message", "injected fault");
    }

    private void forward(HttpServerRequest request, Call call, Buffer body, boolean loseReply) {
        upstream.request(HttpMethod.valueOf(call.method()), call.uri())
                .compose(onward -> {
                    copy(request.headers(), onward.headers());
                    return onward.exceptionHandler(closed -> {}).send(body);
                })
                .compose(reply -> call.isWatch() && reply.statusCode() == 200
                        ? stream(request, call, reply)
                        : reply.body()
                                .compose(text -> tell(call, reply, text))
                                .compose(text -> loseReply
                                        ? Future.<Void>failedFuture("the reply is lost")
                                        : relay(request, reply, text)))
                .onFailure(failure -> disconnect(request));
    }

    private Future<Buffer> tell(Call call, HttpClientResponse reply, Buffer text) {
        if (!call.isWrite() || reply.statusCode() / 100 != 2) {
            return Future.succeededFuture(text);
        }
        return loop.executeBlocking(
                () -> {
                    onWrite.accept(call, JsonText.parse(text.getBytes()));
                    return text;
                },
                false);
    }

    private Future<Void> relay(HttpServerRequest request, HttpClientResponse reply, Buffer text) {
        response(request).ifPresent(response -> {
            copy(reply.headers(), response.headers());
            gzipped += "gzip".equals(reply.getHeader("content-encoding")) ? 1 : 0;
            response.setStatusCode(reply.statusCode()).end(text);
        });
        return Future.succeededFuture();
    }

    private static void copy(MultiMap from, MultiMap to) {
        HEADERS.stream().filter(from::contains).forEach(name -> to.set(name, from.get(name)));
    }

    private Future<Void> stream(HttpServerRequest request, Call call, HttpClientResponse reply) {
        Watch watch = new Watch(call, request, reply, RecordParser.newDelimited("\n", reply));
        watches.add(watch);
        // Whole events, so that a 410 never lands in the middle of one.
        watch.events
                .exceptionHandler(failure -> {
                    if (watches.remove(watch)) {
                        disconnect(request);
                    }
                })
                .endHandler(done -> {
                    if (watches.remove(watch)) {
                        response(request).ifPresent(HttpServerResponse::end);
                    }
                })
                .handler(event -> response(request).ifPresent(response -> response.write(event.appendString("\n"))));
        response(request)
                .ifPresent(response -> response.setChunked(true)
                        .exceptionHandler(reset -> {})
                        .closeHandler(closed -> end(watch))
                        .write(""));
        // A fault may have come while the watch was being opened.
        faultFor(call).ifPresent(fault -> {
            if (fault.effect() == Effect.DELAY) {
                watch.events.pause();
            } else if (fault.effect() != Effect.ANSWER) {
                end(watch);
            }
        });
        return Future.succeededFuture();
    }

    private void end(Watch watch) {
        if (watches.remove(watch)) {
            response(watch.request).ifPresent(HttpServerResponse::end);
            watch.source.request().reset();
        }
    }

    private void disconnect(HttpServerRequest request) {
        if (silent.contains(request.connection())) {
            return;
        }
        // A shared connection goes only if the fault is for all that is on it.
        if (protocol == Protocol.HTTP2
                && faultFor(ANY)
                        .filter(fault -> fault.effect() == Effect.DISCONNECT)
                        .isEmpty()) {
            request.response().reset();
        } else {
            request.connection().close();
        }
    }

    // Vert.x would answer pings by itself.
    private void silence(HttpConnection connection) {
        if (silent.add(connection)) {
            ((ConnectionBase) connection).channel().pipeline().addFirst(new ChannelInboundHandlerAdapter() {
                @Override
                public void channelRead(ChannelHandlerContext context, Object bytes) {
                    ReferenceCountUtil.release(bytes);
                }
            });
        }
    }

    /** Empty once nothing more may be said. */
    private Optional<HttpServerResponse> response(HttpServerRequest request) {
        return Optional.of(request.response())
                .filter(response -> !response.ended() && !response.closed() && !silent.contains(request.connection()));
    }

    private <T> T onLoop(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, run -> loop.runOnContext(nothing -> run.run()))
                .join();
    }

    @Override
    public void close() {
        onLoop(() -> server.close().eventually(() -> upstream.close()));
    }
}
