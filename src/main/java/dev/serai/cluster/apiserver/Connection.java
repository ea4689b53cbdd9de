package dev.serai.cluster.apiserver;

import dev.serai.cluster.ClusterException;
import dev.serai.cluster.WriteTimer;
import dev.serai.cluster.kubeconfig.Session;
import dev.serai.cluster.kubeconfig.SessionClient;
import dev.serai.resource.Json;
import dev.serai.resource.JsonSpan;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.vertx.core.Vertx;
import io.vertx.core.impl.ContextInternal;
import io.vertx.core.impl.VertxInternal;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Requests to one API server. Each has a deadline, and fails as a {@link ClusterException}. The methods
 * that return a future never block, and the future ends on an event loop.
 */
final class Connection implements AutoCloseable {
    static final String MANAGER = "serai";
    static final String JSON = "application/json";

    /** For one object, discovery, and the opening of a watch. */
    static final Duration READ_PATIENCE = Duration.ofSeconds(10);

    /** The server gives up on a list after a minute, and says so. */
    static final Duration LIST_PATIENCE = Duration.ofSeconds(65);

    /** How often client-go repeats a request that the server has put off. */
    static final int REPEATS = 10;

    private static final Duration RETIREMENT = WriteTimer.LONGEST;
    /** For an answer that keeps trickling in, and so is never silent for long enough. */
    private static final Duration BACKSTOP = Duration.ofMinutes(3);

    private final Vertx vertx;
    /** Its requests and their timers all run here: each hop to another thread costs as much as the work. */
    private final ContextInternal loop;

    private final Session session;
    private final WriteTimer writeTimer;
    private final TcpConnections sockets;
    private final ServerLimits limits;
    private final Set<Reply> underWay = ConcurrentHashMap.newKeySet();
    private volatile SessionClient http;
    private volatile boolean closed;

    /** A 404 for the path itself. Unlike one that names an object, it proves nothing about that object. */
    static final class NoSuchPath extends ClusterException {
        private static final long serialVersionUID = 1L;

        NoSuchPath(String path) {
            super(503, "the API server does not serve " + path.replaceFirst("\\?.*", ""));
        }
    }

    Connection(
            Session session,
            Vertx vertx,
            TcpConnections.Listener listener,
            ServerLimits limits,
            WriteTimer writeTimer) {
        this.session = session;
        this.vertx = vertx;
        this.loop = ((VertxInternal) vertx).createEventLoopContext();
        this.limits = limits;
        this.writeTimer = writeTimer;
        this.sockets = new TcpConnections(vertx, listener);
        this.http = SessionClient.of(session, vertx, sockets::opened);
    }

    String address() {
        return session.server();
    }

    ScheduledExecutorService eventLoop() {
        return loop.nettyEventLoop();
    }

    ServerLimits limits() {
        return limits;
    }

    /** Whether requests share a connection, which pings then watch over. */
    boolean multiplexed() {
        return sockets.multiplexed();
    }

    Json get(String path) {
        return read(() -> ask(path));
    }

    /** For a small answer. */
    CompletableFuture<Json> ask(String path) {
        return ask(path, JSON, READ_PATIENCE);
    }

    CompletableFuture<Json> ask(String path, String accept, Duration patience) {
        return open(path, accept, patience)
                .thenCompose(reply -> reply.readAll(patience))
                .thenApply(this::json);
    }

    /** Ends once the server has said yes. The caller must then read the reply, or cancel it. */
    CompletableFuture<Reply> open(String path, String accept, Duration patience) {
        return send(path, patience, request -> request.header("Accept", accept).header("Accept-Encoding", "gzip"));
    }

    /** The answer is for {@link #resource}, on a thread that has the time. */
    CompletableFuture<byte[]> write(Write write) {
        String method = write.method();
        String type = method.equals("PATCH") ? "application/merge-patch+json" : JSON;
        String options = method.equals("DELETE") ? "" : "&fieldManager=" + MANAGER + ApiPaths.validation(write.path());
        return writeTimer.send(
                write.ref(),
                patience -> send(
                                write.path() + "?timeout=" + patience.toMillis() + "ms" + options,
                                patience,
                                request -> request.method(method, type, JsonText.write(write.body())))
                        .thenCompose(reply -> reply.readAll(patience)));
    }

    /** Waits for the answer, and asks again while the server says "later". */
    static <T> T read(Supplier<CompletableFuture<T>> request) {
        for (int repeats = 0; ; repeats++) {
            try {
                return await(request.get());
            } catch (ClusterException e) {
                if (!e.putOff() || repeats == REPEATS) {
                    throw e;
                }
                pause(e);
            }
        }
    }

    static void pause(ClusterException refusal) {
        try {
            Thread.sleep(refusal.putOff() ? Math.max(1000, refusal.retryAfter().toMillis()) : 1000);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw stopping();
        }
    }

    CompletableFuture<Boolean> after(Duration delay) {
        CompletableFuture<Boolean> due = new CompletableFuture<>();
        vertx.setTimer(delay.toMillis(), timer -> due.complete(true));
        return due;
    }

    static <T> T await(CompletableFuture<T> answer) {
        // A thread that has been interrupted still gets what is known.
        if (answer.isDone() && !answer.isCompletedExceptionally()) {
            return answer.join();
        }
        try {
            return answer.get(BACKSTOP.toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new ClusterException(
                    ClusterException.NO_ANSWER, "the answer took over " + BACKSTOP.toMinutes() + " minutes");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw stopping();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        }
    }

    private CompletableFuture<Reply> send(String path, Duration patience, Consumer<HttpRequest.Builder> content) {
        // A worker that has been told to stop must not go on to write.
        if (closed || Thread.currentThread().isInterrupted()) {
            return CompletableFuture.failedFuture(stopping());
        }
        HttpRequest.Builder request = http.newHttpRequestBuilder().uri(address() + path);
        content.accept(request);
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            return CompletableFuture.supplyAsync(
                            () -> send(request, patience, deadline), task -> loop.runOnContext(now -> task.run()))
                    .thenCompose(reply -> reply.head()
                            .thenCompose(head -> head.code() / 100 == 2
                                    ? CompletableFuture.completedFuture(reply)
                                    : refused(path, head, reply.readAll(patience))));
        } catch (RejectedExecutionException e) {
            return CompletableFuture.failedFuture(stopping());
        }
    }

    private Reply send(HttpRequest.Builder request, Duration patience, long deadline) {
        SessionClient used = http;
        Reply reply = new Reply(vertx, address(), patience, limits);
        underWay.add(reply);
        reply.end().whenComplete((whole, failure) -> {
            underWay.remove(reply);
            if (failure instanceof Reply.Silence && !multiplexed()) {
                retire(used);
                // A watch that is overdue is the only sign that a slow answer will never come.
                if (!reply.head().isCompletedExceptionally()) {
                    underWay.stream().filter(other -> !other.head().isDone()).forEach(other -> other.fail(failure));
                }
            }
        });
        if (closed) {
            reply.fail(stopping());
        }
        sockets.turn(reply.head()).whenComplete((turn, unreachable) -> {
            if (unreachable != null) {
                reply.fail(unreachable);
                return;
            }
            // Vert.x then drops a request that is still waiting for a connection at the deadline.
            long left = Math.max(1, TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime()));
            reply.send(used, request.timeout(left, TimeUnit.MILLISECONDS).build(), patience);
        });
        return reply;
    }

    private CompletableFuture<Reply> refused(String path, HttpResponse<?> head, CompletableFuture<byte[]> text) {
        // The server closes the connection after a 401, and Vert.x then drops a body that has not been read yet.
        return text.exceptionallyCompose(lost -> CompletableFuture.failedFuture(
                        head.code() == HttpURLConnection.HTTP_UNAUTHORIZED
                                ? new ClusterException(head.code(), "Unauthorized (401)")
                                : lost))
                .thenCompose(body -> CompletableFuture.failedFuture(refusal(path, head, body)));
    }

    // Without pings: whatever silenced one connection has probably silenced the idle ones, and each would cost a
    // timeout to find out.
    private synchronized void retire(SessionClient used) {
        if (http == used && !closed) {
            http = SessionClient.of(session, vertx, sockets::opened);
            vertx.setTimer(RETIREMENT.toMillis(), timer -> used.close());
        }
    }

    Resource resource(Kind kind, byte[] body) {
        return understood(() -> Resource.of(kind, JsonSpan.object(body)));
    }

    private Json json(byte[] body) {
        return understood(() -> JsonText.parse(body));
    }

    private <T> T understood(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (MalformedException e) {
            throw new ClusterException(
                    ClusterException.NO_ANSWER, "no answer from " + address() + ": " + limits.shown(Text.rootCause(e)));
        }
    }

    private ClusterException refusal(String path, HttpResponse<?> head, byte[] body) {
        String message;
        boolean namesObject;
        try {
            Json status = JsonText.parse(body);
            message = limits.shown(status.get("message").text("no reason given"));
            namesObject = !status.get("details", "name").text().isEmpty();
        } catch (MalformedException e) {
            message = "the answer is not from a Kubernetes API server";
            namesObject = false;
        }
        return head.code() == ClusterException.NOT_FOUND && !namesObject
                ? new NoSuchPath(path)
                : new ClusterException(head.code(), message + " (" + head.code() + ")", retryAfter(head));
    }

    private static Duration retryAfter(HttpResponse<?> head) {
        String seconds = head.header("Retry-After");
        return seconds != null && seconds.matches("\\d{1,4}")
                ? Duration.ofSeconds(Long.parseLong(seconds))
                : Duration.ZERO;
    }

    private static ClusterException stopping() {
        return new ClusterException(ClusterException.NO_ANSWER, "Serai is stopping");
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        underWay.forEach(reply -> reply.fail(stopping()));
        http.close();
    }
}
