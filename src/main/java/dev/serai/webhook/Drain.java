package dev.serai.webhook;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Tells when a stopping webhook may close its port.
 *
 * <p>The API server keeps its connections to a pod that has left the Service, and fails an admission whose connection is
 * closed under it. So once the drain has begun each answer says {@code Connection: close}, and the port stays open until
 * no request has come for {@link #QUIET}.
 */
final class Drain {
    static final Duration QUIET = Duration.ofSeconds(1);

    private final boolean reachable;
    private int connections;
    private int requests;
    private boolean begun;
    private long quietSince;

    /** @param reachable whether a Service can send new connections here, as it cannot to loopback */
    Drain(boolean reachable) {
        this.reachable = reachable;
    }

    synchronized void connected() {
        connections++;
    }

    synchronized void disconnected() {
        connections--;
    }

    synchronized void requestBegan() {
        requests++;
    }

    synchronized void requestEnded() {
        requests--;
        quietSince = System.nanoTime();
        notifyAll();
    }

    synchronized boolean begun() {
        return begun;
    }

    /** Begins the drain, and waits for its end. With no caller to expect, that is at once. */
    synchronized void await(Duration patience) {
        begun = true;
        if (!reachable && connections == 0) {
            return;
        }
        quietSince = System.nanoTime();
        long deadline = quietSince + patience.toNanos();
        try {
            for (long left = nanosLeft(deadline); left > 0; left = nanosLeft(deadline)) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private long nanosLeft(long deadline) {
        long now = System.nanoTime();
        return requests > 0 ? deadline - now : Math.min(deadline - now, quietSince + QUIET.toNanos() - now);
    }
}
