package dev.serai.operator;

import dev.serai.camel.pass.Backoff;
import dev.serai.camel.pass.Watchdog;
import java.util.List;

/** Ends the process once memory has run out where no pass could take the blame, since nothing can be trusted then. */
public final class OutOfMemory {
    private static final int CANNOT_RUN = 2;

    private OutOfMemory() {}

    /** Returns only if the failure is of another kind. */
    public static void exitIfCause(Throwable failure) {
        if (Backoff.among(failure, OutOfMemoryError.class).isEmpty()) {
            return;
        }
        try {
            List<String> steps = Watchdog.busySteps();
            System.err.println("serai: Memory ran out" + (steps.isEmpty() ? "" : " during " + String.join(", ", steps))
                    + "; raise -Xmx in JAVA_OPTS, or have the routes hold less.");
        } finally {
            Runtime.getRuntime().halt(CANNOT_RUN);
        }
    }
}
