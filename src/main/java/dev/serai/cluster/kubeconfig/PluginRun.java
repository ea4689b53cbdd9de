package dev.serai.cluster.kubeconfig;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** One run of an exec plugin. Its standard error is Serai's, since that is where it asks the user to sign in. */
final class PluginRun {
    private static final int MAX_BYTES = 1 << 20;

    /** The message is a clause such as "ended with status 1". */
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1L;

        Failure(String what) {
            super(what);
        }
    }

    private PluginRun() {}

    /** @throws IOException if it cannot be started */
    static byte[] output(ProcessBuilder program, boolean interactive, Duration patience) throws IOException, Failure {
        Process process = program.redirectError(Redirect.INHERIT)
                .redirectInput(interactive ? Redirect.INHERIT : Redirect.PIPE)
                .start();
        // Reading a pipe cannot time out, so another thread does it.
        Future<byte[]> output = Session.WORKERS.submit(() -> read(process));
        try {
            return output.get(patience.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Failure failure ? failure : new Failure("could not be read: " + e.getCause());
        } catch (TimeoutException e) {
            throw new Failure("did not end within " + patience.toSeconds() + " s");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("was interrupted");
        } finally {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.toHandle().destroyForcibly();
            }
        }
    }

    private static byte[] read(Process process) throws IOException, InterruptedException, Failure {
        process.getOutputStream().close();
        byte[] output = process.getInputStream().readNBytes(MAX_BYTES + 1);
        if (output.length > MAX_BYTES) {
            throw new Failure("printed more than " + (MAX_BYTES >> 20) + " MiB");
        }
        if (process.waitFor() != 0) {
            throw new Failure("ended with status " + process.exitValue());
        }
        return output;
    }
}
