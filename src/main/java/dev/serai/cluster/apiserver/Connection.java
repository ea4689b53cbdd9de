package dev.serai.cluster.apiserver;

import com.fasterxml.jackson.core.JsonParser;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Text;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Requests to one API server. Each is sent once, has a deadline, and fails as a {@link ClusterException}. */
final class Connection implements AutoCloseable {
    static final String MANAGER = "serai";
    static final String JSON = "application/json";

    /** Leader election counts on a write being over after this long. */
    static final Duration WRITE_PATIENCE = Duration.ofSeconds(5);

    static final Duration READ_PATIENCE = Duration.ofSeconds(10);

    private static final Duration RETIREMENT = Duration.ofSeconds(30);
    private static final int ERROR_BYTES = 64 * 1024;

    private final Clients clients;
    private final Vertx vertx;
    private volatile HttpClient http;

    interface Reader<T> {
        T read(JsonParser body) throws IOException;
    }

    /** A 404 for the path itself. Unlike one that names an object, it proves nothing about that object. */
    static final class NoSuchPath extends ClusterException {
        private static final long serialVersionUID = 1L;

        NoSuchPath(String path) {
            super(503, "the API server does not serve " + path.replaceFirst("\\?.*", ""));
        }
    }

    Connection(Config config, Vertx vertx) {
        this.clients = new Clients(config, vertx);
        this.vertx = vertx;
        this.http = clients.http();
    }

    String address() {
        return clients.address();
    }

    KubernetesClient client() {
        return clients.kubernetes();
    }

    Json get(String path) {
        return get(path, JSON, READ_PATIENCE, JsonText::next);
    }

    <T> T get(String path, String accept, Duration patience, Reader<T> reader) {
        return exchange(
                path, patience, request -> request.header("Accept", accept).header("Accept-Encoding", "gzip"), reader);
    }

    Json write(String method, String path, Object body) {
        String type = method.equals("PATCH") ? "application/merge-patch+json" : JSON;
        String options = "?timeout=" + WRITE_PATIENCE.toSeconds() + "s"
                + (method.equals("DELETE") ? "" : "&fieldManager=" + MANAGER);
        return exchange(
                path + options,
                WRITE_PATIENCE,
                request -> request.method(method, type, JsonText.write(body)),
                JsonText::next);
    }

    private <T> T exchange(String path, Duration patience, Consumer<HttpRequest.Builder> content, Reader<T> reader) {
        HttpClient used = http;
        HttpRequest.Builder request =
                used.newHttpRequestBuilder().uri(address() + path).timeout(patience.toMillis(), TimeUnit.MILLISECONDS);
        content.accept(request);
        try (Reply reply = new Reply(used, request.build(), patience)) {
            if (reply.code() / 100 != 2) {
                throw refusal(path, reply);
            }
            try (JsonParser body = JsonText.parser(reply.decoded())) {
                T result = reader.read(body);
                // Reading to the end lets the connection be used again.
                reply.readNBytes(ERROR_BYTES);
                return result;
            }
        } catch (IOException e) {
            if (e instanceof SocketTimeoutException) {
                retire(used);
            }
            throw new ClusterException(ClusterException.NO_ANSWER, "no answer from " + address() + ": " + rootCause(e));
        }
    }

    // Whatever silenced one connection has probably silenced the idle ones, and each would cost a timeout to find out.
    private synchronized void retire(HttpClient used) {
        if (http == used && !used.isClosed()) {
            http = clients.http();
            vertx.setTimer(RETIREMENT.toMillis(), timer -> used.close());
        }
    }

    private static ClusterException refusal(String path, Reply reply) throws IOException {
        String message;
        boolean namesObject;
        try {
            Json status = JsonText.parse(reply.readNBytes(ERROR_BYTES));
            message = status.get("message").text("no reason given");
            namesObject = !status.get("details", "name").text().isEmpty();
        } catch (MalformedException e) {
            message = "the answer is not from a Kubernetes API server";
            namesObject = false;
        }
        return reply.code() == ClusterException.NOT_FOUND && !namesObject
                ? new NoSuchPath(path)
                : new ClusterException(reply.code(), message + " (" + reply.code() + ")", reply.retryAfter());
    }

    static String rootCause(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null
                ? rootCause(cause)
                : Text.line(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
    }

    @Override
    public synchronized void close() {
        http.close();
        clients.close();
    }
}
