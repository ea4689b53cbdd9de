package dev.serai.traffic;

import com.google.re2j.Pattern;
import dev.serai.model.RegexTree;
import dev.serai.model.TextMatch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A test of texts as a deterministic automaton, whose states are made as they are reached. Not thread-safe.
 *
 * <p>A state from which every text passes is always {@link #ALWAYS}, whatever else it has seen. That keeps patterns such
 * as {@code /api/.*} from multiplying a search.
 */
final class Automaton {
    static final int DEAD = 0;
    static final int ALWAYS = 1;

    private static final int ASCII = 128;
    private static final char ACCEPT = '!';
    private static final char NONE = ' ';

    /** Nearly all atoms are short, and there are few of those. The sets never change. */
    private static final Map<RegexTree.Atom, BitSet> SHORT_ATOMS = new ConcurrentHashMap<>();

    /** A state of Thompson's automaton. With neither characters nor an anchor, it only leads on to others. */
    private record Step(@Nullable RegexTree characters, char anchor, List<Integer> next) {}

    private final List<Step> steps = new ArrayList<>();
    private final BitSet endless = new BitSet();
    private final Map<RegexTree.Atom, BitSet> atoms = new HashMap<>();
    private final StringBuilder literals = new StringBuilder();
    private final List<BitSet> states = new ArrayList<>(List.of(new BitSet(), new BitSet()));
    private final List<int[]> moves = new ArrayList<>(List.of(new int[0], new int[0]));
    private final Map<BitSet, Integer> numbers = new HashMap<>();
    private final BitSet accepting = new BitSet();
    private final int start;
    private boolean exact = true;

    Automaton(TextMatch test) {
        accepting.set(ALWAYS);
        BitSet first = new BitSet();
        first.set(build(test.tree(), add(null, ACCEPT, List.of())));
        start = state(closure(first, '^'));
    }

    int start() {
        return start;
    }

    boolean accepts(int state) {
        return accepting.get(state);
    }

    /** False if it tests word boundaries, which are passed over here. */
    boolean isExact() {
        return exact;
    }

    /** The characters that it names one by one. */
    CharSequence literals() {
        return literals;
    }

    int move(int state, char character) {
        if (state <= ALWAYS) {
            return state;
        }
        int[] known = moves.get(state);
        if (character < ASCII && known[character] >= 0) {
            return known[character];
        }
        BitSet from = states.get(state);
        BitSet moved = new BitSet();
        for (int id = from.nextSetBit(0); id >= 0; id = from.nextSetBit(id + 1)) {
            if (takes(steps.get(id).characters, character)) {
                moved.set(steps.get(id).next.get(0));
            }
        }
        int next = moved.isEmpty() ? DEAD : state(closure(moved, NONE));
        if (character < ASCII) {
            known[character] = next;
        }
        return next;
    }

    private boolean takes(@Nullable RegexTree characters, char character) {
        if (characters instanceof RegexTree.Atom atom) {
            return character < ASCII
                    ? atoms.computeIfAbsent(atom, Automaton::characters).get(character)
                    : Pattern.matches(atom.flags() + atom.text(), String.valueOf(character));
        }
        return characters instanceof RegexTree.Literal literal && literal.character() == character;
    }

    private int state(BitSet waiting) {
        if (waiting.isEmpty() || waiting.intersects(endless)) {
            return waiting.isEmpty() ? DEAD : ALWAYS;
        }
        return numbers.computeIfAbsent(waiting, same -> {
            int[] unknown = new int[ASCII];
            Arrays.fill(unknown, -1);
            accepting.set(states.size(), closure(waiting, '$').get(0));
            states.add(waiting);
            moves.add(unknown);
            return states.size() - 1;
        });
    }

    /** The steps that wait for something, of those that are reached without a character. */
    private BitSet closure(BitSet from, char anchorMet) {
        BitSet seen = (BitSet) from.clone();
        BitSet waiting = new BitSet();
        Deque<Integer> open = new ArrayDeque<>();
        from.stream().forEach(open::add);
        while (!open.isEmpty()) {
            int id = open.remove();
            Step step = steps.get(id);
            if (step.characters != null || step.anchor != NONE && step.anchor != anchorMet) {
                waiting.set(id, step.anchor != '^');
                continue;
            }
            for (int next : step.next) {
                if (!seen.get(next)) {
                    seen.set(next);
                    open.add(next);
                }
            }
        }
        return waiting;
    }

    /** The step from which the tree is matched, and {@code next} then reached. */
    private int build(RegexTree tree, int next) {
        if (tree instanceof RegexTree.Anchor anchor) {
            exact &= anchor.place() != 'b';
            return anchor.place() == 'b' ? next : add(null, anchor.place(), List.of(next));
        } else if (tree instanceof RegexTree.Choice choice) {
            return add(
                    null,
                    NONE,
                    choice.options().stream().map(option -> build(option, next)).toList());
        } else if (tree instanceof RegexTree.Repeat repeat) {
            return repeated(repeat, next);
        } else if (tree instanceof RegexTree.Sequence sequence) {
            int first = next;
            for (int i = sequence.parts().size() - 1; i >= 0; i--) {
                first = build(sequence.parts().get(i), first);
            }
            return first;
        }
        if (tree instanceof RegexTree.Literal literal && literal.character() >= ASCII) {
            literals.append(literal.character());
        }
        return add(tree, NONE, List.of(next));
    }

    private int repeated(RegexTree.Repeat repeat, int next) {
        int first = next;
        int copies = repeat.least();
        if (repeat.most() < 0) {
            // The loop's body is also the last required copy, or nested loops would double at each level.
            List<Integer> ways = new ArrayList<>(List.of(next));
            int loop = add(null, NONE, ways);
            int body = build(repeat.body(), loop);
            ways.add(body);
            if (copies == 0
                    && repeat.body() instanceof RegexTree.Atom atom
                    && atom.text().equals(".")) {
                BitSet after = new BitSet();
                after.set(next);
                endless.set(body, closure(after, '$').get(0));
            }
            first = copies-- > 0 ? body : loop;
        }
        for (int i = repeat.least(); i < repeat.most(); i++) {
            first = add(null, NONE, List.of(next, build(repeat.body(), first)));
        }
        for (int i = 0; i < copies; i++) {
            first = build(repeat.body(), first);
        }
        return first;
    }

    private int add(@Nullable RegexTree characters, char anchor, List<Integer> next) {
        steps.add(new Step(characters, anchor, next));
        return steps.size() - 1;
    }

    /** The printable ones of ASCII that an atom takes. */
    static BitSet characters(RegexTree.Atom atom) {
        return atom.flags().length() + atom.text().length() <= 8 && SHORT_ATOMS.size() < 1000
                ? SHORT_ATOMS.computeIfAbsent(atom, Automaton::tried)
                : tried(atom);
    }

    private static BitSet tried(RegexTree.Atom atom) {
        Pattern pattern = Pattern.compile(atom.flags() + atom.text());
        BitSet characters = new BitSet();
        for (char c = ' '; c <= '~'; c++) {
            characters.set(c, pattern.matches(String.valueOf(c)));
        }
        return characters;
    }
}
