package dev.serai.traffic;

import dev.serai.model.FieldTest;
import dev.serai.model.RegexTree;
import dev.serai.model.TextMatch;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds texts that pass some tests: one for each combination of further tests, the splitters, that any such text can
 * pass. It tries guesses first, and then walks the product of the tests' automata breadth first. Not thread-safe.
 */
final class TextSearch {
    private static final long MOST_STEPS = 20_000_000;

    private final Map<TextMatch, Automaton> automata = new HashMap<>();
    private final Map<List<Object>, Found> walked = new HashMap<>();

    /** @param complete false if the walk was cut short, or passed over a word boundary; some may then be missing */
    record Found(List<String> texts, boolean complete) {}

    /** The tests that are still undecided, each as its number and its state. */
    private record Position(int[] pairs) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Position position && Arrays.equals(pairs, position.pairs);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(pairs);
        }
    }

    /** @param alphabet the plainest characters first */
    Found find(List<FieldTest> tests, List<TextMatch> splitters, List<String> guesses, String alphabet) {
        Map<BitSet, String> bySignature = new LinkedHashMap<>();
        for (String guess : guesses) {
            if (keep(guess, tests, splitters, bySignature) && splitters.isEmpty()) {
                return new Found(List.of(guess), true);
            }
        }
        if (tests.stream().anyMatch(FieldTest::isExact)) {
            return new Found(List.copyOf(bySignature.values()), true);
        }
        return walked.computeIfAbsent(List.of(tests, splitters, guesses), same -> {
            boolean complete = walk(tests, splitters, alphabet, bySignature);
            return new Found(List.copyOf(bySignature.values()), complete);
        });
    }

    private static boolean keep(
            String text, List<FieldTest> tests, List<TextMatch> splitters, Map<BitSet, String> bySignature) {
        for (FieldTest test : tests) {
            if (test.value().matches(text) == test.negated()) {
                return false;
            }
        }
        BitSet passed = new BitSet();
        for (int i = 0; i < splitters.size(); i++) {
            passed.set(i, splitters.get(i).matches(text));
        }
        bySignature.putIfAbsent(passed, text);
        return true;
    }

    private boolean walk(
            List<FieldTest> tests, List<TextMatch> splitters, String characters, Map<BitSet, String> bySignature) {
        List<Automaton> all = Stream.concat(tests.stream().map(FieldTest::value), splitters.stream())
                .map(test -> automata.computeIfAbsent(test, Automaton::new))
                .toList();
        char[] alphabet =
                (characters + all.stream().map(Automaton::literals).collect(Collectors.joining())).toCharArray();
        int[] first = IntStream.range(0, all.size())
                .flatMap(i -> IntStream.of(i, all.get(i).start()))
                .toArray();
        Map<Position, String> texts = new HashMap<>(Map.of(new Position(first), ""));
        Deque<Position> open = new ArrayDeque<>(texts.keySet());
        Set<BitSet> seen = new HashSet<>();
        int[] buffer = new int[first.length];
        for (long steps = 0; !open.isEmpty(); ) {
            Position position = open.remove();
            String text = Objects.requireNonNull(texts.get(position));
            BitSet passed = passed(position.pairs, all, tests);
            if (passed != null && !seen.contains(passed) && keep(text, tests, splitters, bySignature)) {
                seen.add(passed);
                if (splitters.isEmpty()) {
                    return true;
                }
            }
            for (char character : alphabet) {
                int length = move(position.pairs, character, all, tests, buffer);
                Position next = length < 0 ? position : new Position(Arrays.copyOf(buffer, length));
                if (!texts.containsKey(next)) {
                    texts.put(next, text + character);
                    open.add(next);
                }
            }
            steps += (long) alphabet.length * (position.pairs.length + 10);
            if (steps > MOST_STEPS) {
                return false;
            }
        }
        return all.stream().allMatch(Automaton::isExact);
    }

    /** @return how much of the buffer it filled; negative if no text that starts so can pass */
    private static int move(int[] pairs, char character, List<Automaton> all, List<FieldTest> tests, int[] buffer) {
        int length = 0;
        for (int i = 0; i < pairs.length; i += 2) {
            int number = pairs[i];
            int state = all.get(number).move(pairs[i + 1], character);
            if (number < tests.size() && state == (tests.get(number).negated() ? Automaton.ALWAYS : Automaton.DEAD)) {
                return -1;
            }
            if (state != Automaton.DEAD) {
                buffer[length++] = number;
                buffer[length++] = state;
            }
        }
        return length;
    }

    /** The splitters that a text passes; null if it fails a test. */
    private static @Nullable BitSet passed(int[] pairs, List<Automaton> all, List<FieldTest> tests) {
        BitSet passed = new BitSet();
        for (int i = 0; i < pairs.length; i += 2) {
            boolean accepted = all.get(pairs[i]).accepts(pairs[i + 1]);
            if (pairs[i] >= tests.size()) {
                passed.set(pairs[i], accepted);
            } else if (accepted == tests.get(pairs[i]).negated()) {
                return null;
            }
        }
        return passed;
    }

    /** A text that may well match. @param filled whether each optional part is there once */
    static String guess(RegexTree tree, boolean filled, String alphabet) {
        if (tree instanceof RegexTree.Literal literal) {
            return String.valueOf(literal.character());
        } else if (tree instanceof RegexTree.Atom atom) {
            BitSet taken = Automaton.characters(atom);
            return alphabet.chars()
                    .filter(taken::get)
                    .mapToObj(Character::toString)
                    .findFirst()
                    .orElse("");
        } else if (tree instanceof RegexTree.Repeat repeat) {
            return guess(repeat.body(), filled, alphabet)
                    .repeat(filled && repeat.most() != 0 ? Math.max(1, repeat.least()) : repeat.least());
        } else if (tree instanceof RegexTree.Choice choice) {
            return choice.options().isEmpty() ? "" : guess(choice.options().get(0), filled, alphabet);
        }
        return tree instanceof RegexTree.Sequence sequence
                ? sequence.parts().stream()
                        .map(part -> guess(part, filled, alphabet))
                        .collect(Collectors.joining())
                : "";
    }
}
