package dev.serai.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BatchesTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 100, 101, 1600, 5001})
    void handsOnEachResultOnceAndInOrder(int count) {
        List<Integer> items = IntStream.range(0, count).boxed().toList();
        List<Integer> results = new ArrayList<>();

        Batches.map(items, batch -> batch, results::add);

        assertThat(results).isEqualTo(items);
    }
}
