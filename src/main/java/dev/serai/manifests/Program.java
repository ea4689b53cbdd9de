package dev.serai.manifests;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A program on the user's PATH: git, kustomize, kubectl or helm. It is never run through a shell.
 *
 * @param environment edits the variables that it would inherit
 * @param patience after which it is ended
 */
public record Program(Path file, Consumer<Map<String, String>> environment, Duration patience) {
    private static final int COMPLAINT = 1500;
    /** What git sets for a hook, and what would turn any other git to that repository. */
    private static final Set<String> OF_A_HOOK = Set.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE");

    private static final Set<Process> RUNNING = new HashSet<>();
    private static boolean stopped;

    /** @param complaint its standard error, on one line */
    public record Run(boolean succeeded, Input output, String complaint) {
        public String text() throws IOException {
            try (InputStream in = output.opener().open()) {
                return new String(in.readAllBytes(), StandardCharsets.UTF_8);
            }
        }
    }

    public static Optional<Program> find(String name) {
        // An empty or relative entry would run whatever the checked folder holds under that name.
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .filter(folder -> Path.of(folder).isAbsolute())
                .flatMap(folder -> Stream.of(Path.of(folder, name), Path.of(folder, name + ".exe")))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .map(file ->
                        new Program(file, variables -> variables.keySet().removeAll(OF_A_HOOK), Duration.ofHours(1)));
    }

    public Program with(Consumer<Map<String, String>> edit) {
        return new Program(file, environment.andThen(edit), patience);
    }

    /** With a minute to run, and no cluster, plugin or git. It ends too soon for much collecting of garbage to pay. */
    public Program isolated(Path empty) {
        return within(Duration.ofMinutes(1)).with(variables -> {
            variables.putAll(Map.of(
                    "KUBECONFIG",
                    empty.resolve("none").toString(),
                    "HELM_PLUGINS",
                    empty.resolve("none").toString(),
                    "GOGC",
                    "400",
                    "GIT_ALLOW_PROTOCOL",
                    "none"));
        });
    }

    public Program within(Duration limit) {
        return new Program(file, environment, limit);
    }

    /** @param name what messages call the output */
    public Run run(String name, Path folder, List<String> arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of(file.toString()), arguments.stream()).toList());
        environment.accept(builder.environment());
        Process process = start(builder.directory(folder.toAbsolutePath().toFile()));
        CompletableFuture<Boolean> overdue =
                new CompletableFuture<Boolean>().completeOnTimeout(true, patience.toMillis(), TimeUnit.MILLISECONDS);
        overdue.thenRun(() -> stop(process));
        try {
            process.getOutputStream().close();
            FutureTask<String> complaint = new FutureTask<>(() -> complaint(process.getErrorStream()));
            Thread reader = new Thread(complaint, "complaint");
            reader.setDaemon(true);
            reader.start();
            Input output = Input.pipe(name, process.getInputStream());
            boolean succeeded = process.waitFor() == 0;
            return new Run(
                    succeeded,
                    output,
                    overdue.isDone() ? "it did not end within " + patience.toSeconds() + " s" : complaint.get());
        } catch (InterruptedException | ExecutionException e) {
            throw new IOException(file + " was interrupted", e);
        } finally {
            overdue.complete(false);
            synchronized (Program.class) {
                RUNNING.remove(process);
            }
        }
    }

    private static synchronized Process start(ProcessBuilder builder) throws IOException {
        if (stopped) {
            throw new IOException("Serai is stopping");
        }
        Process process = builder.start();
        RUNNING.add(process);
        return process;
    }

    /** For the end of this process: none runs on, and none starts. */
    static synchronized void stopAll() {
        stopped = true;
        RUNNING.forEach(Program::stop);
        RUNNING.forEach(process -> process.onExit().join());
    }

    private static void stop(Process process) {
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.toHandle().destroyForcibly();
        }
    }

    // These programs warn first and name the cause last.
    private static String complaint(InputStream errors) throws IOException {
        String tail = "";
        for (byte[] more = errors.readNBytes(1 << 16); more.length > 0; more = errors.readNBytes(1 << 16)) {
            tail += new String(more, StandardCharsets.UTF_8);
            tail = tail.substring(Math.max(0, tail.length() - COMPLAINT));
        }
        return tail.replaceAll("(?m)^# Warning.*", "").strip().replaceAll("\\s+", " ");
    }
}
