package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** A repository that a test makes, with the programs of the PATH. */
public record GitRepository(Path folder) {
    /** Skips the test without the program, or under CI fails it. */
    public static void require(String program) {
        boolean found = onPath(program).isPresent();
        assertThat(found || !"true".equals(System.getenv("CI")))
                .as("%s is on the PATH", program)
                .isTrue();
        Assumptions.assumeTrue(found, program + " is not on the PATH");
    }

    static Optional<Path> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(each -> Path.of(each, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    static GitRepository in(Path folder) {
        GitRepository repository = new GitRepository(folder);
        repository.git("init", "--quiet", "--initial-branch=main");
        return repository;
    }

    ShopCopy files() {
        return new ShopCopy(folder);
    }

    ShopCopy shop(String path) {
        try {
            return ShopCopy.in(Files.createDirectories(folder.resolve(path)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    GitRepository commit() {
        git("add", "--all");
        git("commit", "--quiet", "--allow-empty", "--message=change");
        return this;
    }

    String git(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"));
        command.addAll(List.of(arguments));
        try {
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(process.waitFor()).as(output).isZero();
            return output;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
