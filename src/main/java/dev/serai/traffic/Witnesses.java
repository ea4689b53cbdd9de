package dev.serai.traffic;

import dev.serai.model.FieldTest;
import dev.serai.model.Hostnames;
import dev.serai.model.Match;
import dev.serai.model.RegexTree;
import dev.serai.model.Request;
import dev.serai.model.RequestField;
import dev.serai.model.TextMatch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds requests that stand for all others. This is the one engine behind changes, exposure and invariants. Make one for
 * each question; it is not thread-safe.
 *
 * <p>To find a request that some match wins, it takes the plainest that passes the match, and asks the gateway. If another
 * rule wins that one, it adds that this rule must fail, and tries again. So it only ever looks at the rules that get in
 * the way.
 */
public final class Witnesses {
    private static final int MOST_ROUNDS = 2000;
    private static final int MOST_REQUESTS = 200_000;
    private static final List<String> METHODS =
            List.of("GET", "POST", "PUT", "DELETE", "PATCH", "HEAD", "OPTIONS", "PROPFIND");
    private static final String PLAIN = "xabcdefghijklmnopqrstuvwyz1234567890";
    private static final String CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final String IN_PATHS = PLAIN + "/-_" + CAPITALS + ".~:@!$&'()*+,;=%[]{}|^`\"<>\\";
    private static final FieldTest IS_PATH = RequestField.PATH.is(TextMatch.starts("/"));
    private static final FieldTest NO_DOT_SEGMENT = RequestField.PATH
            .is(TextMatch.anyOf(List.of(TextMatch.regex(".*/\\.\\.?/.*"), TextMatch.ends("/."), TextMatch.ends("/.."))))
            .negate();
    private static final FieldTest NO_DOUBLE_SLASH =
            RequestField.PATH.is(TextMatch.regex(".*//.*")).negate();
    private static final FieldTest ONE_URL = RequestField.PATH
            .is(TextMatch.anyOf(
                    List.of(TextMatch.regex(".* .*"), TextMatch.regex(".*\\?.*"), TextMatch.regex(".*#.*"))))
            .negate();
    private static final TextMatch PADDED = TextMatch.anyOf(List.of(TextMatch.starts(" "), TextMatch.ends(" ")));
    private static final TextMatch TOKEN = TextMatch.regex("[A-Z]+");

    private final TextSearch search = new TextSearch();
    private int rounds;
    private boolean complete;

    /** @param complete false if some requests may behave like none of these */
    public record Found(Collection<Request> requests, boolean complete) {}

    /**
     * That a request comes to a match.
     *
     * @param winner null for none
     * @param obstacle empty if a request does; otherwise tests that it passes, of which one would have to fail
     */
    record Goal(@Nullable Match winner, Function<Request, Optional<List<FieldTest>>> obstacle) {
        static final Goal ANY = new Goal(null, request -> Optional.empty());
    }

    /** Requests that pass the tests, one for each way in which the splitters can come out. */
    public Found passing(HostRegion region, List<FieldTest> tests, List<FieldTest> splitters) {
        return reaching(region, List.of(), tests, splitters);
    }

    Found reaching(HostRegion region, List<Goal> goals, List<FieldTest> tests, List<FieldTest> splitters) {
        Set<FieldTest> all = new LinkedHashSet<>(tests);
        boolean call = false;
        for (Goal goal : goals) {
            if (goal.winner != null) {
                all.addAll(goal.winner.tests());
                call |= goal.winner.call() != null;
            }
        }
        rounds = 0;
        complete = true;
        Set<Request> found = new LinkedHashSet<>();
        explore(
                region,
                call
                        ? Request.get(region.port(), region.example()).with(RequestField.METHOD, "POST")
                        : Request.get(region.port(), region.example()),
                goals,
                all,
                splitters,
                found);
        return new Found(found, complete);
    }

    private void explore(
            HostRegion region,
            Request plainest,
            List<Goal> goals,
            Set<FieldTest> tests,
            List<FieldTest> splitters,
            Set<Request> found) {
        if (++rounds > MOST_ROUNDS) {
            complete = false;
            return;
        }
        Set<FieldTest> narrowed = new LinkedHashSet<>(tests);
        List<FieldTest> choice = List.of();
        for (Request request : examples(region, plainest, tests, splitters)) {
            Optional<List<FieldTest>> obstacle = request.server().equals(region.example())
                    ? Optional.empty()
                    : region.narrower(request.host()).map(host -> List.of(Hostnames.test(host)));
            for (Goal goal : goals) {
                obstacle = obstacle.or(() -> goal.obstacle.apply(request));
            }
            if (obstacle.isEmpty()) {
                found.add(request);
                continue;
            }
            List<FieldTest> avoidable = obstacle.get().stream()
                    .filter(test -> !tests.contains(test))
                    .toList();
            if (avoidable.size() == 1) {
                narrowed.add(avoidable.get(0).negate());
            } else if (choice.isEmpty()) {
                choice = avoidable;
            }
        }
        if (narrowed.size() > tests.size()) {
            explore(region, plainest, goals, narrowed, splitters, found);
            return;
        }
        for (FieldTest test : choice) {
            Set<FieldTest> failing = new LinkedHashSet<>(narrowed);
            failing.add(test.negate());
            explore(region, plainest, goals, failing, splitters, found);
            narrowed.add(test);
        }
    }

    private List<Request> examples(
            HostRegion region, Request plainest, Set<FieldTest> tests, List<FieldTest> splitters) {
        Map<RequestField, List<FieldTest>> byField = new LinkedHashMap<>();
        Map<RequestField, Set<TextMatch>> splitting = new HashMap<>();
        tests.forEach(test -> byField.computeIfAbsent(test.field(), field -> new ArrayList<>())
                .add(test));
        for (FieldTest splitter : splitters) {
            byField.computeIfAbsent(splitter.field(), field -> new ArrayList<>());
            splitting
                    .computeIfAbsent(splitter.field(), field -> new LinkedHashSet<>())
                    .add(splitter.value());
        }
        List<Request> requests = List.of(plainest);
        for (Map.Entry<RequestField, List<FieldTest>> each : byField.entrySet()) {
            RequestField field = each.getKey();
            List<TextMatch> splits = List.copyOf(splitting.getOrDefault(field, Set.of()));
            boolean mayLack =
                    plainest.value(field) == null && each.getValue().stream().allMatch(FieldTest::negated);
            List<String> values =
                    mayLack && splits.isEmpty() ? List.of() : values(region, plainest, field, each.getValue(), splits);
            List<Request> longer = new ArrayList<>(mayLack ? requests : List.of());
            for (Request request : requests) {
                complete &= longer.size() < MOST_REQUESTS;
                (longer.size() < MOST_REQUESTS ? values : List.<String>of())
                        .forEach(value -> longer.add(request.with(field, value)));
            }
            requests = longer;
        }
        return requests;
    }

    private List<String> values(
            HostRegion region, Request plainest, RequestField field, List<FieldTest> tests, List<TextMatch> splitters) {
        String alphabet = IN_PATHS + "?# ";
        List<String> guesses =
                new ArrayList<>(Stream.ofNullable(plainest.value(field)).toList());
        List<FieldTest> all = new ArrayList<>(tests);
        if (field.equals(RequestField.PATH)) {
            // A gateway may merge slashes or decode escapes, so they come up only where a test names them.
            alphabet = names("%", tests, splitters) ? IN_PATHS : IN_PATHS.replace("%", "");
            all.addAll(
                    names("//", tests, splitters)
                            ? List.of(IS_PATH, NO_DOT_SEGMENT, ONE_URL)
                            : List.of(IS_PATH, NO_DOT_SEGMENT, ONE_URL, NO_DOUBLE_SLASH));
            guesses.clear();
        } else if (field.equals(RequestField.METHOD)) {
            alphabet = CAPITALS;
            guesses.addAll(METHODS);
            all.add(field.is(TOKEN));
        } else if (field.equals(RequestField.HOST)) {
            alphabet = PLAIN + "-.:";
            guesses.add(region.example() + ":" + region.port().number());
            all.add(Hostnames.test(region.hostname()));
        } else {
            alphabet = field.type() == RequestField.Type.COOKIE ? alphabet.replace(";", "") : alphabet;
            all.add(field.is(PADDED).negate());
        }
        for (FieldTest test : tests) {
            if (!test.negated()) {
                guess(test.value(), alphabet, guesses);
            }
        }
        if (field.equals(RequestField.PATH)) {
            guesses.add("/");
        }
        TextSearch.Found found = search.find(all, splitters, guesses, alphabet);
        complete &= found.complete();
        return found.texts();
    }

    private static boolean names(String text, List<FieldTest> tests, List<TextMatch> splitters) {
        for (FieldTest test : tests) {
            if (!test.negated() && test.value().value().contains(text)) {
                return true;
            }
        }
        return !splitters.isEmpty()
                && splitters.stream().anyMatch(splitter -> splitter.value().contains(text));
    }

    private static void guess(TextMatch test, String alphabet, List<String> guesses) {
        switch (test.type()) {
            case EXACT -> guesses.add(test.value());
            case PREFIX -> guesses.addAll(List.of(test.value().isEmpty() ? "/" : test.value(), test.value() + "/any"));
            case STARTS -> guesses.addAll(List.of(test.value(), test.value() + "any"));
            default -> {
                RegexTree tree = test.tree();
                guesses.addAll(
                        List.of(TextSearch.guess(tree, false, alphabet), TextSearch.guess(tree, true, alphabet)));
            }
        }
    }
}
