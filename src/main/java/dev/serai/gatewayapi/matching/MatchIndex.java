package dev.serai.gatewayapi.matching;

import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The matches of the routes that share one hostname on one listener. They are filed by path, then by their rarest
 * exact header or query parameter, so that a look-up does not grow with the number of routes. Immutable.
 */
final class MatchIndex {
    /** @param field null for the matches that have no exact one */
    private record Key(TextMatch path, @Nullable FieldMatch field) {}

    private final List<RouteRule> rules = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    // Each list is in order of precedence.
    private final Map<TextMatch, List<Contender>> byPath = new LinkedHashMap<>();
    private final Map<Key, List<Contender>> byField = new HashMap<>();
    private final List<TextMatch> regexes;

    MatchIndex(String hostname, List<AttachedRoute> routes) {
        List<Contender> contenders = new ArrayList<>();
        Map<FieldMatch, Integer> uses = new HashMap<>();
        routes.forEach(route -> rules.addAll(RouteRule.allOf(route.source())));
        for (RouteRule rule : rules) {
            for (RuleMatch match : rule.matches()) {
                match.fault()
                        .ifPresentOrElse(
                                fault -> faults.add(rule + " has a match that is left out, since " + fault),
                                () -> contenders.add(new Contender(hostname, rule, match)));
                match.fields().forEach(field -> uses.merge(field, 1, Integer::sum));
            }
        }
        Collections.sort(contenders);
        for (Contender contender : contenders) {
            TextMatch path = contender.match().path();
            FieldMatch rarest = contender.match().fields().stream()
                    .filter(field -> field.value().type() == TextMatch.Type.EXACT)
                    .min(Comparator.comparingInt(field -> uses.getOrDefault(field, 0)))
                    .orElse(null);
            byPath.computeIfAbsent(path, key -> new ArrayList<>(1)).add(contender);
            byField.computeIfAbsent(new Key(path, rarest), key -> new ArrayList<>(1))
                    .add(contender);
        }
        regexes = byPath.keySet().stream()
                .filter(path -> path.type() == TextMatch.Type.REGEX)
                .toList();
    }

    List<RouteRule> rules() {
        return rules;
    }

    /** A sentence for each match that cannot be used. */
    List<String> faults() {
        return faults;
    }

    Set<TextMatch> paths() {
        return byPath.keySet();
    }

    /** Those that match, in order of precedence. */
    List<Contender> matching(WebRequest request) {
        List<Contender> found = new ArrayList<>();
        for (List<Contender> filed : filed(pathsMatching(request.path()), fields(request))) {
            filed.stream()
                    .filter(contender -> contender.match().matches(request))
                    .forEach(found::add);
        }
        Collections.sort(found);
        return found;
    }

    Optional<Contender> winner(WebRequest request) {
        return first(
                filed(pathsMatching(request.path()), fields(request)),
                contender -> contender.match().matches(request));
    }

    boolean has(Ref route, RuleMatch match) {
        return first(
                        filed(List.of(match.path()), match.fields()),
                        contender -> contender.rule().route().equals(route)
                                && contender.match().equals(match))
                .isPresent();
    }

    /** The first of those that take every request of a match. */
    Optional<Contender> covering(RuleMatch match) {
        TextMatch path = match.path();
        List<TextMatch> paths =
                path.type() == TextMatch.Type.REGEX ? List.of(path, TextMatch.prefix("/")) : literals(path.value());
        return first(
                filed(paths, match.fields()), contender -> contender.match().covers(match));
    }

    /** Those that can win a request for a path: down to the first that asks for nothing more. In order. */
    List<Contender> contending(String path) {
        List<List<Contender>> lists = pathsMatching(path).stream()
                .map(byPath::get)
                .filter(Objects::nonNull)
                .toList();
        Optional<Contender> last = first(
                filed(pathsMatching(path), List.of()),
                contender -> contender.match().asksOnlyForPath());
        return lists.stream()
                .flatMap(list ->
                        list.stream().takeWhile(contender -> last.isEmpty() || contender.compareTo(last.get()) <= 0))
                .sorted()
                .toList();
    }

    private static Optional<Contender> first(List<List<Contender>> lists, Predicate<Contender> wanted) {
        Contender best = null;
        for (List<Contender> list : lists) {
            for (Contender contender : list) {
                if (best != null && contender.compareTo(best) >= 0) {
                    break;
                }
                best = wanted.test(contender) ? contender : best;
            }
        }
        return Optional.ofNullable(best);
    }

    private List<List<Contender>> filed(List<TextMatch> paths, List<FieldMatch> fields) {
        List<List<Contender>> lists = new ArrayList<>();
        for (TextMatch path : paths) {
            if (byPath.containsKey(path)) {
                lists.add(byField.getOrDefault(new Key(path, null), List.of()));
                fields.forEach(field -> lists.add(byField.getOrDefault(new Key(path, field), List.of())));
            }
        }
        return lists;
    }

    private List<TextMatch> pathsMatching(String path) {
        List<TextMatch> paths = literals(path);
        regexes.stream().filter(regex -> regex.matches(path)).forEach(paths::add);
        return paths;
    }

    private static List<TextMatch> literals(String path) {
        List<TextMatch> paths = new ArrayList<>(List.of(TextMatch.exact(path), TextMatch.prefix(path + "/")));
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            paths.add(TextMatch.prefix(path.substring(0, slash + 1)));
        }
        return paths;
    }

    private static List<FieldMatch> fields(WebRequest request) {
        List<FieldMatch> fields = new ArrayList<>(List.of(exact(true, "host", request.authority())));
        request.headers().forEach((name, value) -> fields.add(exact(true, name, value)));
        request.parameters().forEach((name, value) -> fields.add(exact(false, name, value)));
        return fields;
    }

    private static FieldMatch exact(boolean header, String name, String value) {
        return new FieldMatch(new FieldMatch.Field(header, name), TextMatch.exact(value));
    }
}
