package dev.serai.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.serai.manifests.Program;
import java.util.Optional;

/** The programs that {@code .ci/run} installs. */
public final class Installed {
    private Installed() {}

    /** Skips the test without the program, or under CI fails it. */
    public static Program require(String name) {
        Optional<Program> program = Program.find(name);
        assertThat(program.isPresent() || !"true".equals(System.getenv("CI")))
                .as("%s is on the PATH", name)
                .isTrue();
        assumeTrue(program.isPresent(), name + " is not on the PATH");
        return program.get();
    }
}
