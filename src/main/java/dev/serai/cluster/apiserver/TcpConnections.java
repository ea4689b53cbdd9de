package dev.serai.cluster.apiserver;

import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ApplicationProtocolConfig.Protocol;
import io.netty.handler.ssl.ApplicationProtocolConfig.SelectedListenerFailureBehavior;
import io.netty.handler.ssl.ApplicationProtocolConfig.SelectorFailureBehavior;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.IdentityCipherSuiteFilter;
import io.netty.handler.ssl.JdkSslContext;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.net.SSLEngineOptions;
import io.vertx.core.spi.tls.SslContextFactory;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * The TCP connections to one API server. Where the server speaks HTTP/2, all requests share one, as far as its limit
 * of streams allows, and pings tell whether that is still alive.
 */
final class TcpConnections {
    /** A connection is pinged this often, and is dead if the answer has not come by the next time. */
    static final Duration PING = Duration.ofSeconds(5);

    private static final int MOST_SHARED = 64;
    private static final int STREAM_WINDOW = 256 * 1024;
    /** Room for every stream's window, so that a reply which is not being read holds up no other. */
    private static final int CONNECTION_WINDOW = 1 << 28;

    private final Vertx vertx;
    private final boolean secure;
    private final Listener listener;
    /** The HTTP/2 connections that take new requests. */
    private final Set<HttpConnection> shared = ConcurrentHashMap.newKeySet();

    private volatile boolean multiplexed;
    private boolean connectedOnce;
    private CompletableFuture<Boolean> dialling = CompletableFuture.completedFuture(true);

    /** Called on an event loop. */
    interface Listener {
        /** The server has answered a ping. */
        void heard();

        /** A connection has ended or is about to, so the next may lead to another server. */
        void lost();

        /** A ping has gone unanswered. */
        void silent();
    }

    TcpConnections(Vertx vertx, String address, Listener listener) {
        this.vertx = vertx;
        this.secure = address.regionMatches(true, 0, "https:", 0, 6);
        this.listener = listener;
    }

    /** Whether the latest connection is HTTP/2. */
    boolean multiplexed() {
        return multiplexed;
    }

    /** fabric8 has no setting for HTTP/2, and shows its options to nothing but the Vert.x that it is given. */
    @SuppressWarnings("deprecation") // The builder that replaces connectionHandler is not the way that fabric8 takes.
    Vertx hook(Vertx given) {
        InvocationHandler sharing = (proxy, method, arguments) -> {
            // In the clear HTTP/2 takes an Upgrade header, which a proxy such as kubectl's would pass on as a tunnel.
            if (secure && arguments != null && arguments[0] instanceof HttpClientOptions options) {
                offerHttp2(options);
            }
            Object result = method.invoke(given, arguments);
            return result instanceof HttpClient client ? client.connectionHandler(this::opened) : result;
        };
        return (Vertx) Proxy.newProxyInstance(Vertx.class.getClassLoader(), new Class<?>[] {Vertx.class}, sharing);
    }

    private static void offerHttp2(HttpClientOptions options) {
        if (options.isSsl()) {
            options.setProtocolVersion(HttpVersion.HTTP_2)
                    .setUseAlpn(true)
                    .setHttp2MaxPoolSize(MOST_SHARED)
                    .setHttp2ConnectionWindowSize(CONNECTION_WINDOW)
                    .setSslEngineOptions(new Alpn(options.getSslEngineOptions()))
                    .setSslHandshakeTimeout(PING.toSeconds())
                    .getInitialSettings()
                    .setInitialWindowSize(STREAM_WINDOW);
        }
    }

    /**
     * When a request may be sent. Vert.x dials once for each request that finds no connection, so the first goes
     * alone. If it gets no connection, those that waited for it fail as it did.
     *
     * @param answered ends once this request has been answered or has failed
     */
    synchronized CompletableFuture<?> turn(CompletableFuture<?> answered) {
        if (dialling.isDone() && shared.isEmpty() && (multiplexed || !connectedOnce)) {
            CompletableFuture<Boolean> next = new CompletableFuture<>();
            answered.whenComplete((reply, failure) -> {
                if (failure == null || !shared.isEmpty()) {
                    next.complete(true);
                } else {
                    next.completeExceptionally(failure);
                }
            });
            dialling = next;
            return CompletableFuture.completedFuture(true);
        }
        return dialling.isDone() ? CompletableFuture.completedFuture(true) : dialling;
    }

    private void opened(HttpConnection connection) {
        // Each request on it fails with the same cause.
        connection.exceptionHandler(failure -> {});
        boolean http2 = speaksHttp2(connection);
        if (http2) {
            shared.add(connection);
            // A server that is stopping says so at once, but keeps its watches open for up to a minute.
            connection.goAwayHandler(notice -> leave(connection, Connection.WRITE_PATIENCE));
        }
        long timer = http2 ? ping(connection) : -1;
        connection.closeHandler(closed -> {
            vertx.cancelTimer(timer);
            if (shared.remove(connection) || !http2) {
                listener.lost();
            }
        });
        multiplexed = http2;
        CompletableFuture<Boolean> waiting;
        synchronized (this) {
            connectedOnce = true;
            waiting = dialling;
        }
        // The pool has the connection only after this returns.
        vertx.runOnContext(later -> waiting.complete(true));
    }

    private static boolean speaksHttp2(HttpConnection connection) {
        return connection.getWindowSize() >= 0;
    }

    private long ping(HttpConnection connection) {
        boolean[] answered = {true};
        return vertx.setPeriodic(PING.toMillis(), timer -> {
            if (!shared.contains(connection)) {
                return;
            }
            if (answered[0]) {
                answered[0] = false;
                connection.ping(Buffer.buffer(new byte[8])).onSuccess(pong -> {
                    answered[0] = true;
                    listener.heard();
                });
            } else {
                listener.silent();
                leave(connection, Duration.ZERO);
            }
        });
    }

    /** @param grace for the requests that are under way */
    private void leave(HttpConnection connection, Duration grace) {
        if (shared.remove(connection)) {
            listener.lost();
            if (grace.isZero()) {
                connection.shutdown(0, TimeUnit.MILLISECONDS);
            } else {
                // A grace given to Vert.x would also hold up Serai's own stop.
                vertx.setTimer(grace.toMillis(), timer -> connection.shutdown(0, TimeUnit.MILLISECONDS));
            }
        }
    }

    /** fabric8's TLS, with the offer of HTTP/2 that it leaves out. */
    private static final class Alpn extends JdkSSLEngineOptions {
        private static final ApplicationProtocolConfig OFFER = new ApplicationProtocolConfig(
                Protocol.ALPN,
                SelectorFailureBehavior.NO_ADVERTISE,
                SelectedListenerFailureBehavior.ACCEPT,
                "h2",
                "http/1.1");

        private final SSLEngineOptions usual;

        Alpn(SSLEngineOptions usual) {
            this.usual = usual;
        }

        @Override
        public SslContextFactory sslContextFactory() {
            return () -> {
                JdkSslContext made = (JdkSslContext) usual.sslContextFactory().create();
                return new JdkSslContext(
                        made.context(),
                        true,
                        made.cipherSuites(),
                        IdentityCipherSuiteFilter.INSTANCE,
                        OFFER,
                        ClientAuth.NONE,
                        null,
                        false);
            };
        }

        @Override
        public Alpn copy() {
            return this;
        }
    }
}
