package dev.serai.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.checks.Impact;
import dev.serai.resource.Json;
import dev.serai.testing.CaseFiles;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The files under {@code cases/change}. Each has a base, and changes that are laid over it one at a time, each with
 * all the harm that it does. A change without {@code findings} is a harmless twin.
 */
class ChangeCasesTest {
    static Stream<Arguments> changes() throws IOException {
        return CaseFiles.changesIn("change");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("changes")
    void aChangeDoesExactlyThisHarm(String name, Json base, Json change) {
        Impact impact = Impact.of(
                RequestCasesTest.over(base).model(),
                RequestCasesTest.over(base, change.get("to")).model(),
                change.get("live").exists());

        RequestCasesTest.assertFindings(impact.findings(), change);
        if (change.get("listed").exists()) {
            assertThat(impact.reroutings())
                    .map(each -> each.witness() + ": " + each.before() + " -> " + each.after())
                    .isEqualTo(change.get("listed").texts());
        }
    }
}
