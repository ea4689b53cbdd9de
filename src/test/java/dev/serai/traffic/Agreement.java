package dev.serai.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.model.Request;
import dev.serai.model.State;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Counts how Serai's answers compare with a real gateway's. */
final class Agreement {
    /** Sets of routes, each with its own seed. The manual's figures are for {@code -Drounds=40}. */
    static final int ROUNDS = Integer.getInteger("rounds", 8);

    static final int REQUESTS = 100;

    private enum Result {
        SAME_BACKEND,
        SAME_STATUS,
        /** Serai names several rules that are guarded alike, and the gateway took one. */
        TIED,
        UNKNOWN,
        /** nginx answers 400 to a path that climbs above the root, which Serai resolves. */
        ABOVE_ROOT,
        WRONG
    }

    private final Map<Result, Integer> counts = new EnumMap<>(Result.class);
    private final List<String> wrong = new ArrayList<>();

    void add(int seed, Model model, Request request, Reply real) {
        Optional<Delivery> said =
                Answers.of(model, request, "").answers().stream().findFirst().map(Answer::delivery);
        Reply expected = said.map(Reply::of).orElse(new Reply("404", "", false));
        Result result = real.outcome().equals("400") && request.path().matches("/+\\.\\.")
                ? Result.ABOVE_ROOT
                : compare(said.orElse(null), expected, real);
        counts.merge(result, 1, Integer::sum);
        if (result == Result.WRONG) {
            wrong.add("seed %s, %s %s: really %s, but Serai says %s by %s"
                    .formatted(
                            seed,
                            request,
                            request.headers(),
                            real,
                            expected,
                            said.map(Delivery::winner).map(Candidate::shown).orElse("no rule")));
        }
    }

    private static Result compare(Delivery said, Reply expected, Reply real) {
        if (said == null || said.rivals().isEmpty()) {
            return !expected.equals(real)
                    ? Result.WRONG
                    : said != null && said.isForwarded() ? Result.SAME_BACKEND : Result.SAME_STATUS;
        }
        boolean named = Stream.concat(Stream.of(said.winner()), said.rivals().stream())
                .flatMap(candidate -> candidate.rule().backends().stream())
                .anyMatch(backend -> Reply.name(backend).equals(real.outcome()));
        if (said.verdict(Protection.AUTHENTICATION).state() == State.UNKNOWN) {
            return named ? Result.UNKNOWN : Result.WRONG;
        }
        return named && expected.login() == real.login() ? Result.TIED : Result.WRONG;
    }

    /** @param mostUnknown as a percentage */
    void assertHolds(String gateway, int mostUnknown) {
        System.out.println(gateway + ": " + counts);
        int all = counts.values().stream().mapToInt(Integer::intValue).sum();
        wrong.stream().limit(50).forEach(System.out::println);
        assertThat(counts).as("%s; the differences are printed", gateway).doesNotContainKey(Result.WRONG);
        // Ties come many to a set of routes, so their share of a few sets varies widely.
        assertThat(100.0 * counts.getOrDefault(Result.UNKNOWN, 0) / all)
                .as("the percentage unknown in %s", counts)
                .isLessThan(ROUNDS < 40 ? 5 : mostUnknown);
        assertThat(counts.getOrDefault(Result.SAME_BACKEND, 0) * 3)
                .as("a third reach a backend in %s", counts)
                .isGreaterThan(all);
    }
}
