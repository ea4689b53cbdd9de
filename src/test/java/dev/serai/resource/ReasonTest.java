package dev.serai.resource;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReasonTest {
    private static final List<String> ALL =
            Stream.of(Reason.values()).map(Reason::name).toList();
    private static final Pattern GIVES_REASONS = Pattern.compile("Condition\\.(unmet|dangling)|writer\\.warn\\(");
    private static final Pattern WORD = Pattern.compile("\"([A-Z]+[a-z]\\w*)\"");
    /** Capitalised words of those files that are kinds, values, or reasons of conditions that hold. */
    private static final List<String> OTHER_WORDS = List.of(
            "Accepted",
            "AwaitingGatekeeper",
            "Holds",
            "Proven",
            "Staged",
            "Ready",
            "Synced",
            "Syncing",
            "ContourDeployment",
            "Normal",
            "Policy",
            "Programmed",
            "Secret",
            "SupportedVersion",
            "Warning");

    @Test
    void theManualsTableHasEachReasonOnce() throws IOException {
        String table = Files.readString(Path.of("docs/ci.md")).split("\n## Reasons\n")[1];

        assertThat(found(Pattern.compile("(?m)^\\| `(\\w+)` \\|"), table)).containsExactlyInAnyOrderElementsOf(ALL);
    }

    @Test
    void theyAreThoseThatTheCodeAndTheShippedRoutesGive() throws IOException {
        Set<String> given = new TreeSet<>();
        try (Stream<Path> files = Stream.concat(Files.walk(Path.of("src/main/java")), Files.list(Path.of("routes")))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String text = Files.readString(file);
                if (file.toString().endsWith(".yaml")) {
                    given.addAll(found(Pattern.compile("reason: (\\w+)"), text));
                } else if (!file.endsWith("Reason.java")) {
                    given.addAll(found(Pattern.compile("\\bReason\\.([A-Z]\\w+)"), text));
                    if (GIVES_REASONS.matcher(text).find()) {
                        given.addAll(found(WORD, text));
                    }
                }
            }
        }
        OTHER_WORDS.forEach(given::remove);

        assertThat(given)
                .as("a new reason belongs in Reason and in docs/ci.md")
                .containsExactlyInAnyOrderElementsOf(ALL);
    }

    private static List<String> found(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1)).toList();
    }
}
