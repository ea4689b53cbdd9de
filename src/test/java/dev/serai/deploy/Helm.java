package dev.serai.deploy;

import dev.serai.resource.Json;
import dev.serai.testing.Documents;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The real helm, on the release {@code serai} of the chart. A refusal is an {@link AssertionError} with its message. */
record Helm(Path kubeconfig, String namespace) {
    static final Path CHART = Path.of("k8s/chart");

    /** One that can only render. */
    static Helm offline(String namespace) {
        return new Helm(Path.of("/dev/null"), namespace);
    }

    /** Skips the test if there is no helm; in CI, fails it. */
    static void require() {
        try {
            offline("default").run("version");
        } catch (UncheckedIOException e) {
            if ("true".equals(System.getenv("CI"))) {
                throw e;
            }
            System.err.println("!!! SKIPPING THE CHART'S TESTS !!! There is no helm on the PATH.");
            Assumptions.abort("There is no helm on the PATH");
        }
    }

    List<Json> template(String values, String... flags) {
        return Documents.parse(withChart("template", values, flags));
    }

    /** Returns the notes too. */
    String install(String values, String... flags) {
        return withChart("install", values, flags);
    }

    String upgrade(String values, String... flags) {
        return withChart("upgrade", values, flags);
    }

    String run(String... arguments) {
        Stream<String> helm = Stream.of("helm", "--kubeconfig=" + kubeconfig, "--namespace=" + namespace);
        try {
            return Shell.run(
                    Path.of("."), Stream.concat(helm, Stream.of(arguments)).toArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String withChart(String command, String values, String... flags) {
        try {
            Path file = Files.writeString(Files.createTempFile("values", ".yaml"), values);
            try {
                Stream<String> first = Stream.of(command, "serai", CHART.toString(), "--values=" + file);
                return run(Stream.concat(first, Stream.of(flags)).toArray(String[]::new));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
