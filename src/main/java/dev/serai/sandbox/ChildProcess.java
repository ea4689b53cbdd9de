package dev.serai.sandbox;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A process that cannot outlive this JVM. A shutdown hook does not run on {@code kill -9}, so a shell waits on a pipe
 * from the JVM, and kills the process if the pipe closes first.
 */
final class ChildProcess {
    private static final String GUARD = "trap '' HUP INT TERM; read -r line || kill -9 \"$1\"";

    private final String name;
    private final Process process;
    private final Process guard;
    private final Path log;

    private ChildProcess(String name, Process process, Process guard, Path log) {
        this.name = name;
        this.process = process;
        this.guard = guard;
        this.log = log;
    }

    /** It runs in the log's folder. */
    static ChildProcess start(Path program, List<String> arguments, Path log) {
        List<String> command = new ArrayList<>(List.of(program.toAbsolutePath().toString()));
        command.addAll(arguments);
        try {
            Process process = new ProcessBuilder(command)
                    .directory(log.toAbsolutePath().toFile().getParentFile())
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.to(log.toFile()))
                    .start();
            Process guard = new ProcessBuilder("/bin/sh", "-c", GUARD, "guard", Long.toString(process.pid())).start();
            // Dismissed at once, or it might later kill a stranger that was given the same process id.
            process.onExit().thenRun(guard::destroyForcibly);
            return new ChildProcess(program.getFileName().toString(), process, guard, log);
        } catch (IOException e) {
            throw new CannotRunException(e.getMessage() + "; check that it is a program for this machine.", e);
        }
    }

    /** @throws CannotRunException with the process's last words, if it has ended */
    void requireRunning() {
        if (!process.isAlive()) {
            throw new CannotRunException(name + " ended with status " + process.exitValue() + ", saying "
                    + Text.quote(lastLine()) + "; mend that, or set KUBEBUILDER_ASSETS to a build that runs here.");
        }
    }

    int awaitExit() {
        return process.onExit().join().exitValue();
    }

    /** Not graceful: the API server would wait a minute for its watches, and etcd's data is thrown away. */
    void kill() {
        process.destroyForcibly().onExit().join();
        guard.destroyForcibly().onExit().join();
    }

    private String lastLine() {
        try {
            String said = new String(Files.readAllBytes(log), StandardCharsets.UTF_8).strip();
            return said.substring(said.lastIndexOf('\n') + 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
