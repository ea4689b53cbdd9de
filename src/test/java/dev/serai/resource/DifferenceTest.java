package dev.serai.resource;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DifferenceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [1,2]   | [1,3]   | ~ a[1]: 2 -> 3
            [1,2]   | [1,2,3] | + a[2]: 3
            [1,2,3] | [1,2]   | - a[2]: 3
            [1,2]   | [0,1,2] | ~ a: [1,2] -> [0,1,2]
            []      | [1]     | ~ a: [] -> [1]
            """)
    void listsDifferByItemWhereTheirItemsLineUp(String before, String after, String line) {
        assertThat(Difference.between(holding(before), holding(after)))
                .map(Difference::toString)
                .containsExactly(line);
    }

    @Test
    void longValuesAreCutRoundWhereTheyDiffer() {
        String head = "a".repeat(5000);
        String tail = "z".repeat(5000);
        String side = "..." + "a".repeat(60) + "%s" + "z".repeat(60) + "...";

        assertThat(new Difference("f", head + "OLD" + tail, head + "NEWER" + tail))
                .hasToString("~ f: " + side.formatted("OLD") + " -> " + side.formatted("NEWER"));
        assertThat(new Difference("f", head, head + "a"))
                .hasToString("~ f: ..." + "a".repeat(60) + "\" -> ..." + "a".repeat(61) + "\"");
        assertThat(new Difference("f", head, tail).toString()).hasSize(1209);
    }

    private static Json holding(String list) {
        return JsonText.parse("{\"a\":" + list + "}");
    }
}
