package dev.serai.cluster.kubeconfig;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.RequestConfig;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.StandardHttpClient;
import io.fabric8.kubernetes.client.http.StandardHttpClientBuilder;
import io.fabric8.kubernetes.client.http.StandardHttpRequest;
import io.fabric8.kubernetes.client.http.StandardWebSocketBuilder;
import io.fabric8.kubernetes.client.http.WebSocket;
import io.fabric8.kubernetes.client.http.WebSocketResponse;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpConnection;
import java.net.HttpURLConnection;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** fabric8's client, asking with a session's credentials. It waits for them without blocking, which no interceptor can. */
public final class SessionClient extends StandardHttpClient<SessionClient, HttpClient.Factory, SessionClient.Builder> {
    /** In chunks; an API server's is one. */
    private static final int LONGEST_REFUSAL = 16;

    private final Session session;
    private final Transport transport;

    /** A derived client shares its origin's connections. */
    static final class Builder extends StandardHttpClientBuilder<SessionClient, HttpClient.Factory, Builder> {
        private final Session session;
        private final Transport transport;

        Builder(Session session, Transport transport) {
            super(() -> new Builder(session, transport));
            this.session = session;
            this.transport = transport;
        }

        @Override
        public SessionClient build() {
            return new SessionClient(this, client == null ? new AtomicBoolean() : client.getClosed());
        }

        @Override
        protected Builder newInstance(HttpClient.Factory factory) {
            return new Builder(session, transport);
        }
    }

    /** One that speaks HTTP/2 if it can. The caller closes it, and its keeper hears of each connection. */
    public static SessionClient of(Session session, Vertx vertx, Handler<HttpConnection> keeper) {
        return new Builder(session, new Transport(vertx, keeper)).build();
    }

    /** For camel-kubernetes. No variable or file is consulted. The caller closes it. */
    public static KubernetesClient kubernetes(Session session, Vertx vertx, Duration patience) {
        Config config = Config.empty();
        config.setMasterUrl(session.server() + "/");
        if (!session.resolved().namespace().isEmpty()) {
            config.setNamespace(session.resolved().namespace());
        }
        // fabric8 would repeat a failed request for 20 s, even a POST; the queue backs off instead.
        config.setRequestRetryBackoffLimit(0);
        config.setRequestTimeout((int) patience.toMillis());
        HttpClient.Factory clients = new HttpClient.Factory() {
            @Override
            public HttpClient.Builder newBuilder(Config ignored) {
                return newBuilder();
            }

            @Override
            public HttpClient.Builder newBuilder() {
                Builder builder = new Builder(session, new Transport(vertx, null));
                builder.tag(config.getRequestConfig());
                return builder;
            }
        };
        return new KubernetesClientBuilder()
                .withConfig(config)
                .withHttpClientFactory(clients)
                .build();
    }

    private SessionClient(Builder builder, AtomicBoolean closed) {
        super(builder, closed);
        this.session = builder.session;
        this.transport = builder.transport;
    }

    @Override
    public CompletableFuture<HttpResponse<AsyncBody>> consumeBytesDirect(
            StandardHttpRequest request, AsyncBody.Consumer<List<ByteBuffer>> consumer) {
        Attempts attempts = new Attempts(request, consumer);
        return session.ticket()
                .thenCompose(ticket -> attempts.send(ticket)
                        .thenCompose(response -> response.code() == HttpURLConnection.HTTP_UNAUTHORIZED
                                ? attempts.again(ticket, response)
                                : CompletableFuture.completedFuture(response)));
    }

    /** One request, and after a 401 one more if there are other credentials. The server has not acted on the first. */
    private final class Attempts {
        private final long began = System.nanoTime();
        private final StandardHttpRequest request;
        private final AsyncBody.Consumer<List<ByteBuffer>> consumer;
        private volatile @Nullable AsyncBody dropped;
        private int droppedChunks;

        Attempts(StandardHttpRequest request, AsyncBody.Consumer<List<ByteBuffer>> consumer) {
            this.request = request;
            this.consumer = consumer;
        }

        CompletableFuture<HttpResponse<AsyncBody>> send(Session.Ticket ticket) {
            StandardHttpRequest.Builder signed = request.newBuilder();
            Duration patience = request.getTimeout();
            if (patience != null && patience.toMillis() > 0) {
                // A write that its caller has given up on must not go out when a slow plugin ends at last.
                long left = patience.minusNanos(System.nanoTime() - began).toMillis();
                if (left <= 0) {
                    return CompletableFuture.failedFuture(new TimeoutException("the credentials came too late"));
                }
                signed.timeout(left, TimeUnit.MILLISECONDS);
            }
            sign(signed, ticket);
            return transport.client(ticket).consumeBytesDirect(signed.build(), this::receive);
        }

        CompletableFuture<HttpResponse<AsyncBody>> again(Session.Ticket refused, HttpResponse<AsyncBody> refusal) {
            boolean spent = request.body() instanceof StandardHttpRequest.InputStreamBodyContent;
            return session.replace(refused)
                    .exceptionallyCompose(failure -> {
                        drop(refusal.body());
                        return CompletableFuture.failedFuture(failure);
                    })
                    .thenCompose(next -> {
                        if (spent || next.equals(refused)) {
                            return CompletableFuture.completedFuture(refusal);
                        }
                        drop(refusal.body());
                        return send(next);
                    });
        }

        // Cancelling would close the connection, which the next request may have taken from the pool by then.
        private void drop(AsyncBody body) {
            dropped = body;
            body.consume();
        }

        private void receive(List<ByteBuffer> chunks, AsyncBody body) throws Exception {
            if (!body.equals(dropped)) {
                consumer.consume(chunks, body);
            } else if (++droppedChunks < LONGEST_REFUSAL) {
                body.consume();
            } else {
                body.cancel();
            }
        }
    }

    @Override
    public CompletableFuture<WebSocketResponse> buildWebSocketDirect(
            StandardWebSocketBuilder request, WebSocket.Listener listener) {
        return session.ticket().thenCompose(ticket -> {
            StandardWebSocketBuilder signed = request.newBuilder();
            sign(signed, ticket);
            return transport.client(ticket).buildWebSocketDirect(signed, listener);
        });
    }

    private void sign(BasicBuilder request, Session.Ticket ticket) {
        request.setHeader("User-Agent", "serai");
        if (!ticket.destination().compressed()) {
            request.setHeader("Accept-Encoding", "identity");
        }
        if (!ticket.credentials().authorization().isEmpty()) {
            request.setHeader("Authorization", ticket.credentials().authorization());
        }
        impersonation(getTag(RequestConfig.class)).addHeaders(request::header);
    }

    /** The kubeconfig's, unless a bean names another user for some requests, as with kubectl's {@code --as}. */
    private Impersonation impersonation(@Nullable RequestConfig requests) {
        if (requests == null
                || Objects.toString(requests.getImpersonateUsername(), "").isEmpty()) {
            return session.resolved().impersonation();
        }
        return new Impersonation(
                requests.getImpersonateUsername(),
                "",
                List.of(Objects.requireNonNullElse(requests.getImpersonateGroups(), new String[0])),
                Objects.requireNonNullElse(requests.getImpersonateExtras(), Map.of()));
    }

    @Override
    protected void doClose() {
        transport.close();
    }
}
