package dev.serai.resource;

import static org.assertj.core.api.Assertions.assertThat;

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

    private static Json holding(String list) {
        return JsonText.parse("{\"a\":" + list + "}");
    }
}
