package dev.serai.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.model.State;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Json;
import dev.serai.testing.CaseFiles;
import dev.serai.topology.Sketch;
import dev.serai.topology.Topology;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The files under {@code cases/profile}. Each request is put to every gateway, and comes to what stands under that
 * gateway's name, or else under {@code others}: the routes that may take it, or a status. A route has one rule, with its
 * {@code matches}. A key with a slash is a controller that the case's {@code catalogue} describes.
 */
class ProfileCasesTest {
    private static final Map<String, String> CONTROLLERS = Map.of(
            "specified", "example.com/unheard-of",
            "envoy", "gateway.envoyproxy.io/gatewayclass-controller",
            "istio", "istio.io/gateway-controller",
            "traefik", "traefik.io/gateway-controller",
            "nginx", "gateway.nginx.org/nginx-gateway-controller",
            "kgateway", "kgateway.dev/kgateway",
            "kong", "konghq.com/kic-gateway-controller",
            "cilium", "io.cilium/gateway-controller");
    private static final Json LOGIN = Sketch.yaml("""
            - group: acme.example
              kind: LoginPolicy
              attach: [targetRefs]
              targets: [HTTPRoute, GRPCRoute]
              protects: {authentication: [{}]}
            """);

    static List<Named<Json>> cases() throws IOException {
        return CaseFiles.in("profile");
    }

    @ParameterizedTest
    @MethodSource("cases")
    void eachGatewayAnswersInItsOwnWay(Json example) {
        Map<String, Model> models = new HashMap<>();
        Map<String, String> expected = new TreeMap<>();
        Map<String, String> found = new TreeMap<>();
        example.get("requests").fields().forEach((request, answers) -> {
            Set<String> gateways = new TreeSet<>(answers.fields().keySet());
            if (gateways.remove("others")) {
                gateways.addAll(CONTROLLERS.keySet());
            }
            for (String gateway : gateways) {
                Model model = models.computeIfAbsent(
                        gateway, name -> model(example, name.contains("/") ? name : CONTROLLERS.get(name)));
                expected.put(
                        request + " on " + gateway,
                        answers.get(gateway).text(answers.get("others").text()));
                found.put(
                        request + " on " + gateway,
                        answer(Answers.of(model, RequestCasesTest.request(request), "")
                                .answers()
                                .get(0)
                                .delivery()));
            }
        });
        assertThat(found).isNotEmpty().containsAllEntriesOf(expected);
    }

    private static Model model(Json example, String controller) {
        Map<String, Object> objects = RequestCasesTest.PLATFORM.toMap();
        objects.put("GatewayClass c", Map.of("controllerName", controller));
        objects.putAll(example.get("given").toMap());
        example.get("routes").fields().forEach((name, route) -> {
            Map<String, Object> spec = route.toMap();
            spec.keySet().removeAll(List.of("matches", "listener", "login"));
            spec.put(
                    "parentRefs",
                    List.of(Map.of(
                            "namespace",
                            "n",
                            "name",
                            "g",
                            "sectionName",
                            route.get("listener").text())));
            spec.put(
                    "rules",
                    List.of(Map.of(
                            "matches",
                            route.get("matches").exists() ? route.get("matches").value() : List.of())));
            objects.put(name.contains(" ") ? name : "HTTPRoute n/" + name, spec);
            if (route.get("login").bool()) {
                objects.put(
                        "LoginPolicy.acme.example n/" + name,
                        Map.of(
                                "targetRefs",
                                List.of(Map.of(
                                        "group", "gateway.networking.k8s.io", "kind", "HTTPRoute", "name", name))));
            }
        });
        Catalogue.Additions additions = new Catalogue.Additions();
        additions.read(LOGIN);
        additions.read(example.get("catalogue"));
        return Topology.of(
                        Sketch.snapshot(Sketch.objects(Json.of(objects))),
                        "ops",
                        new Rulebook(Catalogue.packed().with(List.of(additions)), null))
                .model();
    }

    private static String answer(Delivery delivery) {
        if (delivery.winner() == null) {
            return "status " + delivery.status().orElseThrow();
        }
        State login = delivery.verdict(Protection.AUTHENTICATION).state();
        return Stream.concat(Stream.of(delivery.winner()), delivery.rivals().stream())
                        .map(candidate -> candidate.rule().route().name())
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(" or "))
                + (login == State.OFF ? "" : " with login " + login);
    }
}
