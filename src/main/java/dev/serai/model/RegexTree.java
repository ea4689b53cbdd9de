package dev.serai.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The structure of a regular expression, which RE2/J keeps to itself. It tells how large the compiled program would be
 * before RE2/J builds it, and lets a search find texts that match. What each atom matches, and whether the
 * syntax is valid at all, is still left to RE2/J.
 */
public sealed interface RegexTree {
    RegexTree ANYTHING = new Repeat(new Atom("", "."), 0, -1);
    RegexTree NOTHING = new Choice(List.of());

    record Literal(char character) implements RegexTree {}

    /** One character of some set. @param flags in force, such as {@code (?i)} */
    record Atom(String flags, String text) implements RegexTree {
        /** But for its case. */
        boolean isOneCharacter() {
            char last = text.charAt(text.length() - 1);
            return text.length() == 1
                    ? last != '.'
                    : text.length() == 2 && text.charAt(0) == '\\' && !Character.isLetterOrDigit(last);
        }
    }

    /** Matches no character: {@code ^} at the start, {@code $} at the end, {@code b} at or away from a word's edge. */
    record Anchor(char place) implements RegexTree {}

    record Sequence(List<RegexTree> parts) implements RegexTree {}

    record Choice(List<RegexTree> options) implements RegexTree {}

    /** @param most negative for any number */
    record Repeat(RegexTree body, int least, int most) implements RegexTree {}

    /** @throws IllegalArgumentException if it nests too deeply */
    static RegexTree parse(String expression) {
        return new Parser(expression).choice("", 0);
    }

    static RegexTree literal(String text) {
        return new Sequence(
                text.chars().<RegexTree>mapToObj(c -> new Literal((char) c)).toList());
    }

    static RegexTree sequence(RegexTree... parts) {
        return new Sequence(List.of(parts));
    }

    /** Texts that every match holds. Every match starts with the first, which may be empty.
     *
     * @param inAnyCase whether the case of a letter need not be known
     */
    default List<String> literalRuns(boolean inAnyCase) {
        List<String> runs = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        Deque<RegexTree> open = new ArrayDeque<>(List.of(this));
        while (!open.isEmpty()) {
            RegexTree next = open.pop();
            if (next instanceof Literal literal) {
                run.append(literal.character);
            } else if (inAnyCase && next instanceof Atom atom && atom.isOneCharacter()) {
                run.append(atom.text.charAt(atom.text.length() - 1));
            } else if (next instanceof Choice choice && choice.options.size() == 1) {
                open.push(choice.options.get(0));
            } else if (next instanceof Sequence sequence) {
                for (int i = sequence.parts.size() - 1; i >= 0; i--) {
                    open.push(sequence.parts.get(i));
                }
            } else if (!(next instanceof Anchor)) {
                runs.add(run.toString());
                run.setLength(0);
            }
        }
        runs.add(run.toString());
        return runs;
    }

    /** Its parts, with each repeat written out. A double, as nested repeats overflow a long. */
    default double size() {
        if (this instanceof Repeat repeat) {
            return (repeat.body.size() + 1) * Math.max(1, Math.max(repeat.least, repeat.most));
        } else if (this instanceof Sequence sequence) {
            return sequence.parts.stream().mapToDouble(RegexTree::size).sum();
        }
        return this instanceof Choice choice
                ? choice.options.stream()
                        .mapToDouble(option -> option.size() + 1)
                        .sum()
                : 1;
    }

    /** Takes any text, and makes sense of what is valid. */
    final class Parser {
        private static final int DEEPEST = 50;
        private static final Pattern GROUP = Pattern.compile("\\((?:\\?P?<\\w+>|\\?(?<flags>[a-zA-Z-]*)(?<end>[:)]))?");
        private static final Pattern REPEAT =
                Pattern.compile("(?:[*+?]|\\{(?<least>\\d{1,9})(?<comma>,(?<most>\\d{1,9})?)?\\})\\??");
        private static final Pattern QUOTED = Pattern.compile("(?s)\\\\Q(.*?)(?:\\\\E|\\z)");
        private static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\[AzbB]");
        private static final Pattern ATOM = Pattern.compile("(?s)\\[\\^?+\\]?+(?:\\[:\\^?\\w+:\\]|\\\\.|[^\\]])*+\\]"
                + "|\\\\(?:[pPx]\\{[^}]*\\}|[pP].|x\\p{XDigit}{2}|[0-7]{1,3}|.)|.");

        private final String text;
        private int at;

        private Parser(String text) {
            this.text = text;
        }

        private RegexTree choice(String inherited, int depth) {
            requireShallow(depth);
            String flags = inherited;
            List<RegexTree> options = new ArrayList<>();
            List<RegexTree> parts = new ArrayList<>();
            int repeats = 0;
            while (at < text.length() && !(depth > 0 && text.charAt(at) == ')')) {
                Matcher token;
                if (!parts.isEmpty() && (token = take(REPEAT)) != null) {
                    requireShallow(++repeats);
                    parts.add(repeat(parts.remove(parts.size() - 1), token));
                    continue;
                }
                repeats = 0;
                if (text.charAt(at) == '|') {
                    at++;
                    options.add(new Sequence(parts));
                    parts = new ArrayList<>();
                } else if ((token = take(GROUP)) != null) {
                    String set = Objects.requireNonNullElse(token.group("flags"), "");
                    String inner = set.isEmpty() ? flags : flags + "(?" + set + ")";
                    if (")".equals(token.group("end"))) {
                        flags = inner;
                    } else {
                        parts.add(choice(inner, depth + 1));
                        at++;
                    }
                } else {
                    addLeaves(flags, parts);
                }
            }
            options.add(new Sequence(parts));
            return new Choice(options);
        }

        private static void requireShallow(int depth) {
            if (depth > DEEPEST) {
                throw new IllegalArgumentException("it nests more than " + DEEPEST + " deep");
            }
        }

        private void addLeaves(String flags, List<RegexTree> parts) {
            Matcher token;
            if ((token = take(QUOTED)) != null) {
                token.group(1)
                        .codePoints()
                        .forEach(c -> parts.add(new Atom(flags, "\\x{" + Integer.toHexString(c) + "}")));
            } else if ((token = take(ANCHOR)) != null) {
                parts.add(new Anchor(
                        switch (token.group()) {
                            case "^", "\\A" -> '^';
                            case "$", "\\z" -> '$';
                            default -> 'b';
                        }));
            } else {
                String atom = Objects.requireNonNull(take(ATOM)).group();
                char last = atom.charAt(atom.length() - 1);
                parts.add(
                        new Atom(flags, atom).isOneCharacter() && !flags.contains("i")
                                ? new Literal(last)
                                : new Atom(flags, atom));
            }
        }

        private static Repeat repeat(RegexTree body, Matcher token) {
            if (token.group("least") == null) {
                char sign = token.group().charAt(0);
                return new Repeat(body, sign == '+' ? 1 : 0, sign == '?' ? 1 : -1);
            }
            int least = Integer.parseInt(token.group("least"));
            int most = token.group("most") == null ? -1 : Integer.parseInt(token.group("most"));
            return new Repeat(body, least, token.group("comma") == null ? least : most);
        }

        private @Nullable Matcher take(Pattern pattern) {
            Matcher token = pattern.matcher(text).region(at, text.length());
            if (!token.lookingAt()) {
                return null;
            }
            at = token.end();
            return token;
        }
    }
}
