package dev.serai.traffic;

import dev.serai.model.Model;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.topology.Sketch;
import dev.serai.topology.Topology;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** One {@code NAME.in.yaml} of Envoy Gateway's translator tests, as objects, with what its harness adds. */
final class TranslatorInput {
    private static final String GATEWAY_API = "gateway.networking.k8s.io/v1";
    private static final String ENVOY = "gateway.envoyproxy.io/v1alpha1";
    private static final Map<String, List<String>> KINDS = Map.of(
            GATEWAY_API,
            List.of(
                    "Gateway",
                    "ListenerSet",
                    "HTTPRoute",
                    "GRPCRoute",
                    "TLSRoute",
                    "TCPRoute",
                    "UDPRoute",
                    "ReferenceGrant",
                    "BackendTLSPolicy"),
            ENVOY,
            List.of(
                    "SecurityPolicy",
                    "BackendTrafficPolicy",
                    "ClientTrafficPolicy",
                    "EnvoyExtensionPolicy",
                    "EnvoyPatchPolicy",
                    "Backend"),
            "v1",
            List.of("Service", "Namespace"));

    private final Map<Ref, Resource> objects = new LinkedHashMap<>();

    private TranslatorInput() {}

    static Model read(Json input) {
        TranslatorInput reader = new TranslatorInput();
        Map<String, Json> lists = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        lists.putAll(input.fields());
        KINDS.forEach((apiVersion, kinds) ->
                kinds.forEach(kind -> lists.getOrDefault(kind.replaceFirst("cy$", "cie") + "s", Json.ABSENT)
                        .items()
                        .forEach(item -> reader.add(apiVersion, kind, item))));
        input.get("httpFilters").items().forEach(item -> reader.add(ENVOY, "HTTPRouteFilter", item));
        input.get("envoyProxiesForGateways").items().forEach(item -> reader.add(ENVOY, "EnvoyProxy", item));
        reader.add(
                ENVOY,
                "EnvoyProxy",
                Json.of(Map.of(
                        "metadata", Map.of("namespace", "harness", "name", "proxy"),
                        "spec", input.get("envoyProxyForGatewayClass", "spec").toMap())));
        reader.add(GATEWAY_API, "GatewayClass", Sketch.yaml("""
                metadata: {name: envoy-gateway-class}
                spec:
                  controllerName: gateway.envoyproxy.io/gatewayclass-controller
                  parametersRef: {group: gateway.envoyproxy.io, kind: EnvoyProxy, namespace: harness, name: proxy}
                """));
        for (String name : List.of("service-1", "service-2", "service-3", "service-4", "mirror-service")) {
            reader.add("v1", "Service", Sketch.yaml("""
                    metadata: {namespace: default, name: %s}
                    spec: {ports: [{name: http, port: 8080}, {name: https, port: 8443}, {name: tcp, port: 8163}]}
                    """.formatted(name)));
        }
        return Topology.of(Snapshot.of(reader.objects.values(), Set.of()), "ops", Rulebook.PACKED)
                .model();
    }

    // The harness takes objects in the file's order, where a cluster's are sorted by age.
    private void add(String apiVersion, String kind, Json item) {
        Map<String, Object> metadata = item.get("metadata").toMap();
        metadata.put(
                "creationTimestamp",
                Instant.ofEpochSecond(1_700_000_000L + objects.size()).toString());
        Resource object = Resource.of(Json.of(Map.of(
                "apiVersion",
                apiVersion,
                "kind",
                kind,
                "metadata",
                metadata,
                "spec",
                item.get("spec").toMap())));
        objects.putIfAbsent(object.ref(), object);
    }
}
