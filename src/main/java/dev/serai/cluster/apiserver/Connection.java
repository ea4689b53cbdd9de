package dev.serai.cluster.apiserver;

import dev.serai.cluster.ClusterException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Text;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.vertx.core.Vertx;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * Requests to one API server. Each is sent once, has a deadline, and fails as a {@link ClusterException}. The methods
 * that return a future never block, and the future ends on an event loop.
 */
final class Connection implements AutoCloseable {
    static final String MANAGER = "serai";
    static final String JSON = "application/json";

    /** Leader election counts on a write being over after this long. */
    static final Duration WRITE_PATIENCE = Duration.ofSeconds(5);

    static final Duration READ_PATIENCE = Duration.ofSeconds(10);

    private static final Duration RETIREMENT = Duration.ofSeconds(30);
    /** For an answer that keeps trickling in, and so is never silent for long enough. */
    private static final Duration BACKSTOP = Duration.ofMinutes(1);

    private final Vertx vertx;
    private final Clients clients;
    private final TcpConnections sockets;
    private final ServerLimits limits;
    private final Set<Reply> underWay = ConcurrentHashMap.newKeySet();
    private volatile HttpClient http;
    private volatile boolean closed;

    /** A 404 for the path itself. Unlike one that names an object, it proves nothing about that object. */
    static final class NoSuchPath extends ClusterException {
        private static final long serialVersionUID = 1L;

        NoSuchPath(String path) {
            super(503, "the API server does not serve " + path.replaceFirst("\\?.*", ""));
        }
    }

    Connection(Config config, Vertx vertx, TcpConnections.Listener listener, ServerLimits limits) {
        this.vertx = vertx;
        this.limits = limits;
        this.clients = new Clients(config, vertx);
        this.sockets = new TcpConnections(vertx, clients.address(), listener);
        this.http = clients.http(sockets::hook);
    }

    String address() {
        return clients.address();
    }

    ServerLimits limits() {
        return limits;
    }

    /** For camel-kubernetes. */
    KubernetesClient client() {
        return clients.kubernetes();
    }

    /** Whether requests share a connection, which pings then watch over. */
    boolean multiplexed() {
        return sockets.multiplexed();
    }

    Json get(String path) {
        return get(path, JSON);
    }

    Json get(String path, String accept) {
        return json(await(open(path, accept).thenCompose(reply -> reply.readAll(READ_PATIENCE))));
    }

    /** For a small answer. */
    CompletableFuture<Json> ask(String path) {
        return open(path, JSON)
                .thenCompose(reply -> reply.readAll(READ_PATIENCE))
                .thenApply(this::json);
    }

    /** Ends once the server has said yes. The caller must then read the reply, or cancel it. */
    CompletableFuture<Reply> open(String path, String accept) {
        return send(
                path, READ_PATIENCE, request -> request.header("Accept", accept).header("Accept-Encoding", "gzip"));
    }

    Json write(String method, String path, Object body) {
        return json(await(sendWrite(method, path, body)));
    }

    CompletableFuture<Json> writeLater(String method, String path, Object body) {
        return sendWrite(method, path, body).thenApply(this::json);
    }

    private CompletableFuture<byte[]> sendWrite(String method, String path, Object body) {
        String type = method.equals("PATCH") ? "application/merge-patch+json" : JSON;
        String options = "?timeout=" + WRITE_PATIENCE.toSeconds() + "s"
                + (method.equals("DELETE") ? "" : "&fieldManager=" + MANAGER + ApiPaths.validation(path));
        return send(path + options, WRITE_PATIENCE, request -> request.method(method, type, JsonText.write(body)))
                .thenCompose(reply -> reply.readAll(WRITE_PATIENCE));
    }

    CompletableFuture<Boolean> after(Duration delay) {
        CompletableFuture<Boolean> due = new CompletableFuture<>();
        vertx.setTimer(delay.toMillis(), timer -> due.complete(true));
        return due;
    }

    static <T> T await(CompletableFuture<T> answer) {
        try {
            return answer.get(BACKSTOP.toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw new ClusterException(ClusterException.NO_ANSWER, "the answer took over a minute");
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
        HttpClient used = http;
        HttpRequest.Builder request = used.newHttpRequestBuilder().uri(address() + path);
        content.accept(request);
        long deadline = System.nanoTime() + patience.toNanos();
        Reply reply = new Reply(vertx, address(), patience, limits);
        underWay.add(reply);
        reply.end().whenComplete((whole, failure) -> {
            underWay.remove(reply);
            if (failure instanceof Reply.Silence && !multiplexed()) {
                retire(used);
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
        return reply.head()
                .thenCompose(head -> head.code() / 100 == 2
                        ? CompletableFuture.completedFuture(reply)
                        : refused(path, head, reply.readAll(patience)));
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
    private synchronized void retire(HttpClient used) {
        if (http == used && !closed) {
            http = clients.http(sockets::hook);
            vertx.setTimer(RETIREMENT.toMillis(), timer -> used.close());
        }
    }

    private Json json(byte[] body) {
        try {
            return JsonText.parse(body);
        } catch (MalformedException e) {
            throw new ClusterException(
                    ClusterException.NO_ANSWER, "no answer from " + address() + ": " + limits.shown(rootCause(e)));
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

    static String rootCause(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null
                ? rootCause(cause)
                : Text.line(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        underWay.forEach(reply -> reply.fail(stopping()));
        http.close();
        clients.close();
    }
}
