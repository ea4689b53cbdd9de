package dev.serai.webhook;

import dev.serai.resource.Text;
import io.vertx.core.Context;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes reviews in for the routes, in bounded memory and time, and without letting one client or route hold up another.
 *
 * <p>Nothing here waits on a thread. A review waits for one of its route's workers. A large one first waits for room to
 * be read, and then to be parsed, since parsed JSON takes many times the room of its text. All but {@link #open}, {@link #drain} and
 * the reviews themselves runs on the server's one event loop.
 */
final class Intake implements Handler<HttpServerRequest> {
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
    private static final HttpAnswer BROKEN = HttpAnswer.refusal(500, "The review ended in an error; see Serai's log.");
    private static final HttpAnswer TOO_SLOW =
            HttpAnswer.refusal(408, "The review arrived slower than 1 MiB in 5 s; send it again.");
    private static final HttpAnswer NOT_POST =
            HttpAnswer.refusal(405, "This is an admission webhook; POST an AdmissionReview.");

    private static final HttpAnswer NO_ADDRESS = HttpAnswer.refusal(400, "The request's address cannot be served.");
    private static final HttpAnswer NOT_OPEN = HttpAnswer.refusal(503, "Serai is starting or stopping; try again.");

    private final Set<HttpConnection> quietestFirst = new LinkedHashSet<>();
    private final Predicate<String> served;
    private final Quota reading = new Quota(LARGE_BODIES + 2, LARGE_BODIES);
    private final Quota parsing = new Quota(2 * PARSED_BYTES, PARSED_BYTES);
    private final Quota working = new Quota(Integer.MAX_VALUE, WORKERS);
    private final Reviewer reviewer;
    private final Drain drain;

    private final ReviewThreads threads = new ReviewThreads();

    private volatile boolean open;

    /** @param served whether a route admits at a path; all other paths have one share between them */
    Intake(Predicate<String> served, Reviewer reviewer, Drain drain) {
        this.served = served;
        this.reviewer = reviewer;
        this.drain = drain;
    }

    /** Until then it answers 503. */
    void open() {
        open = true;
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
    public void handle(HttpServerRequest request) {
        if (quietestFirst.remove(request.connection())) {
            quietestFirst.add(request.connection());
        }
        String length = request.getHeader(HttpHeaders.CONTENT_LENGTH);
        String path = path(request);
        if (request.response().writeQueueFull()) {
            // The client keeps asking and reads no answer.
            request.connection().close();
        } else if (!open || path == null) {
            (open ? NO_ADDRESS : NOT_OPEN).send(request.response());
        } else if (!HttpMethod.POST.equals(request.method())) {
            NOT_POST.send(request.response().putHeader(HttpHeaders.ALLOW, "POST"));
        } else if (length != null && Long.parseLong(length) > MAX_BODY) {
            refuse(request, TOO_LARGE);
        } else {
            new Upload(request, path).start();
        }
    }

    private static @Nullable String path(HttpServerRequest request) {
        try {
            return new URI(request.uri()).normalize().getPath();
        } catch (URISyntaxException e) {
            return null;
        }
    }

    /** Returns once the callers have gone elsewhere, or the patience has run out. */
    void drain(Duration patience) {
        drain.await(patience);
        open = false;
        threads.close();
    }

    // Closing under a client that is still sending would reset the connection before it has read the answer.
    private static void refuse(HttpServerRequest request, HttpAnswer answer) {
        HttpConnection connection = request.connection();
        Vertx vertx = Vertx.currentContext().owner();
        long timer = vertx.setTimer(BODY_TIME.toMillis(), late -> connection.close());
        request.handler(discarded -> {})
                .endHandler(end -> {
                    vertx.cancelTimer(timer);
                    connection.close();
                })
                .resume();
        answer.send(request.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE));
    }

    /** One request, from its headers until it is answered and has left the route. */
    private final class Upload {
        private final Context loop = Vertx.currentContext();
        private final HttpServerRequest request;
        private final String path;
        private final String route;
        private final List<Buffer> blocks = new ArrayList<>();
        private final CompletableFuture<String> abandoned = new CompletableFuture<>();
        private final Runnable read = this::read;
        private final Runnable parse = this::awaitWorker;
        private final Runnable work = this::work;
        private int size;
        private final Duration patience;
        private final long answerDue;
        /** The same as {@link #answerDue} while no part of the body is awaited. */
        private long bodyDue;

        private long timer = -1;
        private boolean arrived;
        private boolean routed;
        private boolean over;

        Upload(HttpServerRequest request, String path) {
            this.request = request;
            this.path = path;
            this.route = served.test(path) ? path : "";
            this.patience = Deadline.of(request.query());
            this.answerDue = System.nanoTime() + patience.toNanos();
        }

        void start() {
            drain.requestBegan();
            request.response()
                    .headersEndHandler(answering -> {
                        if (drain.begun()) {
                            request.response().putHeader(HttpHeaders.CONNECTION, HttpHeaders.CLOSE);
                        }
                    })
                    .bodyEndHandler(answered -> finish())
                    .closeHandler(closed -> {
                        abandoned.complete("its caller hung up");
                        finish();
                    });
            request.handler(this::take).endHandler(end -> arrive());
            read();
        }

        private void expire() {
            HttpAnswer late = HttpAnswer.refusal(
                    504,
                    "The route at " + Text.quote(path) + " gave no answer in " + patience.toMillis()
                            + " ms; `serai trace` shows the step that it was in.");
            if (arrived) {
                late.send(request.response());
            } else {
                refuse(request, late);
            }
            abandoned.complete("its caller's timeout has passed");
        }

        private void read() {
            awaitBody();
            request.resume();
        }

        private void awaitBody() {
            bodyDue = System.nanoTime() + BODY_TIME.toNanos();
            loop.owner().cancelTimer(timer);
            keepTime();
        }

        // One timer serves both, and is not set anew for a time that is only put off.
        private void keepTime() {
            long now = System.nanoTime();
            if (answerDue - now <= 0) {
                expire();
            } else if (bodyDue - now <= 0) {
                refuse(request, TOO_SLOW);
            } else {
                long left = TimeUnit.NANOSECONDS.toMillis(Math.min(answerDue - now, bodyDue - now));
                timer = loop.owner().setTimer(left + 1, fired -> keepTime());
            }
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
                refuse(request, TOO_LARGE);
            } else if (before <= SMALL_BODY && size > SMALL_BODY) {
                bodyDue = answerDue;
                request.pause();
                reading.await(route, 1, read);
            } else if (before >> 20 != size >> 20) {
                awaitBody();
            }
        }

        private void arrive() {
            arrived = true;
            bodyDue = answerDue;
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

        private void work() {
            routed = true;
            Buffer whole = blocks.size() == 1
                    ? blocks.get(0)
                    : blocks.stream().reduce(Buffer.buffer(size), Buffer::appendBuffer);
            byte[] body = whole.getBytes();
            blocks.clear();
            threads.run(() -> review(body), loop.owner());
        }

        private void review(byte[] body) {
            HttpAnswer answer = BROKEN;
            try {
                answer = reviewer.answer(path, body, abandoned);
            } finally {
                HttpAnswer last = answer;
                loop.runOnContext(done -> reviewed(last));
            }
        }

        /** Until now the route's share stayed taken, even if the caller had gone. */
        private void reviewed(HttpAnswer answer) {
            release();
            answer.send(request.response());
        }

        /** The caller has had an answer, or has gone. */
        private void finish() {
            if (over) {
                return;
            }
            over = true;
            blocks.clear();
            loop.owner().cancelTimer(timer);
            if (!routed) {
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
