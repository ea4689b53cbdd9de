package dev.serai.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.awaitility.core.ConditionFactory;

/** Route files that a test writes. */
public final class RouteDir {
    private RouteDir() {}

    public static Path write(Path folder, String job, String yaml) {
        try {
            return Files.writeString(folder.resolve(job + ".camel.yaml"), yaml);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Generous, since it bounds a failure and measures nothing. */
    public static ConditionFactory eventually() {
        return await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(25));
    }
}
