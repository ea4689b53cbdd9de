package dev.serai.tlspolicy;

import static dev.serai.testing.TestCluster.yaml;

import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The objects of a case, each written as a merge patch on a usual one. Gateway {@code a/gw} is there unless set to
 * null. Policies name {@code gw}, and are listed oldest first.
 */
record Scene(List<Json> policies, List<Json> gateways, List<Json> grants) {
    private static final Json GATEWAY = yaml("""
            apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            spec:
              listeners:
                - {name: https, port: 443, protocol: HTTPS, tls: {}}
                - {name: alt, port: 8443, protocol: HTTPS, tls: {mode: Terminate}}
            status:
              listeners:
                - {name: https, conditions: [{type: Accepted, status: "True"}]}
                - {name: alt, conditions: [{type: Accepted, status: "True"}]}
            """);
    private static final Json POLICY = yaml("""
            apiVersion: gateway.flomesh.io/v1alpha1
            kind: GatewayTLSPolicy
            spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: gw}}
            """);
    private static final Json GRANT = yaml("{apiVersion: gateway.networking.k8s.io/v1, kind: ReferenceGrant}");

    static Scene of(Json given) {
        Scene scene = new Scene(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        Map<String, Json> gateways = given.get("gateways").fields();
        gateways.putIfAbsent("a/gw", Json.of(Map.of()));
        gateways.values().removeIf(patch -> !patch.exists());
        gateways.forEach((name, patch) -> add(scene.gateways, GATEWAY, name, patch));
        given.get("policies").fields().forEach((name, patch) -> add(scene.policies, POLICY, name, patch));
        given.get("grants")
                .fields()
                .forEach((name, spec) -> add(scene.grants, GRANT, name, Json.of(Map.of("spec", spec.toMap()))));
        return scene;
    }

    private static void add(List<Json> objects, Json usual, String name, Json patch) {
        String[] parts = name.split("/");
        Map<String, Object> object = usual.toMap();
        String created = Instant.ofEpochSecond(objects.size()).toString();
        object.put("metadata", Map.of("namespace", parts[0], "name", parts[1], "creationTimestamp", created));
        objects.add(Json.of(MergePatch.apply(Json.of(object), patch)));
    }

    Condition verdict(TlsRules rules, Json policy) {
        Ref target = TlsPolicy.target(policy);
        Json gateway = gateways.stream()
                .filter(each -> Ref.of(each).equals(target))
                .findAny()
                .orElse(Json.ABSENT);
        return rules.verdict(policy, gateway, policies, grants);
    }

    Snapshot snapshot() {
        return Snapshot.of(
                Stream.of(policies, gateways, grants)
                        .flatMap(List::stream)
                        .map(Resource::of)
                        .toList(),
                Set.of());
    }

    /** Both the argument and the answer hold the listeners of each key, parsed. */
    Json handOver(TlsRules rules, Json published) {
        Map<String, String> texts = new TreeMap<>();
        published
                .fields()
                .forEach((key, listeners) -> texts.put(key, JsonText.write(Map.of("listeners", listeners.toMap()))));
        Map<String, Object> parsed = new TreeMap<>();
        HandOver.entries(rules, snapshot(), Json.of(texts))
                .forEach((key, text) ->
                        parsed.put(key, JsonText.parse(text).get("listeners").toMap()));
        return Json.of(parsed);
    }
}
