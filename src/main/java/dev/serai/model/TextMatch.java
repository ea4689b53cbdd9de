package dev.serai.model;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.serai.resource.Text;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A test of a path, or of another text of a request. Safe to share between threads. */
public final class TextMatch {
    /** The CRDs allow no longer value, and a profile adds a little. */
    private static final int LONGEST = 4200;

    /** RE2's time is the text's length times this, and its stack grows with it. */
    private static final int LARGEST = 3000;

    public enum Type {
        EXACT,
        REGEX,
        /** Of whole path segments. */
        PREFIX,
        /** A prefix of characters. */
        STARTS,
        ENDS,
        ANY_OF
    }

    /** @param start what every match starts with @param within what every match holds */
    private record Parsed(
            @Nullable RegexTree tree,
            @Nullable Pattern pattern,
            String fault,
            String start,
            String foldedStart,
            String within) {}

    private final Type type;
    private final String value;
    private final List<TextMatch> options;

    // Threads that race parse alike.
    private volatile @Nullable Parsed parsed;

    private TextMatch(Type type, String value, List<TextMatch> options) {
        this.type = type;
        this.value = value;
        this.options = options;
    }

    public static TextMatch exact(String value) {
        return new TextMatch(Type.EXACT, value, List.of());
    }

    /** A trailing slash does not count, so the value of {@code /} is empty. */
    public static TextMatch prefix(String path) {
        return new TextMatch(Type.PREFIX, path.endsWith("/") ? path.substring(0, path.length() - 1) : path, List.of());
    }

    public static TextMatch starts(String start) {
        return new TextMatch(Type.STARTS, start, List.of());
    }

    public static TextMatch ends(String end) {
        return new TextMatch(Type.ENDS, end, List.of());
    }

    /** RE2, matched against the whole text. One that has a {@link #fault} matches nothing. */
    public static TextMatch regex(String expression) {
        return new TextMatch(Type.REGEX, expression, List.of());
    }

    public static TextMatch anyOf(List<TextMatch> options) {
        return options.size() == 1
                ? options.get(0)
                : new TextMatch(
                        Type.ANY_OF,
                        options.stream().map(TextMatch::toString).collect(Collectors.joining(" or ")),
                        options);
    }

    /** A text as a part of a regular expression. */
    public static String quoted(String text) {
        return Pattern.quote(text);
    }

    public Type type() {
        return type;
    }

    public String value() {
        return value;
    }

    public boolean matches(@Nullable String text) {
        if (text == null) {
            return false;
        }
        return switch (type) {
            case EXACT -> text.equals(value);
            case PREFIX ->
                text.startsWith(value) && (text.length() == value.length() || text.charAt(value.length()) == '/');
            case STARTS -> text.startsWith(value);
            case ENDS -> text.endsWith(value);
            case ANY_OF -> options.stream().anyMatch(option -> option.matches(text));
            case REGEX -> {
                Parsed known = parsed();
                yield known.pattern != null && text.contains(known.within) && known.pattern.matches(text);
            }
        };
    }

    /** Whether this surely matches all that the other does. */
    public boolean covers(TextMatch other) {
        return equals(other)
                || other.type == Type.EXACT && matches(other.value)
                || type == Type.STARTS && other.start().startsWith(value)
                || type == Type.PREFIX
                        && (value.isEmpty()
                                || other.type == Type.PREFIX && matches(other.value)
                                || other.start().startsWith(value + "/"));
    }

    /** What every text that it matches starts with. */
    public String start() {
        return switch (type) {
            case EXACT, PREFIX, STARTS -> value;
            case ENDS, ANY_OF -> "";
            case REGEX -> parsed().start;
        };
    }

    /** What every text that it matches starts with, once both are in lower case. */
    public String foldedStart() {
        return type == Type.REGEX ? parsed().foldedStart : start().toLowerCase(Locale.ROOT);
    }

    /** Why a regular expression cannot be used. */
    public Optional<String> fault() {
        return type != Type.REGEX || parsed().pattern != null
                ? Optional.empty()
                : Optional.of(Text.quote(Text.cut(value, 200)) + " is not a usable RE2 expression: " + parsed().fault);
    }

    /** An expression that matches the same. */
    public RegexTree tree() {
        RegexTree text = type == Type.REGEX || type == Type.ANY_OF ? RegexTree.NOTHING : RegexTree.literal(value);
        return switch (type) {
            case EXACT -> text;
            case PREFIX ->
                RegexTree.sequence(
                        text,
                        new RegexTree.Repeat(RegexTree.sequence(RegexTree.literal("/"), RegexTree.ANYTHING), 0, 1));
            case STARTS -> RegexTree.sequence(text, RegexTree.ANYTHING);
            case ENDS -> RegexTree.sequence(RegexTree.ANYTHING, text);
            case ANY_OF ->
                new RegexTree.Choice(options.stream().map(TextMatch::tree).toList());
            case REGEX -> Objects.requireNonNullElse(parsed().tree, RegexTree.NOTHING);
        };
    }

    private Parsed parsed() {
        Parsed known = parsed;
        if (known == null) {
            known = parse(value);
            parsed = known;
        }
        return known;
    }

    private static Parsed parse(String expression) {
        String fault = "it has more than " + LARGEST + " parts once its repeats are written out";
        try {
            // RE2/J writes repeats out without a limit, so a few nested ones would fill the heap.
            RegexTree tree = expression.length() > LONGEST ? null : RegexTree.parse(expression);
            if (tree != null && tree.size() <= LARGEST) {
                List<String> runs = tree.literalRuns(false);
                return new Parsed(
                        tree,
                        Pattern.compile(expression),
                        "",
                        runs.get(0),
                        tree.literalRuns(true).get(0).toLowerCase(Locale.ROOT),
                        Collections.max(
                                runs.subList(Math.min(1, runs.size() - 1), runs.size()),
                                Comparator.comparingInt(String::length)));
            }
        } catch (PatternSyntaxException e) {
            fault = e.getDescription();
        } catch (IllegalArgumentException e) {
            fault = String.valueOf(e.getMessage());
        }
        return new Parsed(null, null, fault, "", "", "");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TextMatch match && type == match.type && value.equals(match.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode() * 7 + type.ordinal();
    }

    /** As a path's. */
    @Override
    public String toString() {
        return switch (type) {
            case EXACT -> "path " + value;
            case PREFIX -> "prefix " + (value.isEmpty() ? "/" : value);
            case STARTS -> "start " + value;
            case ENDS -> "end " + value;
            case REGEX -> "regex " + value;
            case ANY_OF -> value;
        };
    }
}
