package dev.serai.cluster.apiserver;

import dev.serai.cluster.ClusterException;
import dev.serai.cluster.kubeconfig.SessionClient;
import dev.serai.resource.Text;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.StandardHttpRequest;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.compression.JdkZlibDecoder;
import io.netty.handler.codec.compression.ZlibWrapper;
import io.vertx.core.Vertx;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The response to one request, handed on as it arrives. No thread waits for it, and only a few chunks are ever
 * buffered. Any wait for the server that outlasts the patience fails it with {@link Silence}.
 */
final class Reply {
    /** For a member's small answer that keeps trickling in, and so is never silent for long enough. */
    private static final Duration SLOWEST = Duration.ofSeconds(30);

    private static final int CHUNKS_AHEAD = 4;

    private final Vertx vertx;
    private final String address;
    private final ServerLimits limits;
    private final CompletableFuture<HttpResponse<AsyncBody>> head = new CompletableFuture<>();
    private final CompletableFuture<Void> end = new CompletableFuture<>();
    /** The chunks that the reader has yet to take. While there are any, the wait is not the server's fault. */
    private final AtomicInteger unread = new AtomicInteger();

    private volatile long heardAt;
    private volatile Consumer<byte[]> reader = chunk -> {};
    private long timer = -1;

    static final class Silence extends ClusterException {
        private static final long serialVersionUID = 1L;

        Silence(String address, Duration patience) {
            super(NO_ANSWER, "no answer from " + address + ": nothing came for " + patience.toSeconds() + " s");
        }
    }

    /** The patience runs from now. */
    Reply(Vertx vertx, String address, Duration patience, ServerLimits limits) {
        this.limits = limits;
        this.vertx = vertx;
        this.address = address;
        end.whenComplete((whole, failure) -> {
            stopClock();
            if (failure != null) {
                head.completeExceptionally(failure);
                head.thenAccept(Reply::drop);
            }
        });
        startClock(patience);
    }

    void send(SessionClient client, HttpRequest request, Duration patience) {
        if (end.isDone()) {
            return;
        }
        CompletableFuture.completedFuture(request)
                .thenCompose(same ->
                        client.consumeBytesDirect((StandardHttpRequest) request, (buffers, body) -> take(buffers)))
                .whenComplete((response, failure) -> {
                    if (failure != null) {
                        boolean late = cause(failure) instanceof TimeoutException;
                        fail(late ? new Silence(address, patience) : failure);
                    } else {
                        stopClock();
                        if (!head.complete(response)) {
                            drop(response);
                        }
                    }
                });
    }

    /** The status and the headers. */
    CompletableFuture<HttpResponse<AsyncBody>> head() {
        return head;
    }

    /** Ends with the body, or with the first failure. */
    CompletableFuture<Void> end() {
        return end;
    }

    /**
     * Hands on the body, once the head has come. What the sink throws fails the reply.
     *
     * @param thread must run its tasks in order
     */
    CompletableFuture<Void> read(Executor thread, Duration patience, Consumer<byte[]> sink) {
        HttpResponse<AsyncBody> response = head.join();
        AsyncBody body = response.body();
        Consumer<byte[]> metered = chunk -> {
            limits.received(chunk.length);
            sink.accept(chunk);
        };
        Consumer<byte[]> plain =
                "gzip".equals(response.header("Content-Encoding")) ? gunzipped(thread, metered) : metered;
        reader = chunk -> {
            unread.incrementAndGet();
            thread.execute(() -> pass(chunk, plain, body));
        };
        body.done()
                .whenComplete((whole, failure) -> thread.execute(() -> {
                    if (failure == null) {
                        end.complete(null);
                    } else {
                        fail(failure);
                    }
                }));
        startClock(patience);
        for (int i = 0; i < CHUNKS_AHEAD && !body.done().isDone(); i++) {
            body.consume();
        }
        return end;
    }

    /** For an answer that is small enough to hold whole. */
    CompletableFuture<byte[]> readAll(Duration patience) {
        if (limits.isMember()) {
            long deadline = vertx.setTimer(SLOWEST.toMillis(), fired -> cancel());
            end.whenComplete((whole, failure) -> vertx.cancelTimer(deadline));
        }
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        return read(Runnable::run, patience, chunk -> {
                    limits.requirePiece((long) all.size() + chunk.length);
                    all.writeBytes(chunk);
                })
                .thenApply(whole -> all.toByteArray());
    }

    /** Tells the server to send no more. Does nothing once the reply is over. */
    void cancel() {
        if (!end.isDone()) {
            fail(new ClusterException(ClusterException.NO_ANSWER, "the request to " + address + " was given up"));
        }
    }

    void fail(Throwable failure) {
        Throwable cause = cause(failure);
        end.completeExceptionally(
                cause instanceof ClusterException
                        ? cause
                        : new ClusterException(
                                ClusterException.NO_ANSWER,
                                "no answer from " + address + ": " + Text.rootCause(cause)));
    }

    /** Without the wrapping of {@link CompletableFuture}. */
    static Throwable cause(Throwable failure) {
        return failure instanceof CompletionException
                ? Objects.requireNonNullElse(failure.getCause(), failure)
                : failure;
    }

    private void take(List<ByteBuffer> buffers) {
        for (ByteBuffer buffer : buffers) {
            byte[] chunk = new byte[buffer.remaining()];
            buffer.get(chunk);
            reader.accept(chunk);
        }
    }

    private void pass(byte[] chunk, Consumer<byte[]> sink, AsyncBody body) {
        try {
            if (!end.isDone()) {
                sink.accept(chunk);
                if (!body.done().isDone()) {
                    body.consume();
                }
            }
        } catch (RuntimeException | StackOverflowError e) {
            end.completeExceptionally(e instanceof ClusterException ? e : new ClusterException(502, e.toString()));
        } finally {
            heardAt = System.nanoTime();
            unread.decrementAndGet();
        }
    }

    // The server gzips a large answer if it may, and a list shrinks to a twentieth.
    private Consumer<byte[]> gunzipped(Executor thread, Consumer<byte[]> sink) {
        EmbeddedChannel gunzip = new EmbeddedChannel(new JdkZlibDecoder(ZlibWrapper.GZIP, 0));
        end.whenComplete((whole, failure) -> thread.execute(() -> {
            synchronized (gunzip) {
                gunzip.finishAndReleaseAll();
            }
        }));
        return chunk -> {
            synchronized (gunzip) {
                gunzip.writeInbound(Unpooled.wrappedBuffer(chunk));
                for (@Nullable ByteBuf piece = gunzip.readInbound(); piece != null; piece = gunzip.readInbound()) {
                    byte[] plain = ByteBufUtil.getBytes(piece);
                    piece.release();
                    sink.accept(plain);
                }
            }
        };
    }

    private static void drop(HttpResponse<AsyncBody> response) {
        if (!response.body().done().isDone()) {
            response.body().cancel();
        }
    }

    private void startClock(Duration patience) {
        heardAt = System.nanoTime();
        lookAfter(patience.toMillis(), patience);
    }

    private synchronized void lookAfter(long millis, Duration patience) {
        stopClock();
        if (!end.isDone()) {
            timer = vertx.setTimer(millis, fired -> {
                long left = patience.minusNanos(unread.get() > 0 ? 0 : System.nanoTime() - heardAt)
                        .toMillis();
                if (left > 0) {
                    lookAfter(left, patience);
                } else {
                    fail(new Silence(address, patience));
                }
            });
        }
    }

    private synchronized void stopClock() {
        vertx.cancelTimer(timer);
    }
}
