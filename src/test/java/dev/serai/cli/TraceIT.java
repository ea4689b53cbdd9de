package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code serai trace} and the admin port tell of routes that run on a real API server. */
class TraceIT {
    private static final String PASSWORD = "correct-horse-battery";
    private static final String ROUTES = """
            - route:
                id: count
                from:
                  uri: cluster:watch
                  parameters: {batch: true, kinds: ServiceAccount in %1$s}
                  steps:
                    - setHeader: {id: mark, name: Marked, constant: "yes"}
            - route:
                id: greet
                from:
                  uri: cluster:watch
                  parameters: {kind: ServiceAccount, namespace: %1$s}
                  steps:
                    - to:
                        id: get-login
                        uri: cluster:get
                        parameters: {kind: Secret, namespace: %1$s, name: login}
                        variableReceive: login
                    - setHeader: {id: copy, name: Copy, simple: "${variable.login[data][word]}"}
                    - filter:
                        simple: "${body[metadata][name]} == 'broken'"
                        steps:
                          - throwException:
                              id: fail
                              exceptionType: java.lang.IllegalStateException
                              message: "refused ${header.Copy}"
                    - to:
                        id: tell
                        uri: cluster:event
                        parameters: {type: Normal, reason: Greeted, message: Hello}
            """;

    private static RunningSerai serai;
    private static String namespace;

    @BeforeAll
    static void start(@TempDir Path routes) throws IOException {
        TestCluster cluster = TestCluster.shared();
        namespace = cluster.newNamespace();
        cluster.apply("{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: login}, stringData: {word: %s}}"
                .formatted(namespace, PASSWORD));
        Files.writeString(routes.resolve("traced.yaml"), ROUTES.formatted(namespace));
        serai = RunningSerai.start(cluster, "--routes", routes.toString(), "--jobs", "traced");
        serai.awaitRest();
        for (String name : List.of("ada", "bob", "broken")) {
            cluster.apply("{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: %s, name: %s}}"
                    .formatted(namespace, name));
        }
        await().atMost(Duration.ofSeconds(60))
                .until(() -> serai.passes("greet").stream().anyMatch(pass -> pass.retry() > 0));
        serai.awaitRest();
    }

    @AfterAll
    static void stop() {
        if (serai != null) {
            serai.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sa/ada", "ServiceAccount/ada", "serviceaccounts ada", "serviceaccount:%s/ada"})
    void anObjectHasItsOwnPassesAndTheBatchesThatItCaused(String typed) {
        List<Json> passes = json(trace(typed.formatted(namespace) + " -o json"));

        assertThat(passes)
                .extracting(pass ->
                        pass.get("route").text() + " " + pass.get("object").text())
                .containsOnly("greet serviceaccount:" + namespace + "/ada", "count ");
        Json greeting = passes.stream()
                .filter(pass -> pass.get("object").exists())
                .findFirst()
                .orElseThrow();
        assertThat(greeting.fields()).containsKeys("time", "millis", "error");
        assertThat(greeting.get("cause").text()).isEqualTo("ServiceAccount " + namespace + "/ada created");
        assertThat(greeting.get("outcome").text()).isEqualTo("done");
        assertThat(greeting.get("steps").items().get(0).fields()).containsKeys("id", "millis", "change");
        assertThat(greeting.get("reads").toString()).contains("Secret " + namespace + "/login");
        assertThat(greeting.get("writes").toString()).contains("Greeted");
    }

    @Test
    void aWriteIsShownAsADiff() {
        try (RunningSerai shop = RunningSerai.start("-f", "examples/shop", "--jobs", "gateway-class")) {
            shop.awaitRest();
            String contour = "gc/contour --url localhost:" + shop.consolePort();
            Json write = json(trace(contour + " -o json"))
                    .get(0)
                    .get("writes")
                    .items()
                    .get(0);

            assertThat(write.fields()).containsOnlyKeys("verb", "cluster", "object", "diff");
            assertThat(write.get("diff").texts()).singleElement().asString().contains("+ status", "Accepted");
            assertThat(trace(contour).out())
                    .containsPattern("write  status gatewayclass/contour\n +\\+ status.*Accepted");
        }
    }

    @Test
    void theRouteTheNamespaceAndTheTailNarrowIt() {
        assertThat(json(trace("--route count -o json")))
                .extracting(pass -> pass.get("route").text())
                .containsOnly("count");
        assertThat(json(trace("--tail 2 -o json"))).hasSize(2);
        assertThat(trace("sa/ada -n elsewhere")).isEqualTo(new Invocation(0, "", "No such pass is on record.\n"));
    }

    @Test
    void aRerunShowsWhatEachStepChanged() {
        Invocation rerun = trace("sa/bob --rerun");

        assertThat(rerun.err()).isEqualTo("Queued 2 passes.\n");
        assertThat(rerun.out())
                .containsPattern("\\d  greet  serviceaccount/" + namespace + "/bob  done in [\\d.]+ ms")
                .contains(
                        "cause  rerun of ServiceAccount bob on request", "count  (batch)", "+ header.Marked: \"yes\"");
    }

    @Test
    void aSecretIsHiddenInStepsErrorsAndThePage() throws IOException {
        Invocation failed = trace("sa/broken --route greet --tail -1");
        String encoded = Base64.getEncoder().encodeToString(PASSWORD.getBytes(StandardCharsets.UTF_8));

        assertThat(failed.out()).contains("failed", "error  refused (hidden)", "+ header.Copy: \"(hidden)\"");
        assertThat(page("findings")).contains("refused (hidden)");
        assertThat(List.of(
                        failed.out(),
                        page("passes"),
                        page("findings"),
                        page("object?locator=secret:" + namespace + "/login")))
                .noneMatch(text -> text.contains(PASSWORD) || text.contains(encoded));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nonsense/ada       | No route knows a kind "nonsense"
            --route absent     | There is no route "absent"; choose among
            sa/nobody --rerun  | No watch holds such an object
            --rerun            | Say what to rerun
            a/b/c/d            | names no object
            --tail -2          | --tail is -2
            --url ftp://localhost | give the console's address
            """)
    void aMistakeGetsOneSentence(String typed, String sentence) {
        Invocation refused = trace(typed);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(sentence).hasLineCount(1);
    }

    @Test
    void aClosedPortOrTheAdminPortIsNamedAsSuch() throws IOException {
        int closed;
        try (ServerSocket ours = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closed = ours.getLocalPort();
        }
        Invocation nobody = trace("--url 127.0.0.1:" + closed);

        assertThat(nobody.status()).isEqualTo(2);
        assertThat(nobody.err())
                .startsWith("serai: No Serai answers at http://127.0.0.1:" + closed)
                .hasLineCount(1);
        assertThat(trace("--url " + serai.admin("/").uri()).err()).contains("is not Serai's console");
    }

    @Test
    void followingEndsWithASentenceWhenSeraiStops() {
        CompletableFuture<Invocation> following;
        try (RunningSerai brief = RunningSerai.start("-f", "examples/shop", "--jobs", "gateway-class")) {
            following = CompletableFuture.supplyAsync(
                    () -> Invocation.of("trace", "gc/contour", "--rerun", "--url", "localhost:" + brief.consolePort()));
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> brief.passes("gateway-class").stream()
                            .anyMatch(pass -> pass.cause().contains("rerun")));
        }

        assertThat(following.join().status()).isEqualTo(2);
        assertThat(following.join().err()).contains("has stopped answering");
    }

    @Test
    void theAdminPortHasTheProbesAndTheMetricsAndNothingElse() {
        assertThat(serai.admin("/observe/health/live").body()).isEqualTo("{\"status\":\"UP\"}");
        assertThat(List.of("/", "/api/passes", "/observe", "/observe/health", "/q/dev"))
                .allMatch(path -> serai.admin(path).statusCode() == 404);
        assertThat(serai.admin("/observe/metrics").body())
                .containsPattern("serai_passes_total\\{outcome=\"done\",route=\"greet\"} [1-9]")
                .containsPattern("serai_pass_errors_total\\{route=\"greet\"} [1-9]")
                .containsPattern("serai_pass_retries_total\\{route=\"greet\"} [1-9]")
                .containsPattern("serai_pass_seconds_count\\{route=\"count\"} [1-9]")
                .containsPattern("serai_writes_total\\{cluster=\"home\",route=\"greet\",verb=\"event\"} [1-9]")
                .containsPattern("serai_cache_objects\\{cluster=\"home\",kind=\"ServiceAccount\".*} 3.0")
                .contains("serai_pass_errors_total{route=\"count\"} 0.0", "serai_leader 1.0");
    }

    @Test
    void theManualHasEveryMetric() throws IOException {
        List<String> names = serai.admin("/observe/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith("# TYPE "))
                .map(line -> "`" + line.split(" ", -1)[2] + "`")
                .toList();

        assertThat(names).hasSizeGreaterThan(10);
        assertThat(Files.readString(Path.of("docs/monitoring.md"))).contains(names);
    }

    private static Invocation trace(String typed) {
        String url = typed.contains("--url") ? "" : "--url http://localhost:" + serai.consolePort() + "/ ";
        return Invocation.of(Stream.concat(Stream.of("trace", "--no-follow"), Stream.of((url + typed).split(" ", -1)))
                .toArray());
    }

    private static List<Json> json(Invocation trace) {
        assertThat(trace.err()).isEmpty();
        return trace.out().lines().map(JsonText::parse).toList();
    }

    private static String page(String path) throws IOException {
        try (var in = URI.create("http://127.0.0.1:" + serai.consolePort() + "/api/" + path)
                .toURL()
                .openStream()) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
