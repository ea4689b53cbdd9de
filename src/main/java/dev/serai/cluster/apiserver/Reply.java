package dev.serai.cluster.apiserver;

import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.zip.GZIPInputStream;

/**
 * A response, read as it arrives. Any wait longer than the patience is a {@link SocketTimeoutException}, which is how
 * a connection that swallows bytes is noticed. Only a few chunks are ever buffered.
 */
final class Reply extends InputStream {
    private static final int CHUNKS_AHEAD = 16;
    private static final ByteBuffer END = ByteBuffer.allocate(0);

    private final BlockingQueue<ByteBuffer> chunks = new LinkedBlockingQueue<>();
    private final Duration patience;
    private final HttpResponse<AsyncBody> response;
    private ByteBuffer chunk = ByteBuffer.allocate(0);

    Reply(HttpClient client, HttpRequest request, Duration patience) throws IOException {
        this.patience = patience;
        CompletableFuture<HttpResponse<AsyncBody>> head =
                client.consumeBytes(request, (buffers, body) -> chunks.addAll(buffers));
        try {
            this.response = await(head.thenApply(this::flowing));
        } catch (IOException e) {
            head.cancel(true);
            throw e;
        }
    }

    private HttpResponse<AsyncBody> flowing(HttpResponse<AsyncBody> head) {
        head.body().done().whenComplete((done, failure) -> chunks.add(END));
        for (int i = 0; i < CHUNKS_AHEAD; i++) {
            head.body().consume();
        }
        return head;
    }

    int code() {
        return response.code();
    }

    /** The server gzips a large answer if it may, and a list shrinks to a twentieth. */
    InputStream decoded() throws IOException {
        return "gzip".equals(response.header("Content-Encoding")) ? new GZIPInputStream(this, 8192) : this;
    }

    Duration retryAfter() {
        String seconds = response.header("Retry-After");
        return seconds != null && seconds.matches("\\d{1,4}")
                ? Duration.ofSeconds(Long.parseLong(seconds))
                : Duration.ZERO;
    }

    @Override
    public int read() throws IOException {
        return fill() ? chunk.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, chunk.remaining());
        chunk.get(into, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        while (!chunk.hasRemaining()) {
            if (chunk == END) {
                await(response.body().done());
                return false;
            }
            try {
                ByteBuffer next = chunks.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
                if (next == null) {
                    throw silence();
                }
                chunk = next;
            } catch (InterruptedException e) {
                throw interrupted();
            }
            if (!response.body().done().isDone()) {
                response.body().consume();
            }
        }
        return true;
    }

    private <T> T await(CompletableFuture<T> future) throws IOException {
        try {
            return future.get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw interrupted();
        } catch (TimeoutException e) {
            throw silence();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof TimeoutException ? silence() : new IOException(e.getCause());
        }
    }

    private SocketTimeoutException silence() {
        return new SocketTimeoutException("nothing came for " + patience.toSeconds() + " s");
    }

    private static InterruptedIOException interrupted() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException("Serai is stopping");
    }

    @Override
    public void close() {
        if (!response.body().done().isDone()) {
            response.body().cancel();
        }
    }
}
