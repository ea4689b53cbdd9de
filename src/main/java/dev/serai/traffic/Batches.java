package dev.serai.traffic;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Spreads a long list over the cores. The batches do not depend on how many those are, so neither does the result. */
final class Batches {
    private static final int SIZE = 100;
    /** Only so many results are held before their turn. */
    private static final int AT_ONCE = 16 * SIZE;

    private Batches() {}

    /** @param receiver gets each result in the order of the items, on this thread */
    static <T, R> void map(List<T> items, Function<List<T>, List<R>> work, Consumer<R> receiver) {
        for (List<T> wave : cut(items, AT_ONCE)) {
            cut(wave, SIZE).parallelStream().map(work).toList().forEach(results -> results.forEach(receiver));
        }
    }

    private static <T> List<List<T>> cut(List<T> items, int size) {
        return IntStream.iterate(0, from -> from < items.size(), from -> from + size)
                .mapToObj(from -> items.subList(from, Math.min(from + size, items.size())))
                .toList();
    }
}
