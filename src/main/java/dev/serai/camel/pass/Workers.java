package dev.serai.camel.pass;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads that serve one queue. There is always one more than are busy, up to the most, so a key never waits for a
 * thread to start; those beyond two go after a while without work.
 */
public final class Workers {
    private static final int KEPT = 2;
    private static final Duration IDLE = Duration.ofSeconds(20);
    private static final Duration STOP_GRACE = Duration.ofSeconds(1);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(10);

    private final KeyedQueue queue;
    private final String route;
    private final int most;
    private final @Nullable ClassLoader classes;
    private final Consumer<KeyedQueue.Work> job;
    private final Set<Thread> threads = new HashSet<>();
    private int busy;
    private int started;
    private boolean stopped;

    /** @param job must finish the key in the queue, whatever happens */
    public Workers(
            KeyedQueue queue, String route, int most, @Nullable ClassLoader classes, Consumer<KeyedQueue.Work> job) {
        this.queue = queue;
        this.route = route;
        this.most = most;
        this.classes = classes;
        this.job = job;
    }

    public synchronized void start() {
        keepOneFree();
    }

    /** Running passes get a moment to end, and are then interrupted. */
    public void stop() throws InterruptedException {
        queue.setOpen(false);
        long deadline = System.nanoTime() + STOP_GRACE.toNanos();
        while (queue.load().running() > 0 && deadline - System.nanoTime() > 0) {
            Thread.sleep(5);
        }
        List<Thread> last;
        synchronized (this) {
            stopped = true;
            last = List.copyOf(threads);
        }
        last.forEach(Thread::interrupt);
        deadline = System.nanoTime() + STOP_LIMIT.toNanos();
        for (Thread thread : last) {
            TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        }
    }

    private void serve() {
        try {
            boolean needed = true;
            while (needed) {
                KeyedQueue.Work work = queue.take(IDLE);
                needed = work == null ? !retire() : run(work);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean run(KeyedQueue.Work work) {
        synchronized (this) {
            busy++;
            keepOneFree();
        }
        job.accept(work);
        // An interrupt that a user's step has left behind must not cost the route a worker.
        Thread.interrupted();
        synchronized (this) {
            busy--;
            return !stopped;
        }
    }

    private synchronized boolean retire() {
        return stopped || threads.size() > Math.max(KEPT, busy + 1) && threads.remove(Thread.currentThread());
    }

    private void keepOneFree() {
        if (!stopped && busy == threads.size() && threads.size() < most) {
            Thread thread = new Thread(this::serve, route + "-" + ++started);
            thread.setDaemon(true);
            thread.setContextClassLoader(classes);
            threads.add(thread);
            thread.start();
        }
    }
}
