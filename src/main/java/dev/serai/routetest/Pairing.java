package dev.serai.routetest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Gives as many expectations as possible an actual item of their own, whatever the order of either. */
record Pairing<E, A>(List<E> unmet, List<A> unexpected) {
    static <E, A> Pairing<E, A> of(List<E> expected, List<A> actual, BiPredicate<E, A> fits) {
        List<int[]> candidates = expected.stream()
                .map(each -> IntStream.range(0, actual.size())
                        .filter(i -> fits.test(each, actual.get(i)))
                        .toArray())
                .toList();
        Map<Integer, Integer> takenBy = new HashMap<>();
        List<E> unmet = new ArrayList<>();
        for (int i = 0; i < expected.size(); i++) {
            if (!pair(i, candidates, takenBy, new HashSet<>())) {
                unmet.add(expected.get(i));
            }
        }
        return new Pairing<>(
                unmet,
                IntStream.range(0, actual.size())
                        .filter(i -> !takenBy.containsKey(i))
                        .mapToObj(actual::get)
                        .toList());
    }

    // A vague expectation gives its item up to a precise one if it can take another.
    private static boolean pair(
            int expectation, List<int[]> candidates, Map<Integer, Integer> takenBy, Set<Integer> tried) {
        for (int item : candidates.get(expectation)) {
            Integer holder = takenBy.get(item);
            if (tried.add(item) && (holder == null || pair(holder, candidates, takenBy, tried))) {
                takenBy.put(item, expectation);
                return true;
            }
        }
        return false;
    }
}
