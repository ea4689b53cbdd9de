package dev.serai.webhook;

import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads request bodies for the route, in bounded memory, and without letting one client hold up another.
 *
 * <p>Nothing here waits on a thread. A small body is read at once and waits for no other. A large one is paused until
 * it has one of a few places, and goes through the route alone, since parsed JSON takes many times the room of its
 * text. All but {@link #drain} runs on the server's one event loop.
 */
final class Intake implements Handler<RoutingContext> {
    /** An object and its old version at the API server's own limit of 3 MiB each, and the envelope. */
    static final int MAX_BODY = 7 << 20;

    static final int SMALL_BODY = 64 << 10;
    static final int LARGE_BODIES = 4;
    static final int MAX_CONNECTIONS = 512;

    /** For each MiB of a body, or part of one. */
    static final Duration BODY_TIME = Duration.ofSeconds(5);

    private static final int BLOCK = 4096;
    private static final Logger LOG = LoggerFactory.getLogger(Intake.class);
    private static final Reply TOO_LARGE =
            Reply.refusal(413, "The review is larger than 7 MiB; send a smaller object.");
    private static final Reply TOO_SLOW =
            Reply.refusal(408, "The review arrived slower than 1 MiB in 5 s; send it again.");
    private static final Reply TOO_MANY = Reply.refusal(503, "Too many reviews are waiting for a route; try again.");
    private static final Reply NOT_POST = Reply.refusal(405, "This is an admission webhook; POST an AdmissionReview.");

    private final Set<HttpConnection> quietestFirst = new LinkedHashSet<>();
    private final Turns reading = new Turns(LARGE_BODIES);
    private final Turns parsing = new Turns(1);
    private final AtomicInteger inFlight = new AtomicInteger();
    private final CompletableFuture<Boolean> drained = new CompletableFuture<>();
    private volatile boolean draining;

    /** Makes room by dropping the quietest connection: refusing the new one would let idlers lock everyone out. */
    void connected(HttpConnection connection) {
        quietestFirst.add(connection);
        connection.closeHandler(closed -> quietestFirst.remove(connection));
        connection.exceptionHandler(failure -> LOG.debug("A webhook connection failed", failure));
        if (quietestFirst.size() > MAX_CONNECTIONS) {
            HttpConnection quietest = quietestFirst.iterator().next();
            quietestFirst.remove(quietest);
            quietest.close();
        }
    }

    @Override
    public void handle(RoutingContext call) {
        HttpServerRequest request = call.request();
        if (quietestFirst.remove(request.connection())) {
            quietestFirst.add(request.connection());
        }
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        if (call.response().writeQueueFull()) {
            // The client keeps asking and reads no answer.
            request.connection().close();
        } else if (!HttpMethod.POST.equals(request.method())) {
            NOT_POST.send(call.response().putHeader(HttpHeaders.ALLOW, "POST"));
        } else if (length != null && Long.parseLong(length) > MAX_BODY) {
            refuse(call, TOO_LARGE);
        } else if (inFlight.get() >= 2 * MAX_CONNECTIONS) {
            // Clients that hang up leave their reviews in the route's queue.
            refuse(call, TOO_MANY);
        } else {
            new Upload(call).start();
        }
    }

    /** Waits for a moment with no request in flight. */
    void drain(Duration patience) {
        draining = true;
        if (inFlight.get() > 0) {
            drained.completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        }
    }

    // Closing under a client that is still sending would reset the connection before it has read the answer.
    private static void refuse(RoutingContext call, Reply reply) {
        HttpConnection connection = call.request().connection();
        long timer = call.vertx().setTimer(BODY_TIME.toMillis(), late -> connection.close());
        call.request()
                .handler(discarded -> {})
                .endHandler(end -> {
                    call.vertx().cancelTimer(timer);
                    connection.close();
                })
                .resume();
        reply.send(call.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE));
    }

    /** One request, from its headers to its answer. */
    private final class Upload {
        private final RoutingContext call;
        private final List<Buffer> blocks = new ArrayList<>();
        private final Runnable resume = this::read;
        private final Runnable route = this::route;
        private int size;
        private long deadline = -1;
        private boolean routed;
        private boolean finished;

        Upload(RoutingContext call) {
            this.call = call;
        }

        void start() {
            inFlight.incrementAndGet();
            call.response()
                    .headersEndHandler(answering -> {
                        if (draining) {
                            call.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
                        }
                    })
                    .bodyEndHandler(answered -> finish())
                    .closeHandler(closed -> {
                        // Once in the route, a review holds its memory until it is answered, client or no client.
                        if (!routed) {
                            finish();
                        }
                    });
            call.request().handler(this::take).endHandler(end -> arrived());
            read();
        }

        private void read() {
            renewDeadline();
            call.request().resume();
        }

        private void renewDeadline() {
            call.vertx().cancelTimer(deadline);
            deadline = call.vertx().setTimer(BODY_TIME.toMillis(), late -> refuse(call, TOO_SLOW));
        }

        private void take(Buffer chunk) {
            if (finished) {
                return;
            }
            int before = size;
            size += chunk.length();
            // Copied into blocks, since a chunk of one byte holds on to the whole buffer that it was read into.
            if (blocks.isEmpty() || blocks.get(blocks.size() - 1).length() >= BLOCK) {
                blocks.add(Buffer.buffer(chunk.length()));
            }
            blocks.get(blocks.size() - 1).appendBuffer(chunk);
            if (size > MAX_BODY) {
                refuse(call, TOO_LARGE);
            } else if (before <= SMALL_BODY && size > SMALL_BODY) {
                call.vertx().cancelTimer(deadline);
                call.request().pause();
                reading.await(resume);
            } else if (before >> 20 != size >> 20) {
                renewDeadline();
            }
        }

        private void arrived() {
            call.vertx().cancelTimer(deadline);
            if (finished) {
                return;
            }
            if (size > SMALL_BODY) {
                parsing.await(route);
            } else {
                route();
            }
        }

        @SuppressWarnings("deprecation") // Vert.x has no other public way to stand in for its own body handler.
        private void route() {
            routed = true;
            Buffer body = Buffer.buffer(size);
            blocks.forEach(body::appendBuffer);
            blocks.clear();
            call.setBody(body);
            // The connection keeps its last request while it idles.
            call.response().bodyEndHandler(answered -> {
                call.setBody(null);
                finish();
            });
            call.next();
        }

        private void finish() {
            if (finished) {
                return;
            }
            finished = true;
            blocks.clear();
            call.vertx().cancelTimer(deadline);
            if (size > SMALL_BODY) {
                parsing.leave(route);
                reading.leave(resume);
            }
            if (inFlight.decrementAndGet() == 0 && draining) {
                drained.complete(true);
            }
        }
    }
}
