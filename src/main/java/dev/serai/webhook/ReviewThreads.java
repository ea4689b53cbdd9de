package dev.serai.webhook;

import dev.serai.cluster.Daemons;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads on which reviews run. Waking a thread costs a third of a quick review, so while those are quick a few
 * threads take one after the other. Any that has to wait longer than a moment gets a thread to itself, so that no route
 * holds up another; {@link Intake} bounds how many a route may have.
 */
final class ReviewThreads implements AutoCloseable {
    private static final int FEW = Math.max(1, Runtime.getRuntime().availableProcessors() - 1);
    private static final Duration MOMENT = Duration.ofMillis(2);

    private final ExecutorService threads = Executors.newCachedThreadPool(Daemons.named("review"));
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger serving = new AtomicInteger();
    private volatile long lastTaken;
    private boolean looking;

    /** Call it on the server's event loop. */
    void run(Runnable review, Vertx vertx) {
        waiting.add(review);
        if (serving.get() < FEW || System.nanoTime() - lastTaken > MOMENT.toNanos()) {
            addThread();
        } else {
            lookAgain(vertx);
        }
    }

    private void lookAgain(Vertx vertx) {
        Runnable first = waiting.peek();
        if (!looking && first != null) {
            looking = true;
            vertx.setTimer(MOMENT.toMillis(), fired -> {
                looking = false;
                for (int left = first.equals(waiting.peek()) ? waiting.size() : 0; left > 0; left--) {
                    addThread();
                }
                lookAgain(vertx);
            });
        }
    }

    private void addThread() {
        serving.incrementAndGet();
        try {
            threads.execute(this::serve);
        } catch (RejectedExecutionException closed) {
            // So are the callers' connections.
            waiting.clear();
        }
    }

    private void serve() {
        // It looks once more after it has signed off, for a review that counted on it.
        do {
            try {
                for (Runnable review = waiting.poll(); review != null; review = waiting.poll()) {
                    lastTaken = System.nanoTime();
                    review.run();
                    // An interrupt that a step has left behind must not reach the next review.
                    Thread.interrupted();
                }
            } finally {
                serving.decrementAndGet();
            }
        } while (!waiting.isEmpty() && serving.incrementAndGet() > 0);
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
