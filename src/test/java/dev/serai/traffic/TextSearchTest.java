package dev.serai.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.model.RequestField;
import dev.serai.model.TextMatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextSearchTest {
    private static final List<String> PIECES =
            List.of("a", "b", "/", ".", "[ab]", "[^/]", "\\w", "(a|b/)", "(?:/|$)", "(?i:A)", "\\Qa/\\E", "(^/a|b)");
    private static final List<String> REPEATS = List.of("", "", "", "*", "+", "?", "{2}", "{1,2}", "{2,}", "*?");

    @Test
    void everyCombinationThatAShortPathPassesHasAnExample() {
        List<String> paths = new ArrayList<>(List.of("/"));
        for (int i = 0; paths.get(i).length() < 6; i++) {
            for (String next : List.of("a", "b", "/", "-")) {
                paths.add(paths.get(i) + next);
            }
        }
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            boolean regexes = round % 4 != 0;
            List<TextMatch> tests =
                    Stream.generate(() -> test(random, paths, regexes)).limit(4).toList();

            TextSearch.Found regions = paths(tests);

            assertThat(regions.complete()).isTrue();
            assertThat(passed(tests, regions.texts())).as("%s", tests).containsAll(passed(tests, paths));
        }
    }

    private static TextSearch.Found paths(List<TextMatch> splitters) {
        return new TextSearch()
                .find(List.of(RequestField.PATH.is(TextMatch.starts("/"))), splitters, List.of(), "xabA/-");
    }

    private static TextMatch test(Random random, List<String> paths, boolean regexes) {
        if (regexes && random.nextBoolean()) {
            return TextMatch.regex((random.nextBoolean() ? "^/" : "")
                    + Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size()))
                                    + REPEATS.get(random.nextInt(REPEATS.size())))
                            .limit(1 + random.nextInt(4))
                            .collect(Collectors.joining()));
        }
        String path = paths.get(random.nextInt(21));
        return random.nextBoolean() ? TextMatch.exact(path) : TextMatch.prefix(path.replaceAll("/+", "/"));
    }

    private static Set<List<TextMatch>> passed(List<TextMatch> tests, List<String> paths) {
        return paths.stream()
                .map(path -> tests.stream().filter(test -> test.matches(path)).toList())
                .collect(Collectors.toSet());
    }

    @ParameterizedTest
    @ValueSource(strings = {"/.*a.{40}", "/\\ba"})
    void aWalkThatCannotBeExactSaysSo(String expression) {
        assertThat(paths(List.of(TextMatch.regex(expression))).complete()).isFalse();
    }

    @Test
    void anExpressionThatWouldFillTheHeapOrTheStackIsRefused() {
        assertThat(List.of(
                        "((a{1000}){1000}){1000}",
                        "(".repeat(2000) + ")".repeat(2000),
                        "a" + "{2}".repeat(1000),
                        "(?=a)",
                        "[a",
                        "a\\",
                        "[" + "\\".repeat(3999)))
                .allSatisfy(expression -> assertThat(
                                TextMatch.regex(expression).fault().orElseThrow())
                        .contains("is not a usable RE2 expression"));
    }

    @Test
    void theLargestExpressionsAndThoseThatBacktrackElsewhereAreMatched() {
        assertThat(TextMatch.regex("(a?){700}").matches("a".repeat(700))).isTrue();
        assertThat(TextMatch.regex("/(a+)+b").matches("/" + "a".repeat(8000))).isFalse();
    }
}
