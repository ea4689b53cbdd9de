package dev.serai.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.checks.Impact;
import dev.serai.model.Protection;
import dev.serai.model.Request;
import dev.serai.model.State;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Resource;
import dev.serai.resource.Witness;
import dev.serai.topology.Sketch;
import dev.serai.topology.Topology;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random pairs of configurations, with many random requests as the oracle. */
class ChangePropertiesTest {
    private static final int SEEDS = Integer.getInteger("seeds", 60);
    private static final int ROUTES = 6;
    private static final String GATEWAYS = "gateway.networking.k8s.io";
    private static final Map<Protection, String> REASONS = Map.of(
            Protection.AUTHENTICATION,
            "AuthPolicyLost",
            Protection.AUTHORIZATION,
            "AuthPolicyLost",
            Protection.RATE_LIMIT,
            "RateLimitPolicyLost");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "envoy-gateway",
                "istio",
                "traefik",
                "nginx-gateway-fabric",
                "kgateway",
                "kong",
                "cilium",
                "gateway-api"
            })
    void eachRequestThatLosesAProtectionHasAFindingAndEachWitnessLosesOne(String profile) {
        boolean istio = profile.equals("istio");
        Rulebook rulebook = rulebook(profile);
        int lost = 0;
        int quiet = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomRoutes random = new RandomRoutes(new Random(seed), seed % 3 == 0);
            Map<String, Object> objects = configuration(random, istio);
            List<Resource> base = Sketch.objects(Json.of(objects));
            edit(objects, configuration(random, istio), random);
            Topology before = Topology.of(Sketch.snapshot(base), "ops", rulebook);
            Topology after = before.next(Sketch.snapshot(kept(base, Sketch.objects(Json.of(objects)))), rulebook);

            List<Finding> harms = Impact.of(before.model(), after.model(), false).findings().stream()
                    .filter(harm -> REASONS.containsValue(harm.reason()))
                    .toList();

            Set<String> found = harms.stream()
                    .map(harm -> harm.reason() + " " + harm.object())
                    .collect(Collectors.toSet());
            for (int i = 0; i < 120; i++) {
                Request request = i % 4 == 0 ? withPort(random.request(80), random) : random.request(80);
                Set<String> losses = losses(before, after, request);
                assertThat(losses)
                        .as("seed %s, %s", seed, request.asWitness(null, false).arguments())
                        .allMatch(found::contains);
                lost += losses.size();
            }
            for (Finding harm : harms) {
                if (!harm.message().contains("is new on")) {
                    assertThat(losses(before, after, replayed(harm.witness())))
                            .as("seed %s, %s", seed, harm)
                            .contains(harm.reason() + " " + harm.object());
                }
            }
            quiet += harms.isEmpty() ? 1 : 0;
        }
        assertThat(lost).isGreaterThan(SEEDS);
        assertThat(quiet).isBetween(SEEDS / 10, SEEDS * 9 / 10);
    }

    /** As someone would type it again. */
    static Request replayed(Witness witness) {
        return RequestParser.parse(
                witness.method(),
                witness.url(),
                witness.headers().entrySet().stream()
                        .map(header -> header.getKey() + ": " + header.getValue())
                        .toList());
    }

    static Request withPort(Request request, RandomRoutes random) {
        request.headers().put("host", request.host() + random.pick(List.of(":80", ":8080")));
        return request;
    }

    /** From the two answers of {@code serai request}. Every rule has the same backend, so no fall to another rule is excused. */
    private static Set<String> losses(Topology before, Topology after, Request request) {
        Answer old = Answers.of(before.model(), request, "").answers().stream()
                .findFirst()
                .orElse(null);
        Answer now = Answers.of(after.model(), request, "").answers().stream()
                .findFirst()
                .orElse(null);
        if (old == null
                || now == null
                || !old.delivery().isForwarded()
                || !now.delivery().isForwarded()
                || now.delivery().denial().isPresent()) {
            return Set.of();
        }
        return REASONS.keySet().stream()
                .filter(each -> old.delivery().protections().get(each).state() == State.ON
                        && now.delivery().protections().get(each).state() == State.OFF)
                .map(each -> REASONS.get(each) + " " + now.delivery().rule().route())
                .collect(Collectors.toSet());
    }

    /** Each profile in turn routes for Envoy Gateway's controller, so that the same policies are enforced on all. */
    static Rulebook rulebook(String profile) {
        Catalogue.Additions additions = new Catalogue.Additions();
        additions.read(Json.of(List.of(Map.of(
                "profile",
                "tried",
                "like",
                profile,
                "controllers",
                List.of("gateway.envoyproxy.io/gatewayclass-controller")))));
        return new Rulebook(Catalogue.packed().with(List.of(additions)), null);
    }

    /** The same instance for an object that has not changed, as a cache gives it. */
    static List<Resource> kept(List<Resource> base, List<Resource> objects) {
        return objects.stream()
                .map(object -> base.stream()
                        .filter(old -> old.ref().equals(object.ref()) && old.sameAs(object))
                        .findFirst()
                        .orElse(object))
                .toList();
    }

    /** Takes a few objects from another configuration, or deletes them. */
    static void edit(Map<String, Object> objects, Map<String, Object> other, RandomRoutes random) {
        List<String> names = other.keySet().stream()
                .filter(name -> !name.matches("(GatewayClass|Service) .*"))
                .toList();
        for (int i = random.random().nextInt(3); i >= 0; i--) {
            String name = random.pick(names);
            if (random.oneIn(3) && !name.startsWith("Gateway ")) {
                objects.remove(name);
            } else {
                objects.put(name, other.get(name));
            }
        }
    }

    static Map<String, Object> configuration(RandomRoutes random, boolean istio) {
        Map<String, Object> objects = new TreeMap<>();
        objects.put(
                "GatewayClass c",
                Map.of(
                        "controllerName",
                        istio ? "istio.io/gateway-controller" : "gateway.envoyproxy.io/gatewayclass-controller"));
        objects.put("Gateway n/g", Map.of("gatewayClassName", "c", "listeners", random.listeners()));
        objects.put("Service n/blue", Map.of("ports", List.of(Map.of("port", 80))));
        for (int i = 0; i < ROUTES; i++) {
            Map<String, Object> route =
                    random.route(place -> Map.of("backendRefs", List.of(Map.of("name", "blue", "port", 80))));
            route.put("day", 1 + random.random().nextInt(3));
            objects.put("HTTPRoute n/r" + i, route);
        }
        for (int i = 0; i < 3; i++) {
            objects.put(
                    "RateLimitPolicy n/limit" + i,
                    Map.of(
                            "targetRef",
                            target(random),
                            "limits",
                            Map.of("all", Map.of("rates", List.of(Map.of("limit", 1, "window", "1s"))))));
            objects.put(
                    (istio ? "AuthorizationPolicy.security.istio.io" : "SecurityPolicy.gateway.envoyproxy.io")
                            + " n/auth" + i,
                    istio ? access(random) : security(random));
        }
        if (istio) {
            objects.put(
                    "RequestAuthentication.security.istio.io n/jwt",
                    Map.of("targetRefs", List.of(gateway()), "jwtRules", List.of(Map.of("issuer", "id"))));
        }
        return objects;
    }

    private static Map<String, Object> gateway() {
        return new HashMap<>(Map.of("group", GATEWAYS, "kind", "Gateway", "name", "g"));
    }

    private static Map<String, Object> target(RandomRoutes random) {
        Map<String, Object> target = gateway();
        if (!random.oneIn(3)) {
            target.putAll(
                    Map.of("kind", "HTTPRoute", "name", "r" + random.random().nextInt(ROUTES)));
        } else if (random.oneIn(2)) {
            target.put("sectionName", "l" + random.random().nextInt(RandomRoutes.LISTENER_HOSTS.size()));
        }
        return target;
    }

    private static Map<String, Object> security(RandomRoutes random) {
        Map<String, Object> spec = new HashMap<>(Map.of("targetRefs", List.of(target(random))));
        spec.putAll(
                random.oneIn(3)
                        ? Map.of("cors", Map.of("allowOrigins", List.of("*")))
                        : Map.of("jwt", Map.of("providers", List.of(Map.of("name", "id")))));
        if (random.oneIn(4)) {
            spec.put("mergeType", "StrategicMerge");
        }
        return spec;
    }

    private static Map<String, Object> access(RandomRoutes random) {
        Map<String, Object> operation = new HashMap<>();
        for (int i = random.random().nextInt(2); i >= 0; i--) {
            operation.putAll(random.pick(List.of(
                    Map.of(
                            random.pick(List.of("paths", "notPaths")),
                            List.of(random.pick(List.of("/a*", "/a/b", "*.php", "/{*}/b", "/a/{**}", "/b/*")))),
                    Map.of(
                            random.pick(List.of("hosts", "notHosts")),
                            List.of(random.pick(
                                    List.of("v.a.test", "*.y.a.test", "c.*", "x.a.test", "w.a.test:*", "*:80")))),
                    Map.of(
                            random.pick(List.of("methods", "notMethods")),
                            List.of(random.pick(List.of("GET", "PUT")))))));
        }
        boolean deny = !random.oneIn(3);
        Map<String, Object> rule = new HashMap<>(Map.of("to", List.of(Map.of("operation", operation))));
        if (!random.oneIn(4)) {
            rule.put(
                    "from",
                    List.of(Map.of(
                            "source", Map.of(deny ? "notRequestPrincipals" : "requestPrincipals", List.of("*")))));
        }
        return Map.of("targetRefs", List.of(gateway()), "action", deny ? "DENY" : "ALLOW", "rules", List.of(rule));
    }
}
