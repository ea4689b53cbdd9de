package dev.serai.cluster.apiserver;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpConnection;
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

    private static final Duration BEAT = Duration.ofSeconds(1);

    /** For the requests that are under way when the server announces its shutdown. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Vertx vertx;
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

    TcpConnections(Vertx vertx, Listener listener) {
        this.vertx = vertx;
        this.listener = listener;
    }

    /** Whether the latest connection is HTTP/2. */
    boolean multiplexed() {
        return multiplexed;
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

    void opened(HttpConnection connection) {
        // Each request on it fails with the same cause.
        connection.exceptionHandler(failure -> {});
        boolean http2 = speaksHttp2(connection);
        if (http2) {
            shared.add(connection);
            // A server that is stopping says so at once, but keeps its watches open for up to a minute.
            connection.goAwayHandler(notice -> leave(connection, GRACE));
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
        // On the same beat as the others: waking up for each of a thousand costs more than its ping does.
        long first = PING.toMillis() - Math.floorMod(TimeUnit.NANOSECONDS.toMillis(System.nanoTime()), BEAT.toMillis());
        return vertx.setPeriodic(first, PING.toMillis(), timer -> {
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
}
