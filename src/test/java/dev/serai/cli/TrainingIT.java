package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The launcher hides a training that fails, which would show only as a slower start. */
class TrainingIT {
    @Test
    @Timeout(120)
    void checksRunsAndCallsItselfOverTls(@TempDir Path folder) throws Exception {
        Process training = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-classpath",
                        "target/serai.jar",
                        Training.class.getName(),
                        "examples/shop",
                        folder.resolve("kubeconfig").toString())
                .redirectErrorStream(true)
                .start();

        String output = new String(training.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(output).containsSubsequence("Checked ", "shop/checkout", "refused", "(405)");
        assertThat(training.waitFor()).isZero();
    }
}
