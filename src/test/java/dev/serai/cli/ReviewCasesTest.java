package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.testing.CaseFiles;
import dev.serai.topology.Sketch;
import dev.serai.traffic.RequestCasesTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The files under {@code cases/review}. They are like those of {@code cases/change}, for what only {@code check} on files can tell. */
class ReviewCasesTest {
    private static final Pattern FINDING = Pattern.compile("(error|warning|accepted): \\w+ n/(\\S+): (\\w+): ");

    @TempDir
    Path folder;

    static Stream<Arguments> changes() throws IOException {
        return CaseFiles.changesIn("review");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("changes")
    void aChangeHasExactlyTheseFindings(String name, Json base, Json change) throws IOException {
        Checked checked =
                Checked.run("--base", write("old.yaml", base), "-f", write("new.yaml", base, change.get("to")));

        List<String> expected = change.get("findings").texts();
        assertThat(FINDING.matcher(checked.out())
                        .results()
                        .map(found -> found.group(1) + " " + found.group(3) + " " + found.group(2)))
                .as(checked.toString())
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(checked.status())
                .as(checked.toString())
                .isEqualTo(expected.stream().anyMatch(finding -> finding.startsWith("error")) ? 1 : 0);
    }

    private Path write(String file, Json... sketches) throws IOException {
        return Files.writeString(
                folder.resolve(file),
                Sketch.objects(RequestCasesTest.laidOver(sketches)).stream()
                        .map(object -> object.json()
                                .toString()
                                .replace("\"/v1\"", "\"v1\"")
                                .replace("envoyproxy.io/v1", "envoyproxy.io/v1alpha1"))
                        .collect(Collectors.joining("\n---\n")));
    }
}
