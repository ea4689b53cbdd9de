package dev.serai.gatewayapi.matching;

import com.google.re2j.Pattern;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Example texts that tell some tests apart: one for each combination of them that any text can pass. It walks the
 * product of their automata breadth first, so that each example is as short as it can be.
 *
 * @param complete false if the walk was cut short, or an expression tests word boundaries; some may then be missing
 */
record Regions(List<String> examples, boolean complete) {
    private static final String PLAIN = "xabcdefghijklmnopqrstuvwyz1234567890";
    private static final String CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final String IN_PATHS = PLAIN + "/-_" + CAPITALS + ".~:@!$&'()*+,;=%[]{}|^`\"<>\\";

    static Regions ofPaths(Collection<TextMatch> tests) {
        if (tests.stream().anyMatch(test -> test.type() == TextMatch.Type.REGEX)) {
            return new Walk(tests).from("/", IN_PATHS);
        }
        // Without expressions there is a region for each exact path, each prefix, and the rest.
        Set<TextMatch> known = new HashSet<>(tests);
        Set<String> examples = new LinkedHashSet<>();
        for (TextMatch test :
                Stream.concat(tests.stream(), Stream.of(TextMatch.prefix("/"))).toList()) {
            String path = test.value().isEmpty() ? "/" : test.value();
            for (int i = 1; !isOwn(test, path, known); i++) {
                path = test.value() + "/any" + (i == 1 ? "" : i);
            }
            if (path.startsWith("/")) {
                examples.add(path);
            }
        }
        return new Regions(List.copyOf(examples), true);
    }

    private static boolean isOwn(TextMatch test, String path, Set<TextMatch> known) {
        TextMatch prefix = TextMatch.prefix(path);
        return test.type() == TextMatch.Type.EXACT
                || !known.contains(TextMatch.exact(path)) && (prefix.equals(test) || !known.contains(prefix));
    }

    /** For a header or a query parameter. */
    static Regions ofValues(Collection<TextMatch> tests) {
        Set<String> examples = new LinkedHashSet<>();
        tests.stream().filter(test -> test.type() == TextMatch.Type.EXACT).forEach(test -> examples.add(test.value()));
        if (tests.stream().allMatch(test -> test.type() == TextMatch.Type.EXACT)) {
            return new Regions(List.copyOf(examples), true);
        }
        // A header's value has no space at either end.
        TextMatch trimmed = TextMatch.regex("(\\S(.*\\S)?)?");
        Regions walked =
                new Walk(Stream.concat(tests.stream(), Stream.of(trimmed)).toList()).from("", IN_PATHS + "?# ");
        walked.examples.stream().filter(trimmed::matches).forEach(examples::add);
        return new Regions(List.copyOf(examples), walked.complete);
    }

    /** @param port such as {@code :8443}, or empty; the tests see it after each host, and the examples lack it */
    static Regions ofHosts(Collection<TextMatch> tests, String port) {
        TextMatch valid = TextMatch.regex("[a-z0-9]([a-z0-9-]|\\.[a-z0-9])*" + port);
        Regions walked =
                new Walk(Stream.concat(tests.stream(), Stream.of(valid)).toList()).from("", PLAIN + "-.:");
        return new Regions(
                walked.examples.stream()
                        .filter(valid::matches)
                        .map(host -> host.substring(0, host.length() - port.length()))
                        .toList(),
                walked.complete);
    }

    /** A state of Thompson's automaton. With neither characters nor an anchor, it only leads on to others. */
    private record State(@Nullable BitSet characters, char anchor, List<Integer> next) {}

    private record Visit(String text, List<Integer> states) {}

    private static final class Walk {
        private static final char ACCEPT = '!';
        private static final char NONE = ' ';
        /** Steps that any walk may take, and further ones for each state, which is more than literals ever need. */
        private static final long STEPS = 5_000_000;

        private static final long STEPS_PER_STATE = 1000;

        /** Nearly all atoms are single or escaped characters, of which there are few. The sets never change. */
        private static final Map<RegexTree.Atom, BitSet> SHORT_ATOMS = new ConcurrentHashMap<>();

        private final List<State> states = new ArrayList<>();
        private final List<Integer> starts = new ArrayList<>();
        private final Map<RegexTree.Atom, BitSet> atoms = new HashMap<>();
        private boolean exact = true;
        private long steps;

        Walk(Collection<TextMatch> tests) {
            for (TextMatch test : new LinkedHashSet<>(tests)) {
                if (test.fault().isEmpty()) {
                    starts.add(build(RegexTree.parse(test.expression()), add(null, ACCEPT, List.of())));
                }
            }
        }

        Regions from(String start, String characters) {
            String alphabet = toldApart(characters);
            List<Integer> first = closure(starts, "^");
            for (int i = 0; i < start.length(); i++) {
                first = after(first, start.charAt(i));
            }
            Map<List<Integer>, String> examples = new LinkedHashMap<>();
            Set<List<Integer>> seen = new HashSet<>(List.of(first));
            Deque<Visit> open = new ArrayDeque<>(List.of(new Visit(start, first)));
            while (!open.isEmpty() && steps < STEPS + STEPS_PER_STATE * states.size()) {
                Visit visit = open.remove();
                examples.putIfAbsent(
                        closure(visit.states, "$").stream()
                                .filter(state -> states.get(state).anchor == ACCEPT)
                                .toList(),
                        visit.text);
                for (int i = 0; i < alphabet.length(); i++) {
                    List<Integer> next = after(visit.states, alphabet.charAt(i));
                    if (seen.add(next)) {
                        open.add(new Visit(visit.text + alphabet.charAt(i), next));
                    }
                }
            }
            return new Regions(List.copyOf(examples.values()), exact && open.isEmpty());
        }

        /** The first of each group of characters that no test tells apart. */
        private String toldApart(String characters) {
            Set<BitSet> seen = new HashSet<>();
            List<BitSet> tests = List.copyOf(atoms.values());
            StringBuilder kept = new StringBuilder();
            for (int i = 0; i < characters.length(); i++) {
                BitSet passed = new BitSet();
                for (int test = 0; test < tests.size(); test++) {
                    passed.set(test, tests.get(test).get(characters.charAt(i)));
                }
                if (seen.add(passed)) {
                    kept.append(characters.charAt(i));
                }
            }
            return kept.toString();
        }

        private List<Integer> after(List<Integer> from, char character) {
            steps += from.size() + 1;
            List<Integer> moved = new ArrayList<>();
            for (int state : from) {
                BitSet characters = states.get(state).characters;
                if (characters != null && characters.get(character)) {
                    moved.addAll(states.get(state).next);
                }
            }
            return moved.isEmpty() ? List.of() : closure(moved, "");
        }

        /** The states that wait for something, of those that are reached without a character. Sorted. */
        private List<Integer> closure(List<Integer> from, String anchorsMet) {
            Set<Integer> seen = new HashSet<>(from);
            Deque<Integer> open = new ArrayDeque<>(seen);
            List<Integer> waiting = new ArrayList<>();
            while (!open.isEmpty()) {
                steps++;
                int id = open.remove();
                State state = states.get(id);
                if (state.characters == null && (state.anchor == NONE || anchorsMet.indexOf(state.anchor) >= 0)) {
                    state.next.stream().filter(seen::add).forEach(open::add);
                } else {
                    waiting.add(id);
                }
            }
            Collections.sort(waiting);
            return waiting;
        }

        /** The state from which the tree is matched, and {@code next} then reached. */
        private int build(RegexTree tree, int next) {
            if (tree instanceof RegexTree.Atom atom) {
                return add(atoms.computeIfAbsent(atom, Walk::remembered), NONE, List.of(next));
            } else if (tree instanceof RegexTree.Anchor anchor) {
                exact &= anchor.place() != 'b';
                return anchor.place() == 'b' ? next : add(null, anchor.place(), List.of(next));
            } else if (tree instanceof RegexTree.Choice choice) {
                return add(
                        null,
                        NONE,
                        choice.options().stream()
                                .map(option -> build(option, next))
                                .toList());
            } else if (tree instanceof RegexTree.Repeat repeat) {
                return repeated(repeat, next);
            }
            List<RegexTree> parts = ((RegexTree.Sequence) tree).parts();
            int start = next;
            for (int i = parts.size() - 1; i >= 0; i--) {
                start = build(parts.get(i), start);
            }
            return start;
        }

        private int repeated(RegexTree.Repeat repeat, int next) {
            int start = next;
            int copies = repeat.least();
            if (repeat.most() < 0) {
                // The loop's body is also the last required copy, or nested loops would double at each level.
                List<Integer> ways = new ArrayList<>(List.of(next));
                int loop = add(null, NONE, ways);
                int body = build(repeat.body(), loop);
                ways.add(body);
                start = copies-- > 0 ? body : loop;
            }
            for (int i = repeat.least(); i < repeat.most(); i++) {
                start = add(null, NONE, List.of(next, build(repeat.body(), start)));
            }
            for (int i = 0; i < copies; i++) {
                start = build(repeat.body(), start);
            }
            return start;
        }

        private int add(@Nullable BitSet characters, char anchor, List<Integer> next) {
            states.add(new State(characters, anchor, next));
            return states.size() - 1;
        }

        private static BitSet remembered(RegexTree.Atom atom) {
            return atom.flags().isEmpty()
                            && atom.text().length() <= 2
                            && atom.text().chars().allMatch(c -> c < 128)
                    ? SHORT_ATOMS.computeIfAbsent(atom, Walk::characters)
                    : characters(atom);
        }

        private static BitSet characters(RegexTree.Atom atom) {
            Pattern pattern = Pattern.compile(atom.flags() + atom.text());
            BitSet characters = new BitSet();
            for (char c = ' '; c <= '~'; c++) {
                characters.set(c, pattern.matches(String.valueOf(c)));
            }
            return characters;
        }
    }
}
