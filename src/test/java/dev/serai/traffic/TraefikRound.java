package dev.serai.traffic;

import dev.serai.model.Model;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.sandbox.FreePort;
import dev.serai.testing.TestCluster;
import dev.serai.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * One seed's objects on the API server, in a namespace and on an entry point of their own.
 *
 * @param random draws routes and requests
 * @param extras draws logins, rewrites and disguises, which so leave those as they are
 * @param objects as they are stored
 */
record TraefikRound(
        TestCluster cluster,
        int seed,
        String namespace,
        int port,
        RandomRoutes random,
        RandomRoutes extras,
        List<Json> objects) {
    static final String TRAEFIK = "traefik.io/v1alpha1";

    /** It has the middlewares {@code login} and {@code strip}. */
    static TraefikRound of(TestCluster cluster, int seed) {
        TraefikRound round = new TraefikRound(
                cluster,
                seed,
                cluster.newNamespace(),
                FreePort.next(),
                new RandomRoutes(new Random(seed), seed % 5 == 4),
                new RandomRoutes(new Random(~seed), false),
                new ArrayList<>());
        cluster.apply("""
                apiVersion: v1
                kind: Secret
                metadata: {namespace: %s, name: users}
                type: kubernetes.io/basic-auth
                stringData: {username: %s, password: %s}
                """.formatted(round.namespace, Reply.USER, Reply.PASSWORD));
        round.apply(TRAEFIK, "Middleware", "login", Map.of("basicAuth", Map.of("secret", "users")));
        round.apply(TRAEFIK, "Middleware", "strip", Map.of("stripPrefix", Map.of("prefixes", List.of("/a"))));
        return round;
    }

    String entryPoint() {
        return "port" + port;
    }

    void apply(String apiVersion, String kind, String name, Map<String, ?> spec) {
        apply(apiVersion, kind, name, Map.of(), spec);
    }

    void apply(String apiVersion, String kind, String name, Map<String, String> annotations, Map<String, ?> spec) {
        Map<String, ?> metadata = Map.of("namespace", namespace, "name", name, "annotations", annotations);
        objects.add(cluster.apply(
                Json.of(Map.of("apiVersion", apiVersion, "kind", kind, "metadata", metadata, "spec", spec))));
    }

    /** To Serai, which does not see Traefik's flags, the entry point is {@code web}. */
    Model model() {
        List<Resource> resources = objects.stream()
                .map(object -> Resource.of(
                        JsonText.parse(JsonText.write(object.value()).replace(entryPoint(), "web"))))
                .toList();
        return Topology.of(Snapshot.of(resources, Set.of()), "ops", Rulebook.PACKED)
                .model();
    }
}
