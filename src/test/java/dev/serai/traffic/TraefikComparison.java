package dev.serai.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.cli.RunningSerai;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Ref;
import dev.serai.sandbox.FreePort;
import dev.serai.testing.TestCluster;
import dev.serai.topology.Sketch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Serai's answers against those of Traefik, which reads the same API server and gets real requests on loopback. Each
 * rule redirects to a name of its own, so a response tells which rule won. It needs Gateway API's real CRDs:
 * {@code SERAI_TEST_CRDS=crds mvn -Dquick test -Dtest=TraefikComparison -Dtraefik=path/to/traefik -Drounds=40}.
 */
class TraefikComparison {
    private static final int ROUTES = 8;
    private static final int REQUESTS = 100;

    private final int port = FreePort.next();
    private final Map<String, List<String>> tally = new TreeMap<>();

    @Test
    void everyDifferenceIsAKnownDepartureOfTraefiks(@TempDir Path folder) throws IOException {
        try (TestCluster cluster = TestCluster.fresh().installCrds()) {
            cluster.namespace("n");
            apply(cluster, "GatewayClass c", Map.of("controllerName", "traefik.io/gateway-controller"));
            apply(
                    cluster,
                    "Gateway n/g",
                    Map.of(
                            "gatewayClassName",
                            "c",
                            "listeners",
                            RandomRoutes.listeners(port, RandomRoutes.LISTENER_HOSTS)));
            Process traefik = start(cluster, folder);
            try (RunningSerai serai = RunningSerai.start(cluster, "--jobs=topology")) {
                for (int seed = 0; seed < Integer.getInteger("rounds", 40); seed++) {
                    round(cluster, serai, seed);
                }
            } finally {
                traefik.destroyForcibly().onExit().join();
            }
        }
        tally.forEach(
                (verdict, cases) -> System.out.printf("%6d %s, such as %s%n", cases.size(), verdict, cases.get(0)));
        assertThat(tally.getOrDefault(TraefikDepartures.UNEXPLAINED, List.of()).stream()
                        .limit(25))
                .isEmpty();
        assertThat(tally.get("same rule")).isNotEmpty();
    }

    private Process start(TestCluster cluster, Path folder) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Objects.requireNonNull(System.getProperty("traefik"), "Name Traefik's program with -Dtraefik"),
                        "--log.level=INFO",
                        "--global.checkNewVersion=false",
                        "--global.sendAnonymousUsage=false",
                        "--entryPoints.web.address=127.0.0.1:" + port,
                        "--providers.providersThrottleDuration=50ms",
                        "--providers.kubernetesGateway=true")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target", "traefik.log").toFile());
        builder.environment().clear();
        builder.environment()
                .put("KUBECONFIG", cluster.kubeconfig().toAbsolutePath().toString());
        return builder.start();
    }

    private void round(TestCluster cluster, RunningSerai serai, int seed) {
        RandomRoutes random = new RandomRoutes(new Random(seed), seed % 5 == 4);
        cluster.delete("HTTPRoute", "n", "");
        for (int i = 0; i < ROUTES; i++) {
            String name = "r" + i;
            Map<String, Object> route = random.route(place -> redirect(name + ".rule-" + (place + 1)));
            // Hostnames decide first, so every other round leaves them out.
            if (seed % 2 == 0) {
                route.putAll(Map.of("hostnames", List.of(), "parentRefs", List.of(Map.of("name", "g"))));
            }
            apply(cluster, "HTTPRoute n/" + name, route);
        }
        // It is created last, so whoever serves it has seen the others.
        Map<String, Object> rule = new HashMap<>(redirect("last.rule-1"));
        rule.put("matches", List.of(Map.of("path", Map.of("type", "Exact", "value", "/round-" + seed))));
        apply(
                cluster,
                "HTTPRoute n/last",
                Map.of(
                        "parentRefs",
                        List.of(Map.of("name", "g")),
                        "hostnames",
                        List.of("last.example"),
                        "rules",
                        List.of(rule)));
        WebRequest last = WebRequest.parse("GET", "http://last.example:" + port + "/round-" + seed, List.of());
        await().atMost(Duration.ofSeconds(30))
                .ignoreExceptions()
                .untilAsserted(() ->
                        assertThat(List.of(send(last), name(ask(serai, last)))).containsOnly("last#rule-1"));
        Map<String, Json> routes = cluster.list("HTTPRoute", "n").stream()
                .collect(Collectors.toMap(route -> Ref.of(route).name(), route -> route));
        for (int i = 0; i < REQUESTS; i++) {
            WebRequest request = random.request(port);
            Json answer = ask(serai, request);
            String theirs = send(request);
            tally.computeIfAbsent(
                            new TraefikDepartures(request, answer, theirs, routes).verdict(), key -> new ArrayList<>())
                    .add("seed %s, %s: Traefik %s, Serai %s".formatted(seed, request.arguments(), theirs, name(answer))
                            + ", " + answer.get("losers"));
        }
    }

    private static Map<String, Object> redirect(String hostname) {
        return Map.of(
                "filters", List.of(Map.of("type", "RequestRedirect", "requestRedirect", Map.of("hostname", hostname))));
    }

    private static void apply(TestCluster cluster, String name, Map<String, Object> spec) {
        cluster.apply(Sketch.objects(Json.of(Map.of(name, spec))).get(0).json());
    }

    private static Json ask(RunningSerai serai, WebRequest request) {
        StringBuilder query =
                new StringBuilder("method=" + request.method() + "&url=" + URLEncoder.encode(request.url(), UTF_8));
        request.headers()
                .forEach((name, value) ->
                        query.append("&header=").append(name).append(':').append(value));
        return JsonText.parse(serai.console("/api/request?" + query).body())
                .get("answers")
                .items()
                .get(0);
    }

    /** Such as {@code r1#rule-2}, or {@code 404}. */
    static String name(Json ruled) {
        return ruled.get("rule").text("404").replaceFirst(".*/", "");
    }

    // A bare socket, as the host is only a header and must not be looked up.
    private String send(WebRequest request) {
        StringBuilder head = new StringBuilder("%s %s%s HTTP/1.0\r\nHost: %s\r\n"
                .formatted(
                        request.method(),
                        request.path(),
                        request.query().isEmpty() ? "" : "?" + request.query(),
                        request.authority()));
        request.headers()
                .forEach((name, value) ->
                        head.append(name).append(": ").append(value).append("\r\n"));
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream().write((head + "\r\n").getBytes(UTF_8));
            String response = new String(socket.getInputStream().readAllBytes(), UTF_8);
            Matcher location =
                    Pattern.compile("Location: \\S*?//(\\w+)\\.(rule-\\d)").matcher(response);
            return location.find()
                    ? location.group(1) + "#" + location.group(2)
                    : response.startsWith("404", 9) ? "404" : response;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
