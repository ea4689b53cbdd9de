package dev.serai.console;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Hostnames;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.RuleHolder;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.topology.Topology;
import dev.serai.traffic.Answer;
import dev.serai.traffic.Answers;
import dev.serai.traffic.RequestParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The page's filters. Each that is empty lets all through.
 *
 * @param kind as a locator begins
 * @param words each must fit
 * @param model null without a topology
 */
record Search(
        String namespace,
        String kind,
        List<Word> words,
        @Nullable Model model) {
    static final Search EVERYTHING = new Search("", "", List.of(), null);

    /**
     * @param text in lower case; of a URL, its host
     * @param takers the routes and Gateways that take it, if it is a URL
     */
    record Word(String text, Set<Ref> takers) {
        private static final Pattern ADDRESS = Pattern.compile("(?:(\\w+)://)?([\\w.-]+\\.[\\w-]+)(:\\d+)?(/.*)?");

        static Word of(String typed, @Nullable Model model) {
            Matcher address = ADDRESS.matcher(typed);
            if (model == null || !address.matches() || typed.equals(address.group(2))) {
                return new Word(typed.toLowerCase(Locale.ROOT), Set.of());
            }
            Set<Ref> takers = (address.group(1) == null
                            ? Stream.of("https://" + typed, "http://" + typed)
                            : Stream.of(typed))
                    .flatMap(url -> takers(model, url))
                    .collect(Collectors.toSet());
            return new Word(
                    (takers.isEmpty() && address.group(1) == null && address.group(3) == null
                                    ? typed
                                    : address.group(2))
                            .toLowerCase(Locale.ROOT),
                    takers);
        }

        private static Stream<Ref> takers(Model model, String url) {
            try {
                return Answers.of(model, RequestParser.parse("GET", url, List.of()), "").answers().stream()
                        .map(Answer::delivery)
                        .filter(delivery -> delivery.winner() != null)
                        .flatMap(delivery ->
                                Stream.of(delivery.gateway(), delivery.rule().route()));
            } catch (IllegalArgumentException halfTyped) {
                return Stream.empty();
            }
        }

        // A host is also found by a wildcard that covers it.
        boolean fits(Ref object, String terms) {
            return takers.isEmpty()
                    ? terms.contains(text)
                            || names(object)
                            || terms.contains(" *.")
                                    && Stream.of(terms.split(" "))
                                            .anyMatch(term -> term.startsWith("*.") && Hostnames.covers(term, text))
                    : takers.contains(object);
        }

        /** As {@code kind/name} does for kubectl, or as a locator. */
        private boolean names(Ref object) {
            String[] parts = text.split("[/:]", 2);
            String kind = object.kind().name().toLowerCase(Locale.ROOT);
            return parts.length == 2
                    && List.of(
                                    kind,
                                    kind + "s",
                                    kind + "es",
                                    kind.replaceFirst("y$", "ies"),
                                    object.kind().locator())
                            .contains(parts[0])
                    && object.qualifiedName().contains(parts[1]);
        }
    }

    static Search of(ConsoleSources sources, Parameters asked) {
        Model model = sources.topology().get().map(Topology::model).orElse(null);
        return new Search(
                asked.text("namespace"),
                asked.text("kind"),
                Stream.of(asked.text("q").split("\\s+"))
                        .filter(word -> !word.isEmpty())
                        .map(word -> Word.of(word, model))
                        .toList(),
                model);
    }

    boolean matches(Ref object) {
        return matches(object, "");
    }

    /** @param more text that the words may be in, beside the object's kind, namespace and name */
    boolean matches(Ref object, String more) {
        return passesMenus(object) && (words.isEmpty() || hasWords(object, more));
    }

    /** By its name, or by a hostname, listener or path that it declares or serves. */
    boolean finds(Ref object) {
        return matches(object) || model != null && passesMenus(object) && hasWords(object, declared(model, object));
    }

    private boolean passesMenus(Ref object) {
        return (namespace.isEmpty() || namespace.equals(object.namespace()))
                && (kind.isEmpty() || kind.equals(object.kind().locator()));
    }

    private boolean hasWords(Ref object, String more) {
        String terms =
                (object.kind().name() + "/" + object.qualifiedName() + " " + more + " ").toLowerCase(Locale.ROOT);
        return words.stream().allMatch(word -> word.fits(object, terms));
    }

    private static String declared(Model model, Ref object) {
        List<String> terms = new ArrayList<>();
        if (model.part(object) instanceof RuleHolder route) {
            terms.addAll(route.hostnames());
            model.routes(object).forEach(each -> terms.addAll(each.servedHostnames()));
            route.rules()
                    .forEach(rule -> rule.matches()
                            .forEach(match -> terms.add(match.path().value())));
        } else if (GatewayApi.PARENTS.contains(object.kind())) {
            Json spec = model.object(object)
                    .map(gateway -> gateway.json().get("spec"))
                    .orElse(Json.ABSENT);
            for (Json listener : model.part(object) instanceof Part.Malformed
                    ? List.<Json>of()
                    : spec.get("listeners").items()) {
                terms.add(object.qualifiedName() + "#" + listener.get("name").text());
                terms.add(listener.get("hostname").text());
            }
        }
        return String.join(" ", terms);
    }
}
