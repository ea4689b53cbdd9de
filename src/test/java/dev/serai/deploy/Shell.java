package dev.serai.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Runs a program to its end. */
final class Shell {
    static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    private Shell() {}

    /** Its standard output; the test fails unless it succeeds. */
    static String run(Path folder, Object... command) throws IOException {
        Path errors = Files.createTempFile("errors", ".log");
        try {
            Process process = new ProcessBuilder(
                            Stream.of(command).map(String::valueOf).toList())
                    .directory(folder.toFile())
                    .redirectError(errors.toFile())
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.onExit().join().exitValue())
                    .as(Files.readString(errors))
                    .isZero();
            return output;
        } finally {
            Files.delete(errors);
        }
    }
}
