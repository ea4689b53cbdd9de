package dev.serai.sandbox;

import dev.serai.resource.CannotRunException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what the API server does in its own time. */
final class Polling {
    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final Duration PAUSE = Duration.ofMillis(50);

    private Polling() {}

    /** @param what completes "waiting for ..." */
    static void await(String what, BooleanSupplier done) {
        long start = System.nanoTime();
        while (!done.getAsBoolean()) {
            if (System.nanoTime() - start > LIMIT.toNanos()
                    || Thread.currentThread().isInterrupted()) {
                throw new CannotRunException("Gave up waiting for " + what + "; try again on a less busy machine.");
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }
}
