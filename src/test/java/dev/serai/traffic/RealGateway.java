package dev.serai.traffic;

import static org.awaitility.Awaitility.await;

import dev.serai.model.Request;
import dev.serai.testing.Installed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A gateway's own program, running. Its log goes to {@code target}. */
record RealGateway(Process process, Path log) implements AutoCloseable {
    static RealGateway start(String program, Path folder, Map<String, String> environment, List<String> arguments)
            throws IOException {
        Path log = Files.createTempFile(Path.of("target"), program, ".log");
        ProcessBuilder builder = new ProcessBuilder(
                        Installed.require(program).file().toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.command().addAll(arguments);
        builder.environment().clear();
        builder.environment().putAll(environment);
        return new RealGateway(builder.start(), log);
    }

    void awaitServing(int port) {
        Request request = RequestParser.parse("GET", "http://ready.example/ready", List.of());
        await("a backend behind the gateway; see " + log)
                .atMost(Duration.ofMinutes(5))
                .failFast("it has ended; see " + log, () -> !process.isAlive())
                .ignoreExceptionsInstanceOf(UncheckedIOException.class)
                .until(() -> Reply.from(port, request).outcome().startsWith("b"));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
