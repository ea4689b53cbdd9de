package dev.serai.webhook;

import dev.serai.resource.Text;
import io.vertx.core.Context;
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
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes reviews in for the routes, in bounded memory and time, and without letting one client or route hold up another.
 *
 * <p>Nothing here waits on a thread. A review waits for one of its route's workers. A large one first waits for room to
 * be read, and then to be parsed, since parsed JSON takes many times the room of its text. All but {@link #attend} and
 * {@link #drain} runs on the server's one event loop.
 */
final class Intake implements Handler<RoutingContext> {
    /** An object and its old version at the API server's own limit of 3 MiB each, and the envelope. */
    static final int MAX_BODY = 7 << 20;

    static final int SMALL_BODY = 64 << 10;
    static final int LARGE_BODIES = 4;
    static final int PARSED_BYTES = 1 << 20;
    static final int WORKERS = 16;
    static final int MAX_CONNECTIONS = 512;

    /** For each MiB of a body, or part of one. */
    static final Duration BODY_TIME = Duration.ofSeconds(5);

    private static final int BLOCK = 4096;
    private static final Logger LOG = LoggerFactory.getLogger(Intake.class);
    private static final HttpAnswer TOO_LARGE =
            HttpAnswer.refusal(413, "The review is larger than 7 MiB; send a smaller object.");
    private static final HttpAnswer TOO_SLOW =
            HttpAnswer.refusal(408, "The review arrived slower than 1 MiB in 5 s; send it again.");
    private static final HttpAnswer NOT_POST =
            HttpAnswer.refusal(405, "This is an admission webhook; POST an AdmissionReview.");

    private final Set<HttpConnection> quietestFirst = new LinkedHashSet<>();
    private final Predicate<String> served;
    private final Quota reading = new Quota(LARGE_BODIES + 2, LARGE_BODIES);
    private final Quota parsing = new Quota(2 * PARSED_BYTES, PARSED_BYTES);
    private final Quota working = new Quota(Integer.MAX_VALUE, WORKERS);
    private final ReviewThreads threads = new ReviewThreads();
    private final Map<HttpServerRequest, Ticket> unattended = new ConcurrentHashMap<>();
    private final Drain drain;

    /**
     * A review's claim on its route's share.
     *
     * @param abandoned completes, with the reason, if nobody waits for the answer any more
     * @param done gives the share back
     */
    record Ticket(CompletionStage<String> abandoned, Runnable done) {}

    /** @param served whether a route admits at a path; all other paths have one share between them */
    Intake(Predicate<String> served, Drain drain) {
        this.served = served;
        this.drain = drain;
    }

    /** The share stays taken, answered or not, until the ticket is done. Empty if the review is over already. */
    Optional<Ticket> attend(HttpServerRequest request) {
        return Optional.ofNullable(unattended.remove(request));
    }

    /** Makes room by dropping the quietest connection: refusing the new one would let idlers lock everyone out. */
    void connected(HttpConnection connection) {
        quietestFirst.add(connection);
        drain.connected();
        connection.closeHandler(closed -> {
            quietestFirst.remove(connection);
            drain.disconnected();
        });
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
        } else {
            new Upload(call).start();
        }
    }

    /** Returns once the callers have gone elsewhere, or the patience has run out. */
    void drain(Duration patience) {
        drain.await(patience);
        threads.close();
    }

    // Closing under a client that is still sending would reset the connection before it has read the answer.
    private static void refuse(RoutingContext call, HttpAnswer answer) {
        HttpConnection connection = call.request().connection();
        long timer = call.vertx().setTimer(BODY_TIME.toMillis(), late -> connection.close());
        call.request()
                .handler(discarded -> {})
                .endHandler(end -> {
                    call.vertx().cancelTimer(timer);
                    connection.close();
                })
                .resume();
        answer.send(call.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE));
    }

    /** One request, from its headers until it is answered and has left the route. */
    private final class Upload {
        private final RoutingContext call;
        private final String route;
        private final List<Buffer> blocks = new ArrayList<>();
        private final CompletableFuture<String> abandoned = new CompletableFuture<>();
        private final Runnable read = this::read;
        private final Runnable parse = this::awaitWorker;
        private final Runnable work = this::work;
        private int size;
        private long bodyTimer = -1;
        private long deadlineTimer = -1;
        private boolean arrived;
        private boolean routed;
        private boolean over;

        Upload(RoutingContext call) {
            this.call = call;
            this.route = served.test(call.normalizedPath()) ? call.normalizedPath() : "";
        }

        void start() {
            drain.requestBegan();
            Duration patience = Deadline.of(call.request().query());
            deadlineTimer = call.vertx().setTimer(patience.toMillis(), late -> expire(patience));
            call.response()
                    .headersEndHandler(answering -> {
                        if (drain.begun()) {
                            call.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
                        }
                    })
                    .bodyEndHandler(answered -> finish())
                    .closeHandler(closed -> {
                        abandoned.complete("its caller hung up");
                        finish();
                    });
            call.request().handler(this::take).endHandler(end -> arrive());
            read();
        }

        private void expire(Duration patience) {
            HttpAnswer late = HttpAnswer.refusal(
                    504,
                    "The route at " + Text.quote(call.normalizedPath()) + " gave no answer in " + patience.toMillis()
                            + " ms; `serai trace` shows the step that it was in.");
            if (arrived) {
                late.send(call.response());
            } else {
                refuse(call, late);
            }
            abandoned.complete("its caller's timeout has passed");
        }

        private void read() {
            renewBodyTimer();
            call.request().resume();
        }

        private void renewBodyTimer() {
            call.vertx().cancelTimer(bodyTimer);
            bodyTimer = call.vertx().setTimer(BODY_TIME.toMillis(), late -> refuse(call, TOO_SLOW));
        }

        private void take(Buffer chunk) {
            if (over) {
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
                call.vertx().cancelTimer(bodyTimer);
                call.request().pause();
                reading.await(route, 1, read);
            } else if (before >> 20 != size >> 20) {
                renewBodyTimer();
            }
        }

        private void arrive() {
            arrived = true;
            call.vertx().cancelTimer(bodyTimer);
            if (over) {
                return;
            }
            if (size > SMALL_BODY) {
                parsing.await(route, size, parse);
            } else {
                awaitWorker();
            }
        }

        private void awaitWorker() {
            reading.leave(read);
            working.await(route, 1, work);
        }

        @SuppressWarnings("deprecation") // Vert.x has no other public way to stand in for its own body handler.
        private void work() {
            routed = true;
            Buffer body = Buffer.buffer(size);
            blocks.forEach(body::appendBuffer);
            blocks.clear();
            call.setBody(body);
            Context loop = call.vertx().getOrCreateContext();
            unattended.put(call.request(), new Ticket(abandoned, () -> loop.runOnContext(done -> release())));
            call.response().bodyEndHandler(answered -> {
                // The connection keeps its last request while it idles.
                call.setBody(null);
                finish();
            });
            threads.dispatch(call);
        }

        /** The caller has had an answer, or has gone. */
        private void finish() {
            if (over) {
                return;
            }
            over = true;
            blocks.clear();
            call.vertx().cancelTimer(bodyTimer);
            call.vertx().cancelTimer(deadlineTimer);
            if (!routed || attend(call.request()).isPresent()) {
                release();
            }
            drain.requestEnded();
        }

        private void release() {
            working.leave(work);
            parsing.leave(parse);
            reading.leave(read);
        }
    }
}
