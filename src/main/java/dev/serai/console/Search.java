package dev.serai.console;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Hostnames;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The page's filters. Each that is empty lets all through.
 *
 * @param kind as a locator begins
 * @param words in lower case; each must occur
 */
record Search(String namespace, String kind, List<String> words) {
    static final Search EVERYTHING = new Search("", "", List.of());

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
        return passesMenus(object) && (words.isEmpty() || hasWords(object, more));
    }

    /** By its name, or by a hostname, listener or path that it declares. Only routes and their parents are parsed. */
    boolean finds(Resource object) {
        Ref ref = object.ref();
        boolean declares = GatewayApi.ROUTES.contains(ref.kind()) || GatewayApi.PARENTS.contains(ref.kind());
        return matches(ref) || declares && passesMenus(ref) && hasWords(ref, declared(object));
    }

    private boolean passesMenus(Ref object) {
        return (namespace.isEmpty() || namespace.equals(object.namespace()))
                && (kind.isEmpty() || kind.equals(object.kind().locator()));
    }

    // A host is also found by a wildcard that covers it.
    private boolean hasWords(Ref object, String more) {
        String text = (object.kind().name() + "/" + object.qualifiedName() + " " + more + " ").toLowerCase(Locale.ROOT);
        return words.stream()
                .allMatch(word -> text.contains(word)
                        || text.contains(" *.")
                                && Stream.of(text.split(" "))
                                        .anyMatch(term -> term.startsWith("*.") && Hostnames.covers(term, word)));
    }

    private static String declared(Resource object) {
        List<String> terms = new ArrayList<>();
        try {
            Json spec = object.json().get("spec");
            terms.addAll(spec.get("hostnames").texts());
            for (Json listener : spec.get("listeners").items()) {
                terms.add(object.ref().qualifiedName() + "#"
                        + listener.get("name").text());
                terms.add(listener.get("hostname").text());
            }
            for (Json rule : spec.get("rules").items()) {
                for (Json match : rule.get("matches").items()) {
                    Json method = match.get("method");
                    terms.add(
                            method.isObject()
                                    ? "/" + method.get("service").text() + "/"
                                            + method.get("method").text()
                                    : match.get("path", "value").text());
                }
            }
        } catch (MalformedException e) {
            // The object has a finding for it, and is still found by what came before.
        }
        return String.join(" ", terms);
    }
}
