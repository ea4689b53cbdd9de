package dev.serai.testing;

import static org.awaitility.Awaitility.await;

import dev.serai.sandbox.FreePort;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** {@code serai run} in a JVM of its own, on free ports, for tests that signal it or limit its heap. */
public final class SeraiProcess implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final int webhookPort = FreePort.next();
    private final int adminPort = FreePort.next();
    private final int consolePort = FreePort.next();
    private final Path log;
    private final Process process;
    private final Thread reaper;

    private SeraiProcess(
            Map<String, String> variables, Path folder, List<String> program, Path kubeconfig, String... flags) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                // Or three full collections in four leave megabytes of garbage in place, which would pass for a leak.
                "-XX:MarkSweepDeadRatio=0",
                "-XX:TieredStopAtLevel=1",
                "-Xmx256m"));
        command.addAll(program);
        command.addAll(List.of(
                "run",
                "--kubeconfig=" + kubeconfig,
                "--bind=127.0.0.1",
                "--webhook-port=" + webhookPort,
                "--admin-port=" + adminPort,
                "--console-port=" + consolePort));
        command.addAll(List.of(flags));
        try {
            log = Files.createTempFile("serai", ".log");
            log.toFile().deleteOnExit();
            ProcessBuilder builder = new ProcessBuilder(command);
            builder.environment().putAll(variables);
            process = builder.directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        reaper = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(reaper);
    }

    /**
     * With a 256 MiB heap. It returns at once: see {@link #awaitReady}. Under {@code mvn verify} it runs from the jar,
     * since from the test class path Netty first builds BouncyCastle's provider, which on a busy machine outlasts a request.
     */
    public static SeraiProcess start(Path kubeconfig, String... flags) {
        return start(Map.of(), kubeconfig, flags);
    }

    public static SeraiProcess start(Map<String, String> variables, Path kubeconfig, String... flags) {
        String classPath = System.getProperty("serai.jar", System.getProperty("java.class.path"));
        return new SeraiProcess(
                variables, Path.of("."), List.of("-cp", classPath, "dev.serai.cli.Serai"), kubeconfig, flags);
    }

    /** The same from a copy of {@code target/serai.jar}, outside the checkout. {@code mvn verify} builds it before any IT. */
    public static SeraiProcess startJar(Path kubeconfig, String... flags) {
        try {
            Path folder = Files.createTempDirectory("serai");
            folder.toFile().deleteOnExit();
            Files.copy(Path.of("target", "serai.jar"), folder.resolve("serai.jar"))
                    .toFile()
                    .deleteOnExit();
            return new SeraiProcess(Map.of(), folder, List.of("-jar", "serai.jar"), kubeconfig, flags);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public SeraiProcess awaitReady() {
        await().atMost(PATIENCE).until(() -> ready() || !alive());
        if (!alive()) {
            throw new AssertionError("Serai ended with status " + process.exitValue() + ":\n" + log());
        }
        return this;
    }

    public boolean ready() {
        try {
            HttpURLConnection probe = (HttpURLConnection)
                    new URL("http", "127.0.0.1", adminPort, "/observe/health/ready").openConnection();
            probe.setReadTimeout((int) PATIENCE.toMillis());
            try {
                return probe.getResponseCode() == 200;
            } finally {
                probe.disconnect();
            }
        } catch (IOException e) {
            return false;
        }
    }

    public long pid() {
        return process.pid();
    }

    public boolean alive() {
        return process.isAlive();
    }

    public int webhookPort() {
        return webhookPort;
    }

    public int adminPort() {
        return adminPort;
    }

    public int consolePort() {
        return consolePort;
    }

    /** Standard output and error so far. */
    public String log() {
        try {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends SIGTERM, and returns the exit status. */
    public int terminate() {
        process.destroy();
        return awaitExit();
    }

    /** Sends SIGKILL, and returns once it is gone. */
    public void kill() {
        process.destroyForcibly();
        awaitExit();
    }

    public int awaitExit() {
        return process.onExit()
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join()
                .exitValue();
    }

    @Override
    public void close() {
        kill();
        Runtime.getRuntime().removeShutdownHook(reaper);
    }
}
