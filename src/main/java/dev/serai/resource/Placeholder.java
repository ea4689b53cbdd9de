package dev.serai.resource;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Flux's {@code ${VAR}}, which is filled in after Serai has seen the files. Its value is unknown. */
public final class Placeholder {

    public static final String REMEDY = "fill it in first, as with `flux envsubst`";

    // Two dollars are Flux's escape.
    private static final Pattern SYNTAX = Pattern.compile("(?<!\\$)\\$\\{#?[A-Za-z_][^{}]{0,200}}");

    private Placeholder() {}

    public static Optional<String> first(String text) {
        return !text.contains("${")
                ? Optional.empty()
                : SYNTAX.matcher(text).results().map(MatchResult::group).findFirst();
    }

    public static boolean isIn(@Nullable Object value) {
        return value instanceof String text
                && text.contains("${")
                && SYNTAX.matcher(text).find();
    }

    /** The items of a list of texts. A placeholder for the whole list is its one item. */
    public static List<String> texts(Json list) {
        return isIn(list.value()) ? List.of(list.text()) : list.texts();
    }
}
