package dev.serai.console;

import dev.serai.resource.Ref;
import java.util.List;
import java.util.Locale;

/**
 * The page's filters. Each that is empty lets all through.
 *
 * @param kind as a locator begins
 * @param words in lower case; each must occur
 */
record Search(String namespace, String kind, List<String> words) {
    static Search of(Parameters asked) {
        String typed = asked.text("q").strip().toLowerCase(Locale.ROOT);
        return new Search(
                asked.text("namespace"),
                asked.text("kind"),
                typed.isEmpty() ? List.of() : List.of(typed.split("\\s+")));
    }

    boolean matches(Ref object) {
        return matches(object, "");
    }

    /** @param more text that the words may be in, beside the object's kind, namespace and name */
    boolean matches(Ref object, String more) {
        return (namespace.isEmpty() || namespace.equals(object.namespace()))
                && (kind.isEmpty() || kind.equals(object.kind().locator()))
                && (words.isEmpty() || words.stream().allMatch(text(object, more)::contains));
    }

    private static String text(Ref object, String more) {
        return (object.kind().name() + "/" + object.qualifiedName() + " " + more).toLowerCase(Locale.ROOT);
    }
}
