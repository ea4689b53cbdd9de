package dev.serai.camel.trace;

import dev.serai.resource.JsonText;
import dev.serai.resource.Redaction;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The words that stand in the route files. Whoever reads a trace may read those too, so they give no Secret away. */
public final class RouteWords {
    private static final Pattern WORD = Pattern.compile("[^\\s\"'{}\\[\\](),:;=&?$]+");

    private final Supplier<Stream<String>> files;
    private @Nullable Set<String> words;

    /** @param files their texts, which are read only once a pass has touched a Secret */
    public RouteWords(Supplier<Stream<String>> files) {
        this.files = files;
    }

    /** With each run of other words hidden. */
    String only(String text) {
        Set<String> known = words();
        String hidden = Pattern.quote(Redaction.HIDDEN);
        return WORD.matcher(text.replace(Redaction.HIDDEN, "\0"))
                .replaceAll(word -> known.contains(word.group()) ? "$0" : Redaction.HIDDEN)
                .replaceAll(hidden + "(?: " + hidden + ")++", Redaction.HIDDEN);
    }

    /** The value, if the files spell out all of it. */
    Object orHidden(Object value) {
        return value instanceof Boolean || spell(value instanceof String text ? text : JsonText.write(value))
                ? value
                : Redaction.HIDDEN;
    }

    private boolean spell(String text) {
        Set<String> known = words();
        return WORD.matcher(text).results().allMatch(word -> known.contains(word.group()));
    }

    private synchronized Set<String> words() {
        if (words == null) {
            words = files.get()
                    .flatMap(text -> WORD.matcher(text).results())
                    .map(MatchResult::group)
                    .collect(Collectors.toSet());
        }
        return words;
    }
}
