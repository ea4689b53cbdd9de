package dev.serai.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.checks.Impact;
import dev.serai.checks.invariants.Breach;
import dev.serai.checks.invariants.Proof;
import dev.serai.model.Invariant;
import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.model.Request;
import dev.serai.model.State;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.topology.Sketch;
import dev.serai.topology.Topology;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded random invariants and changes, with many random requests as the oracle. */
class InvariantPropertiesTest {
    private static final Ref INVARIANT = new Ref(Invariant.KIND, "", "rule");

    @ParameterizedTest
    @CsvSource({"envoy-gateway, 50", "nginx-gateway-fabric, 25", "traefik, 15", "istio, 8"})
    void eachRequestInBreachHasItsRuleToldAndEachWitnessIsInBreach(String profile, int seeds) {
        boolean istio = profile.equals("istio");
        Rulebook rulebook = ChangePropertiesTest.rulebook(profile);
        int news = 0;
        int quiet = 0;
        for (int seed = 0; seed < Integer.getInteger("seeds", seeds); seed++) {
            RandomRoutes random = new RandomRoutes(new Random(seed), seed % 3 == 0);
            Map<String, Object> objects = ChangePropertiesTest.configuration(random, istio);
            Map<String, List<String>> requests = requests(random);
            Map<String, List<String>> except = requests(random);
            boolean unserved = random.oneIn(3);
            objects.put(
                    "Invariant.serai.dev rule",
                    Map.of(
                            "requests", requests,
                            "except", except.isEmpty() ? List.of() : List.of(except),
                            "require",
                                    unserved
                                            ? Map.of("unserved", true)
                                            : Map.of("protections", List.of("authentication"))));
            List<Resource> base = Sketch.objects(Json.of(objects));
            for (int i = 0; i <= seed % 4; i++) {
                ChangePropertiesTest.edit(objects, ChangePropertiesTest.configuration(random, istio), random);
            }
            Topology first = Topology.of(Sketch.snapshot(base), "ops", rulebook);
            Model before = first.model();
            Model after = first.next(
                            Sketch.snapshot(ChangePropertiesTest.kept(base, Sketch.objects(Json.of(objects)))),
                            rulebook)
                    .model();
            Predicate<Request> selected =
                    request -> has(requests, request) && (except.isEmpty() || !has(except, request));

            Proof proof = Proof.of(INVARIANT, after, true);
            List<Finding> brought = Impact.of(before, after, true).findings().stream()
                    .filter(finding -> finding.is(Reason.InvariantBroken))
                    .toList();

            assertThat(Proof.of(INVARIANT, before, true).next(after).toJson())
                    .as("seed %s", seed)
                    .isEqualTo(proof.toJson());
            for (int i = 0; i < 150; i++) {
                Request request = random.request(80);
                Delivery now = deliver(after, request);
                if (selected.test(request)
                        && breaks(now, unserved)
                        && now.rivals().isEmpty()) {
                    assertThat(proof.breaches())
                            .as("seed %s, %s", seed, request)
                            .anyMatch(breach ->
                                    breach.finding().subject().equals(now.rule().source()));
                    Delivery old = deliver(before, request);
                    if (!breaks(old, unserved) && (old == null || old.rivals().isEmpty())) {
                        news++;
                        assertThat(brought)
                                .as("seed %s, %s", seed, request)
                                .map(Finding::subject)
                                .contains(now.rule().source());
                    }
                }
            }
            for (Breach breach :
                    proof.breaches().stream().filter(Breach::certain).toList()) {
                Request witness = ChangePropertiesTest.replayed(breach.finding().witness());
                assertThat(selected.test(witness) && breaks(deliver(after, witness), unserved))
                        .as("seed %s, %s", seed, breach)
                        .isTrue();
            }
            assertNew(brought, before, unserved, seed);
            quiet += brought.isEmpty() ? 1 : 0;
        }
        assertThat(news).isPositive();
        assertThat(quiet).isPositive();
    }

    private static void assertNew(List<Finding> brought, Model before, boolean unserved, int seed) {
        for (Finding finding : brought) {
            Delivery old = deliver(before, ChangePropertiesTest.replayed(finding.witness()));
            assertThat(breaks(old, unserved)
                            && old.rivals().isEmpty()
                            && (unserved
                                    || old.verdict(Protection.AUTHENTICATION).state() == State.OFF))
                    .as("seed %s: it was in breach before: %s", seed, finding)
                    .isFalse();
        }
    }

    private static Map<String, List<String>> requests(RandomRoutes random) {
        Map<String, List<String>> set = new TreeMap<>(Map.of(
                "hosts",
                        List.of(
                                random.pick(List.of("*.a.test", "v.a.test", "*.y.a.test")),
                                random.pick(List.of("c.test", "x.a.test"))),
                "paths", List.of(random.pick(List.of("/a", "/a/b", "/a/z")), "/b"),
                "methods", List.of(random.pick(List.of("GET", "PUT")))));
        List.copyOf(set.keySet()).stream().filter(key -> random.oneIn(2)).forEach(set::remove);
        return set;
    }

    private static boolean has(Map<String, List<String>> set, Request request) {
        String host = request.host();
        return set.getOrDefault("hosts", List.of("*")).stream()
                        .anyMatch(each -> each.startsWith("*") ? host.endsWith(each.substring(1)) : host.equals(each))
                && set.getOrDefault("paths", List.of("")).stream()
                        .anyMatch(prefix -> (request.path() + "/").startsWith(prefix + "/"))
                && set.getOrDefault("methods", List.of(request.method())).contains(request.method());
    }

    private static Delivery deliver(Model model, Request request) {
        return Router.allOf(model).get(0).deliver(request).orElse(null);
    }

    private static boolean breaks(Delivery delivery, boolean unserved) {
        return delivery != null
                && delivery.isServed()
                && (unserved || delivery.verdict(Protection.AUTHENTICATION).state() != State.ON);
    }
}
