package dev.serai.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A committed file that is made from the code. Its test rewrites it when it is out of date, and fails that once. */
public final class Generated {
    private Generated() {}

    public static void assertCurrent(Path file, String text) throws IOException {
        boolean current = Files.exists(file) && Files.readString(file).equals(text);
        if (!current) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        }
        assertThat(current)
                .as("%s was out of date, and has been rewritten; commit it", file)
                .isTrue();
    }
}
