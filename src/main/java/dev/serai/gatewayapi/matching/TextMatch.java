package dev.serai.gatewayapi.matching;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.serai.resource.Text;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A test of a path, or of the value of a header or query parameter. Safe to share between threads. */
public final class TextMatch {
    /** The CRDs allow no longer value. */
    private static final int LONGEST = 4096;
    /** RE2's time is the text's length times this, and its stack grows with it. */
    private static final int LARGEST = 3000;

    /** In order of precedence. */
    public enum Type {
        EXACT,
        REGEX,
        /** Of whole path segments. */
        PREFIX
    }

    private record Compiled(@Nullable Pattern pattern, String fault) {}

    private final Type type;
    private final String value;
    // Threads that race compile equal patterns.
    private volatile @Nullable Compiled compiled;

    private TextMatch(Type type, String value) {
        this.type = type;
        this.value = value;
    }

    public static TextMatch exact(String value) {
        return new TextMatch(Type.EXACT, value);
    }

    /** A trailing slash does not count, so the value of {@code /} is empty. */
    public static TextMatch prefix(String path) {
        return new TextMatch(Type.PREFIX, path.endsWith("/") ? path.substring(0, path.length() - 1) : path);
    }

    /** RE2, matched against the whole text. One that has a {@link #fault} matches nothing. */
    public static TextMatch regex(String expression) {
        return new TextMatch(Type.REGEX, expression);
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
            case REGEX -> {
                Pattern pattern = compiled().pattern;
                yield pattern != null && pattern.matches(text);
            }
        };
    }

    /** Whether this surely matches all that the other does. */
    boolean covers(TextMatch other) {
        return equals(other)
                || other.type == Type.EXACT && matches(other.value)
                || type == Type.PREFIX && (value.isEmpty() || other.type == Type.PREFIX && matches(other.value));
    }

    /** Why a regular expression cannot be used. */
    Optional<String> fault() {
        return type != Type.REGEX || compiled().pattern != null
                ? Optional.empty()
                : Optional.of(
                        Text.quote(Text.cut(value, 200)) + " is not a usable RE2 expression: " + compiled().fault);
    }

    /** An RE2 expression that matches the same. */
    String expression() {
        return type == Type.REGEX ? value : Pattern.quote(value) + (type == Type.PREFIX ? "(?:/.*)?" : "");
    }

    private Compiled compiled() {
        Compiled known = compiled;
        if (known == null) {
            known = compile(value);
            compiled = known;
        }
        return known;
    }

    private static Compiled compile(String expression) {
        try {
            // RE2/J writes repeats out without a limit, so a few nested ones would fill the heap.
            return expression.length() > LONGEST || RegexTree.parse(expression).size() > LARGEST
                    ? new Compiled(null, "it has more than " + LARGEST + " parts once its repeats are written out")
                    : new Compiled(Pattern.compile(expression), "");
        } catch (PatternSyntaxException e) {
            return new Compiled(null, e.getDescription());
        } catch (IllegalArgumentException e) {
            return new Compiled(null, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TextMatch match && type == match.type && value.equals(match.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode() * 3 + type.ordinal();
    }

    /** As a path's. */
    @Override
    public String toString() {
        return switch (type) {
            case EXACT -> "path " + value;
            case PREFIX -> "prefix " + (value.isEmpty() ? "/" : value);
            case REGEX -> "regex " + value;
        };
    }
}
