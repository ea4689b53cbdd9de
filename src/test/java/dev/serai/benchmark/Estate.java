package dev.serai.benchmark;

import dev.serai.manifests.ManifestPaths;
import dev.serai.resource.Resource;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The objects that are measured, as YAML. Each team has a namespace with 100 routes of two rules, ten Services and a
 * rate limit. All routes hang from one Gateway.
 */
final class Estate {
    static final int SMALL = 5_000;
    static final int MEDIUM = 10_000;
    static final int LARGE = 50_000;
    static final int TEAM = 100;
    static final String CONTROLLER = "serai.dev/gateway-controller";
    static final String ENVOY = "gateway.envoyproxy.io/gatewayclass-controller";
    private static final int SERVICES = 10;

    private Estate() {}

    /** The name of a measure that is taken at several sizes. */
    static String at(int routes, String measure) {
        return String.format(Locale.ROOT, "%,d routes: %s", routes, measure);
    }

    /** What the teams share. Its class is another controller's. */
    static List<String> edge(int listeners) {
        return edge(listeners, "example.com/other");
    }

    static List<String> edge(int listeners, String controller) {
        String each = IntStream.range(0, listeners)
                .mapToObj(i -> "{name: web-%d, protocol: HTTP, port: %d, allowedRoutes: {namespaces: {from: All}}}"
                        .formatted(i, 8000 + i))
                .collect(Collectors.joining(", "));
        return List.of(namespace("edge"), gatewayClass("edge", controller), """
                apiVersion: projectcontour.io/v1alpha1
                kind: ContourDeployment
                metadata: {namespace: edge, name: envoy}
                spec: {envoy: {workloadType: Deployment, logLevel: info}}
                """, """
                apiVersion: gateway.networking.k8s.io/v1
                kind: Gateway
                metadata: {namespace: edge, name: public}
                spec: {gatewayClassName: edge, listeners: [%s]}
                """.formatted(each));
    }

    /** In an order in which they can be created. */
    static List<String> team(int team) {
        String home = home(team * TEAM);
        List<String> objects = new ArrayList<>(List.of(namespace(home)));
        IntStream.range(0, SERVICES).forEach(i -> objects.add("""
                apiVersion: v1
                kind: Service
                metadata: {namespace: %s, name: backend-%d}
                spec: {selector: {app: backend-%<d}, ports: [{name: http, port: 8080}]}
                """.formatted(home, i)));
        IntStream.range(team * TEAM, (team + 1) * TEAM).forEach(i -> objects.add(route(i, "pages")));
        objects.add(routeLimit(team * TEAM, "team"));
        return objects;
    }

    /** @param rule the name of its second rule, which is a node of the graph */
    static String route(int number, String rule) {
        return """
                apiVersion: gateway.networking.k8s.io/v1
                kind: HTTPRoute
                metadata:
                  namespace: %1$s
                  name: route-%2$d
                  labels:
                    app.kubernetes.io/name: backend-%3$d
                    app.kubernetes.io/part-of: %1$s
                spec:
                  parentRefs:
                    - namespace: edge
                      name: public
                  hostnames:
                    - route-%2$d.%1$s.example.com
                  rules:
                    - matches:
                        - path:
                            type: PathPrefix
                            value: /api/%2$d
                      backendRefs:
                        - name: backend-%3$d
                          port: 8080
                    - name: %5$s
                      matches:
                        - path:
                            type: PathPrefix
                            value: /
                      backendRefs:
                        - name: backend-%4$d
                          port: 8080
                """.formatted(home(number), number, number % SERVICES, (number + 1) % SERVICES, rule);
    }

    static String login(int route) {
        return """
                apiVersion: gateway.envoyproxy.io/v1alpha1
                kind: SecurityPolicy
                metadata: {namespace: %s, name: login-%d}
                spec:
                  targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: route-%<d}]
                  jwt: {providers: [{name: id, remoteJWKS: {uri: "https://id.example.com/keys"}}]}
                """.formatted(home(route), route);
    }

    static String routeLimit(int route, String name) {
        return limit(home(route), name, "kind: HTTPRoute, name: route-" + route);
    }

    static String listenerLimit(int listener) {
        return limit("edge", "web-" + listener, "kind: Gateway, name: public, sectionName: web-" + listener);
    }

    private static String limit(String namespace, String name, String target) {
        return """
                apiVersion: kuadrant.io/v1
                kind: RateLimitPolicy
                metadata: {namespace: %1$s, name: %2$s}
                spec:
                  targetRef: {group: gateway.networking.k8s.io, %3$s}
                  defaults:
                    strategy: merge
                    limits:
                      shared: {rates: [{limit: 100, window: 1s}]}
                      %2$s: {rates: [{limit: 600, window: 1m}]}
                """.formatted(namespace, name, target);
    }

    static String gatewayClass(String name, String controller) {
        return """
                apiVersion: gateway.networking.k8s.io/v1
                kind: GatewayClass
                metadata: {name: %s, labels: {measured: "%b"}}
                spec:
                  controllerName: %s
                  parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: edge, name: envoy}
                """.formatted(name, controller.equals(CONTROLLER), controller);
    }

    static List<Resource> read(List<String> objects) {
        byte[] text = String.join("---\n", objects).getBytes(StandardCharsets.UTF_8);
        return new ManifestPaths(List.of("-"), new ByteArrayInputStream(text), "default")
                .read().all().stream()
                        .map(manifest -> Resource.of(manifest.json()))
                        .toList();
    }

    private static String namespace(String name) {
        return "{apiVersion: v1, kind: Namespace, metadata: {name: %s}}\n".formatted(name);
    }

    private static String home(int route) {
        return "team-" + route / TEAM;
    }
}
