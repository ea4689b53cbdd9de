package dev.serai.gatewayapi.matching;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Requests that stand for all others. Given the rules of one host before and after a change, any request is won by the
 * same two rules as one of these, and passes the same {@link Boundaries}.
 *
 * <p>Matches only ever ask for something to be there. So if any request is won by one match before and another after,
 * then so is the one that has just what those two ask for. That makes pairs of matches enough.
 */
public final class Witnesses {
    /** Pairs of matches, and combinations of values, for one host. Past it, the search is not {@link #complete}. */
    private static final int MOST_TRIES = 200_000;

    private static final List<String> METHODS =
            List.of("GET", "POST", "PUT", "DELETE", "PATCH", "HEAD", "OPTIONS", "PROPFIND");

    /** What policies tell apart within one rule. Hosts, with any port, and paths are RE2 expressions. */
    public record Boundaries(List<TextMatch> hosts, List<TextMatch> paths, Collection<String> methods) {
        public static final Boundaries NONE = new Boundaries(List.of(), List.of(), List.of());
    }

    private final GatewayPort port;
    private final String host;
    private final Boundaries boundaries;
    private final Set<WebRequest> requests = new LinkedHashSet<>();
    private final Map<Set<TextMatch>, List<String>> valuesByTests = new HashMap<>();
    private boolean complete = true;
    private int tries;

    private Witnesses(GatewayPort port, String host, Boundaries boundaries) {
        this.port = port;
        this.host = host;
        this.boundaries = boundaries;
    }

    public static Witnesses between(
            GatewayPort port, String host, HostRules before, HostRules after, Boundaries boundaries) {
        Witnesses witnesses = new Witnesses(port, host, boundaries);
        List<TextMatch> tests = Stream.of(before.paths(), after.paths(), boundaries.paths().stream())
                .flatMap(paths -> paths)
                .distinct()
                .toList();
        for (String path : witnesses.examples(Regions.ofPaths(tests))) {
            witnesses.addOn(path, before.contending(path), after.contending(path));
        }
        List<WebRequest> usual = List.copyOf(witnesses.requests);
        for (String authority : HostWitnesses.otherAuthorities(port, host, boundaries)) {
            usual.forEach(request -> witnesses.requests.add(request.withHost(authority)));
        }
        return witnesses;
    }

    /** Some requests that a match takes, unless another rule comes first. */
    static Set<WebRequest> of(GatewayPort port, String host, RuleMatch match) {
        Witnesses witnesses = new Witnesses(port, host, Boundaries.NONE);
        // With the prefix itself set apart, there is also an example below it.
        List<TextMatch> tests = List.of(
                match.path(),
                TextMatch.exact(
                        match.path().value().isEmpty() ? "/" : match.path().value()));
        Map<FieldMatch.Field, List<String>> values = witnesses.values(List.of(match));
        Regions.ofPaths(match.path().type() == TextMatch.Type.PREFIX ? tests : List.of(match.path()))
                .examples()
                .stream()
                .filter(match.path()::matches)
                .sorted()
                .forEach(path -> witnesses.add(path, List.of(match), List.of("GET"), values));
        return witnesses.requests;
    }

    public Set<WebRequest> requests() {
        return requests;
    }

    /** False if some requests may behave like none of these. */
    public boolean complete() {
        return complete;
    }

    private List<String> examples(Regions regions) {
        complete &= regions.complete();
        return regions.examples();
    }

    private void addOn(String path, List<Contender> before, List<Contender> after) {
        List<RuleMatch> all = Stream.concat(before.stream(), after.stream())
                .map(Contender::match)
                .distinct()
                .toList();
        List<String> methods = methods(all);
        Map<FieldMatch.Field, List<String>> values = values(all);
        add(path, List.of(), methods, values);
        all.stream()
                .filter(match -> !match.asksOnlyForPath())
                .forEach(match -> add(path, List.of(match), methods, values));
        if (all.stream().filter(match -> !match.asksOnlyForPath()).count() > 1) {
            addPairs(path, before, after, methods, values);
            addPairs(path, after, before, methods, values);
        }
    }

    // Two matches that are on both sides, ranked as before, cannot win on one side each.
    private void addPairs(
            String path,
            List<Contender> side,
            List<Contender> other,
            List<String> methods,
            Map<FieldMatch.Field, List<String>> values) {
        Set<Contender> kept = new HashSet<>(other);
        for (Contender changed : side) {
            for (int i = 0; i < other.size() && !kept.contains(changed) && mayTry(); i++) {
                add(path, List.of(changed.match(), other.get(i).match()), methods, values);
            }
        }
    }

    /** Those that a match which names no method must be tried with. */
    private List<String> methods(List<RuleMatch> matches) {
        Set<String> named = new TreeSet<>(boundaries.methods());
        matches.forEach(match -> named.add(match.method()));
        String usual = matches.stream().anyMatch(match -> match.call() != null) ? "POST" : "GET";
        String other = Stream.concat(Stream.of(usual), METHODS.stream())
                .filter(method -> !named.contains(method))
                .findFirst()
                .orElse("OTHER");
        named.remove("");
        // Only a policy makes it matter which of the others it is.
        return Stream.concat(Stream.of(other), boundaries.methods().isEmpty() ? Stream.empty() : named.stream())
                .toList();
    }

    /** For each field that a regular expression tests, values that tell all its tests apart. */
    private Map<FieldMatch.Field, List<String>> values(List<RuleMatch> matches) {
        Map<FieldMatch.Field, Set<TextMatch>> tests = new HashMap<>();
        matches.forEach(match -> match.fields()
                .forEach(field -> tests.computeIfAbsent(field.field(), key -> new LinkedHashSet<>())
                        .add(field.value())));
        Map<FieldMatch.Field, List<String>> values = new HashMap<>();
        tests.forEach((field, its) -> {
            if (its.stream().anyMatch(test -> test.type() == TextMatch.Type.REGEX)) {
                values.put(field, valuesByTests.computeIfAbsent(its, key -> examples(Regions.ofValues(key))));
            }
        });
        return values;
    }

    /** Adds the least requests that pass all these matches. */
    private void add(
            String path, List<RuleMatch> matches, List<String> methods, Map<FieldMatch.Field, List<String>> values) {
        List<String> named = matches.stream()
                .map(RuleMatch::method)
                .filter(method -> !method.isEmpty())
                .distinct()
                .toList();
        if (named.size() > 1) {
            return;
        }
        Map<FieldMatch.Field, List<TextMatch>> wanted = new LinkedHashMap<>();
        matches.forEach(match -> match.fields()
                .forEach(field -> wanted.computeIfAbsent(field.field(), key -> new ArrayList<>())
                        .add(field.value())));
        List<Map<FieldMatch.Field, String>> choices = List.of(Map.of());
        for (Map.Entry<FieldMatch.Field, List<TextMatch>> field : wanted.entrySet()) {
            List<TextMatch> tests = field.getValue();
            List<String> offered = tests.stream()
                    .filter(test -> test.type() == TextMatch.Type.EXACT)
                    .findFirst()
                    .map(test -> List.of(test.value()))
                    .orElseGet(() -> values.getOrDefault(field.getKey(), List.of()));
            choices = extend(
                    choices,
                    field.getKey(),
                    offered.stream()
                            .filter(value -> tests.stream().allMatch(test -> test.matches(value)))
                            .toList());
        }
        for (Map<FieldMatch.Field, String> choice : choices) {
            (named.isEmpty() ? methods : named).forEach(method -> requests.add(request(method, path, choice)));
        }
    }

    private List<Map<FieldMatch.Field, String>> extend(
            List<Map<FieldMatch.Field, String>> choices, FieldMatch.Field field, List<String> values) {
        // The host is this search's own, and no other may be put in its place.
        if (field.header() && field.name().equals("host")) {
            complete = false;
            return choices;
        }
        List<Map<FieldMatch.Field, String>> longer = new ArrayList<>();
        for (Map<FieldMatch.Field, String> choice : choices) {
            for (int i = 0; i < values.size() && (longer.isEmpty() || mayTry()); i++) {
                Map<FieldMatch.Field, String> next = new HashMap<>(choice);
                next.put(field, values.get(i));
                longer.add(next);
            }
        }
        return longer;
    }

    private boolean mayTry() {
        tries = Math.min(tries + 1, MOST_TRIES);
        complete &= tries < MOST_TRIES;
        return tries < MOST_TRIES;
    }

    private WebRequest request(String method, String path, Map<FieldMatch.Field, String> fields) {
        SortedMap<String, String> headers = new TreeMap<>();
        SortedMap<String, String> parameters = new TreeMap<>();
        fields.forEach((field, value) -> (field.header() ? headers : parameters).put(field.name(), value));
        return new WebRequest(method, port, host, path, WebRequest.query(parameters), headers);
    }
}
