package dev.serai.traffic;

import dev.serai.model.Backend;
import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Part;
import dev.serai.model.Protection;
import dev.serai.model.Protections;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.model.RuleHolder;
import dev.serai.model.State;
import dev.serai.model.Way;
import dev.serai.resource.Witness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One rule on one listener, and what guards the requests that it gets.
 *
 * @param hostnames those that both the listener and the route serve; {@code *} for any
 */
public record Exposure(Way way, Rule rule, List<String> hostnames, Protections protections) {
    /**
     * In the order of the routes' names. A route whose Gateway or Namespace is absent is taken to be attached, so that no
     * list of open routes leaves it out.
     *
     * @param namespace of the routes; empty for all
     */
    public static List<Exposure> allIn(Model objects, String namespace) {
        Model model = objects.presuming(objects);
        List<Part> asked = model.find(Key.ROUTES).stream()
                .filter(part -> namespace.isEmpty() || part.ref().namespace().equals(namespace))
                .toList();
        List<Exposure> rows = new ArrayList<>();
        Batches.map(asked, parts -> of(model, parts), rows::add);
        return rows;
    }

    private static List<Exposure> of(Model model, List<Part> parts) {
        Samples samples = new Samples(model);
        List<Exposure> rows = new ArrayList<>();
        for (Part part : parts) {
            int first = rows.size();
            for (Route route : model.routes(part)) {
                List<String> hostnames = route.servedHostnames().stream()
                        .map(hostname -> hostname.isEmpty() ? "*" : hostname)
                        .toList();
                (route.isServed() ? route.rules() : List.<Rule>of())
                        .forEach(rule -> rows.add(
                                new Exposure(route.way(rule), rule, hostnames, samples.protections(route, rule))));
            }
            rows.subList(first, rows.size())
                    .sort(Comparator.comparing((Exposure row) -> row.rule.place())
                            .thenComparing(Exposure::listener));
        }
        return rows;
    }

    /** A sentence for each route that may get requests in a way that has no row. */
    public static List<String> leftOut(Model model, String namespace) {
        Predicate<Part> asked =
                part -> namespace.isEmpty() || part.ref().namespace().equals(namespace);
        return Stream.of(
                        model.blindSpots().stream(),
                        model.find(Key.ROUTES, RuleHolder.class)
                                .filter(asked)
                                .flatMap(route -> route.unfollowed().stream()),
                        model.find(Key.MALFORMED).stream()
                                .filter(part -> asked.test(part)
                                        || !part.ref().kind().name().endsWith("Route"))
                                .map(part -> part.ref() + " is malformed, so rows may be missing"))
                .flatMap(notes -> notes)
                .toList();
    }

    /** One of its requests with the fewest protections. Empty if other rules take them all. @param objects those that it was listed from */
    public Optional<Witness> example(Model objects) {
        Model model = objects.presuming(objects);
        return model.routes(rule.route()).stream()
                .filter(route -> route.listener() == way.listener())
                .flatMap(route -> new Samples(model).wonBy(route, rule, List.of(), List.of()).deliveries().stream())
                .min(Comparator.comparingLong(delivery -> Protection.ALL.stream()
                        .filter(each -> delivery.verdict(each).state() == State.ON)
                        .count()))
                .map(delivery -> delivery.request().asWitness(delivery.gateway(), false));
    }

    public Node listener() {
        return way.listener().node();
    }

    /** Whether some of its requests may go without the protection. */
    public boolean lacks(Protection protection) {
        return protections.get(protection).state() != State.ON;
    }

    /** Maps and lists, ready to be written as JSON. */
    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("listener", listener().locator());
        json.put("rule", rule.locator());
        json.put("hostnames", hostnames);
        json.put("matches", rule.shownMatches());
        json.put("backends", rule.backends().stream().map(Backend::toJson).toList());
        json.put("redirect", rule.redirect() != null);
        json.put("policies", way.path().policiesJson());
        json.put("protection", protections.toJson());
        json.put("caveats", protections.caveats());
        return json;
    }
}
