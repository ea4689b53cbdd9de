package dev.serai.traffic;

import dev.serai.model.Model;
import dev.serai.model.Request;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.sandbox.Crds;
import dev.serai.testing.Installed;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Serai's answers against those of a real Traefik, which reads the same API server and gets real requests. Each rule
 * has a backend of its own, and one in four a login. Each seed has a namespace and an entry point.
 */
class TraefikIT {
    private static final String GATEWAY_API = "gateway.networking.k8s.io/v1";
    private static final int ROUTES = 8;
    private static final int RULES = 3;
    private static final List<String> KINDS = List.of(
            "IngressRoute",
            "IngressRouteTCP",
            "IngressRouteUDP",
            "Middleware",
            "MiddlewareTCP",
            "ServersTransport",
            "ServersTransportTCP",
            "TLSOption",
            "TLSStore",
            "TraefikService");

    private static TestCluster cluster;
    private static EchoBackends backends;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws IOException {
        Installed.require("traefik");
        cluster = TestCluster.fresh()
                .installCrds(
                        "GatewayClass",
                        "Gateway",
                        "HTTPRoute",
                        "GRPCRoute",
                        "TLSRoute",
                        "ReferenceGrant",
                        "BackendTLSPolicy");
        Crds.install(cluster.admin(), KINDS.stream().map(TraefikIT::crd).toList());
        backends = new EchoBackends(ROUTES * RULES);
    }

    private static Json crd(String kind) {
        return TestCluster.yaml("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %1$s.traefik.io}
                spec:
                  group: traefik.io
                  scope: Namespaced
                  names: {plural: %1$s, kind: %2$s}
                  versions:
                    - name: v1alpha1
                      served: true
                      storage: true
                      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                """.formatted(kind.toLowerCase(Locale.ROOT) + "s", kind));
    }

    @AfterAll
    static void stop() throws IOException {
        if (backends != null) {
            backends.close();
            cluster.close();
        }
    }

    @Test
    void httpRoutes() throws IOException {
        Json gatewayClass = cluster.apply("""
                apiVersion: gateway.networking.k8s.io/v1
                kind: GatewayClass
                metadata: {name: c}
                spec: {controllerName: traefik.io/gateway-controller}
                """);
        compare("kubernetesGateway", TraefikRound::port, round -> {
            round.objects().add(gatewayClass);
            round.apply(
                    GATEWAY_API,
                    "Gateway",
                    "g",
                    Map.of(
                            "gatewayClassName",
                            "c",
                            "listeners",
                            RandomRoutes.listeners(round.port(), RandomRoutes.LISTENER_HOSTS)));
            for (int i = 0; i < ROUTES; i++) {
                int first = i * RULES;
                Map<String, Object> route = round.random().route(place -> Map.of());
                List<Json> rules = Json.of(route).get("rules").items();
                route.put(
                        "rules",
                        IntStream.range(0, rules.size())
                                .mapToObj(place -> httpRule(
                                        round.extras(),
                                        rules.get(place).get("matches"),
                                        backends.ports().get(first + place)))
                                .toList());
                // Hostnames part the routes, so every other round leaves them out.
                if (round.seed() % 2 == 0) {
                    route.putAll(Map.of("hostnames", List.of(), "parentRefs", List.of(Map.of("name", "g"))));
                }
                round.apply(GATEWAY_API, "HTTPRoute", "r" + i, route);
            }
            if (round.seed() % 3 == 0) {
                grpcRoute(round, "b-one");
                grpcRoute(round, "b-two");
            }
            round.apply(
                    GATEWAY_API,
                    "HTTPRoute",
                    "ready",
                    TestCluster.yaml("""
                    parentRefs: [{name: g}]
                    rules:
                      - matches: [{path: {type: Exact, value: /ready}}]
                        filters: [{type: ExtensionRef, extensionRef: {group: traefik.io, kind: Middleware, name: login}}]
                        backendRefs: [{group: traefik.io, kind: TraefikService, name: b%s@file}]
                    """.formatted(backends.ports().get(0))).toMap());
        });
    }

    // Its backend has no endpoints, so a middleware gives the name.
    private static void grpcRoute(TraefikRound round, String name) {
        round.apply(
                "v1",
                "Service",
                name,
                TestCluster.yaml("{clusterIP: None, ports: [{port: 80}]}").toMap());
        round.apply(
                TraefikRound.TRAEFIK,
                "Middleware",
                name,
                Map.of("headers", Map.of("customResponseHeaders", Map.of("Backend", name))));
        round.apply(
                GATEWAY_API,
                "GRPCRoute",
                name,
                TestCluster.yaml("""
                parentRefs: [{name: g}]
                rules:
                  - matches: [{%s headers: [%s]}]
                    filters: [{type: ExtensionRef, extensionRef: {group: traefik.io, kind: Middleware, name: %s}}]
                    backendRefs: [{name: %3$s, port: 80}]
                """.formatted(
                                        round.extras()
                                                .pick(List.of(
                                                        "",
                                                        "method: {service: a},",
                                                        "method: {method: b},",
                                                        "method: {service: b, method: z},")),
                                        round.extras().pick(List.of("", "", "{name: h, value: '1'}")),
                                        name))
                        .toMap());
    }

    // An EndpointSlice cannot hold a loopback address, so the backends are in a file of Traefik's.
    private static Map<String, Object> httpRule(RandomRoutes random, Json matches, int backend) {
        List<Object> filters = new ArrayList<>();
        Map<String, Object> login = Map.of(
                "type",
                "ExtensionRef",
                "extensionRef",
                Map.of("group", "traefik.io", "kind", "Middleware", "name", "login"));
        if (random.oneIn(4)) {
            filters.add(login);
        }
        if (matches.items().size() == 1
                && matches.items().get(0).get("path", "type").text().equals("PathPrefix")
                && random.oneIn(3)) {
            filters.add(Map.of(
                    "type",
                    "URLRewrite",
                    "urlRewrite",
                    Map.of(
                            "path",
                            Map.of(
                                    "type",
                                    "ReplacePrefixMatch",
                                    "replacePrefixMatch",
                                    random.pick(List.of("/", "/new"))))));
        }
        return Map.of(
                "matches",
                matches.value(),
                "backendRefs",
                List.of(Map.of("group", "traefik.io", "kind", "TraefikService", "name", "b" + backend + "@file")),
                "filters",
                filters);
    }

    @Test
    void ingresses() throws IOException {
        Json ingressClass = cluster.apply("""
                apiVersion: networking.k8s.io/v1
                kind: IngressClass
                metadata: {name: traefik}
                spec: {controller: traefik.io/ingress-controller}
                """);
        compare("kubernetesIngress.allowExternalNameServices", round -> 80, round -> {
            round.objects().add(ingressClass);
            round.apply("v1", "Service", EchoBackends.SERVICE, backends.serviceSpec());
            RandomRoutes random = round.random();
            for (int i = 0; i < ROUTES; i++) {
                Map<String, String> router = new HashMap<>(Map.of(
                        "middlewares",
                        middlewares(random).stream()
                                .map(name -> round.namespace() + "-" + name + "@kubernetescrd")
                                .collect(Collectors.joining(","))));
                router.put(
                        "priority",
                        random.oneIn(6) ? String.valueOf(random.random().nextInt(60)) : "");
                boolean patterns = random.oneIn(8);
                router.put("pathmatcher", patterns ? "PathRegexp" : "");
                ingress(
                        round,
                        router,
                        new RandomIngresses(random)
                                .ingress(
                                        "r" + i, ports(i), patterns ? List.of("/[ab]/b", "/.*php$", "/z") : List.of()));
            }
            ingress(
                    round,
                    Map.of("priority", "1000", "middlewares", round.namespace() + "-login@kubernetescrd"),
                    new RandomIngresses.Ingress(
                            "ready",
                            "ready.example",
                            List.of(new RandomIngresses.Entry("/ready", "Exact", ports(0).get(0)))));
        });
    }

    private static void ingress(TraefikRound round, Map<String, String> router, RandomIngresses.Ingress ingress) {
        String prefix = "traefik.ingress.kubernetes.io/router.";
        Map<String, String> annotations = new HashMap<>(Map.of(prefix + "entrypoints", round.entryPoint()));
        router.forEach((name, value) -> annotations.put(prefix + name, value));
        annotations.values().removeIf(String::isEmpty);
        round.apply("networking.k8s.io/v1", "Ingress", ingress.name(), annotations, ingress.spec("traefik"));
    }

    @Test
    void ingressRoutes() throws IOException {
        compare("kubernetesCRD.allowExternalNameServices", round -> 80, round -> {
            round.apply("v1", "Service", EchoBackends.SERVICE, backends.serviceSpec());
            RandomRoutes random = round.random();
            for (int i = 0; i < ROUTES; i++) {
                int port = ports(i).get(0);
                ingressRoute(
                        round,
                        "r" + i,
                        new RandomIngresses(random).rule(2),
                        random.oneIn(6) ? random.random().nextInt(60) : 0,
                        middlewares(random),
                        port);
            }
            ingressRoute(round, "ready", "Path(`/ready`)", 1000, List.of("login"), ports(0).get(0));
        });
    }

    private static void ingressRoute(
            TraefikRound round, String name, String match, int priority, List<String> middlewares, int port) {
        Map<String, ?> route = Map.of(
                "kind",
                "Rule",
                "match",
                match,
                "priority",
                priority,
                "middlewares",
                middlewares.stream().map(each -> Map.of("name", each)).toList(),
                "services",
                List.of(Map.of("name", EchoBackends.SERVICE, "port", port)));
        round.apply(
                TraefikRound.TRAEFIK,
                "IngressRoute",
                name,
                Map.of("entryPoints", List.of(round.entryPoint()), "routes", List.of(route)));
    }

    private static List<String> middlewares(RandomRoutes random) {
        return Stream.of("login", "strip").filter(name -> random.oneIn(4)).toList();
    }

    private static List<Integer> ports(int route) {
        return backends.ports().subList(route * RULES, (route + 1) * RULES);
    }

    /**
     * @param flag that switches the provider on
     * @param port where Serai takes the entry point to be
     * @param routes applies a round's, with one that serves {@code /ready} behind the login
     */
    private void compare(String flag, Function<TraefikRound, Integer> port, Consumer<TraefikRound> routes)
            throws IOException {
        List<TraefikRound> rounds = IntStream.range(0, Agreement.ROUNDS)
                .mapToObj(seed -> TraefikRound.of(cluster, seed))
                .toList();
        rounds.forEach(routes);
        Agreement agreement = new Agreement();
        try (RealGateway traefik = traefik(flag, rounds)) {
            for (TraefikRound round : rounds) {
                traefik.awaitServing(round.port());
                Model model = round.model();
                for (int i = 0; i < Agreement.REQUESTS; i++) {
                    Request request = round.extras().disguised(round.random().request(port.apply(round)));
                    agreement.add(round.seed(), model, request, Reply.from(round.port(), request));
                }
            }
        }
        agreement.assertHolds("Traefik with " + flag, flag.equals("kubernetesGateway") ? 2 : 5);
    }

    private RealGateway traefik(String flag, List<TraefikRound> rounds) throws IOException {
        Map<String, Object> services = new TreeMap<>();
        backends.ports()
                .forEach(port -> services.put(
                        "b" + port,
                        Map.of("loadBalancer", Map.of("servers", List.of(Map.of("url", "http://127.0.0.1:" + port))))));
        Files.writeString(
                folder.resolve("backends.yaml"), JsonText.write(Map.of("http", Map.of("services", services))));
        List<String> arguments = new ArrayList<>(List.of(
                "--global.checkNewVersion=false",
                "--global.sendAnonymousUsage=false",
                "--providers.providersThrottleDuration=50ms",
                "--providers.file.filename=backends.yaml",
                "--providers.kubernetesCRD.allowEmptyServices=true",
                "--providers." + flag + "=true"));
        rounds.forEach(
                round -> arguments.add("--entryPoints." + round.entryPoint() + ".address=127.0.0.1:" + round.port()));
        return RealGateway.start(
                "traefik",
                folder,
                Map.of("KUBECONFIG", cluster.kubeconfig().toAbsolutePath().toString()),
                arguments);
    }
}
