package dev.serai.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.model.Hostnames;
import dev.serai.model.Key;
import dev.serai.model.Request;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.topology.Sketch;
import dev.serai.topology.Topology;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Seeded random routes, against many random requests. */
class RoutingPropertiesTest {
    private static final int SEEDS = 150;
    private static final Pattern SHADOW = Pattern.compile(
            "no request for (any host|\\S+) (?:on Listener n/g#(\\S+) reaches (\\S+):|reaches it on Listener n/g#(\\S+):).*");

    private static Json given(RandomRoutes random) {
        Map<String, Object> objects = new TreeMap<>(Map.of("Gateway n/g", Map.of("listeners", random.listeners())));
        for (int i = 0; i < 8; i++) {
            Map<String, Object> route = random.route(place -> Map.of());
            route.put("day", 1 + random.random().nextInt(3));
            objects.put("HTTPRoute n/r" + i, route);
        }
        return Json.of(objects);
    }

    private static Optional<Delivery> deliver(Topology topology, Request request) {
        return Answers.of(topology.model(), request, "").answers().stream()
                .findFirst()
                .map(Answer::delivery);
    }

    @Test
    void theIndexFindsTheRuleThatTryingEveryMatchDoes() {
        int won = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomRoutes random = new RandomRoutes(new Random(seed), true);
            Topology topology = Sketch.topology(given(random));
            for (int i = 0; i < 100; i++) {
                Request request = random.request(80);
                Delivery delivery = deliver(topology, request).orElse(null);
                if (delivery != null) {
                    Optional<Candidate> best = topology.model()
                            .served(Key.ROUTES)
                            .filter(route -> route.listener() == delivery.listener())
                            .flatMap(route -> route.hostnames().stream()
                                    .filter(hostname -> request.host()
                                            .matches(
                                                    hostname.isEmpty()
                                                            ? ".*"
                                                            : hostname.replace(".", "\\.")
                                                                    .replace("*", ".+")))
                                    .flatMap(hostname -> contenders(hostname, route)))
                            .filter(contender -> contender.match().matches(request))
                            .min(Ranking.of(delivery.profile()));
                    assertThat(Optional.ofNullable(delivery.way().rule()).map(Rule::locator))
                            .as("seed %s, %s", seed, request)
                            .isEqualTo(best.map(contender -> contender.rule().locator()));
                    won += best.isPresent() ? 1 : 0;
                }
            }
        }
        assertThat(won).isGreaterThan(SEEDS * 30);
    }

    private static Stream<Candidate> contenders(String hostname, Route route) {
        return route.rules().stream()
                .flatMap(rule ->
                        rule.matches().stream().map(match -> new Candidate(route, hostname, rule, match, match)));
    }

    @Test
    void theOrderOfInputNeverMatters() {
        for (int seed = 0; seed < SEEDS / 3; seed++) {
            RandomRoutes random = new RandomRoutes(new Random(seed), true);
            List<Resource> objects = Sketch.objects(given(random));
            Topology ordered = Topology.of(Sketch.snapshot(objects), "ops", Rulebook.PACKED);
            Collections.shuffle(objects, random.random());
            // A snapshot would sort them again.
            Map<Kind, List<Resource>> byKind = objects.stream()
                    .map(object -> withListenersShuffled(object, random.random()))
                    .collect(Collectors.groupingBy(
                            object -> object.ref().kind(), LinkedHashMap::new, Collectors.toList()));
            Topology shuffled =
                    Topology.of(new Snapshot(byKind, Map.of(), Set.of(), Set.of(), List.of()), "ops", Rulebook.PACKED);

            assertThat(verdicts(shuffled)).as("seed %s", seed).isEqualTo(verdicts(ordered));
            for (int i = 0; i < 50; i++) {
                Request request = random.request(80);
                assertThat(deliver(shuffled, request).map(each -> each.way().rule()))
                        .as("seed %s, %s", seed, request)
                        .isEqualTo(
                                deliver(ordered, request).map(each -> each.way().rule()));
            }
        }
    }

    private static List<String> verdicts(Topology topology) {
        return topology.findings().stream()
                .map(finding -> finding.object() + " " + finding.reason())
                .toList();
    }

    private static Resource withListenersShuffled(Resource object, Random random) {
        Json json = object.json();
        if (json.get("spec", "listeners").value() instanceof List<?> listeners) {
            Collections.shuffle(listeners, random);
        }
        return Resource.of(json);
    }

    @Test
    void noRequestReachesARuleThatIsCalledShadowed() {
        int shadows = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomRoutes random = new RandomRoutes(new Random(seed), true);
            Topology topology = Sketch.topology(given(random));
            List<Delivery> served = Stream.generate(() -> random.request(80))
                    .limit(300)
                    .flatMap(request -> deliver(topology, request).stream())
                    .filter(delivery -> delivery.winner() != null)
                    .toList();
            for (Finding finding : topology.findings()) {
                if (finding.reason().equals("RuleShadowed")) {
                    assertThat(served)
                            .as("seed %s, %s", seed, finding)
                            .noneMatch(delivery -> contradicts(delivery, finding));
                    shadows++;
                }
            }
        }
        assertThat(shadows).isGreaterThan(SEEDS);
    }

    // A route's narrower hostname is a place of its own, about which the finding says nothing.
    private static boolean contradicts(Delivery delivery, Finding finding) {
        Matcher said = SHADOW.matcher(finding.message());
        assertThat(said.matches()).as(finding.message()).isTrue();
        Candidate winner = delivery.winner();
        return winner.rule().route().equals(finding.object())
                && delivery.listener().name().equals(said.group(2) == null ? said.group(4) : said.group(2))
                && (said.group(3) == null || winner.rule().name().equals(said.group(3)))
                && Hostnames.named(winner.servedHostname()).equals(said.group(1));
    }
}
