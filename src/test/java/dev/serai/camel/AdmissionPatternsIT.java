package dev.serai.camel;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.serai.cli.RunningSerai;
import dev.serai.testing.RouteDir;
import dev.serai.testing.TestCluster;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each pattern round {@code cluster:patch} and {@code cluster:deny}, as the API server's webhook. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AdmissionPatternsIT {
    private static final String BEFORE = "{setVariable: {name: verdict, simple: '${body[metadata][labels][verdict]}'}}";
    private static final String INSIDE = "{to: 'cluster:patch?path=/metadata/annotations/inside&value=seen'},"
            + " {filter: {simple: \"${variable.verdict} == 'deny'\", steps: [{to: 'cluster:deny?message=Not here'}]}}";
    private static final String AFTER = "{to: 'cluster:patch?path=/metadata/annotations/after&value=seen'}";
    private static final String OTHERS = """
            - from:
                uri: cluster:admit?kind=ServiceAccount&path=/ordered
                steps:
                  - split:
                      constant: 300,200,100,1
                      parallelProcessing: true
                      steps:
                        - delay: {simple: "${body}", asyncDelayed: false}
                        - to: cluster:patch?path=/metadata/annotations/last&value=of-${body}
                        - filter:
                            simple: ${header.CamelClusterName} == 'refused' && ${body} != '300'
                            steps:
                              - to: cluster:deny?message=Not ${body}
            - route:
                id: stuck
                from:
                  uri: cluster:admit?kind=ServiceAccount&path=/stuck
                  steps:
                    - delay: {id: nap, constant: 600000, asyncDelayed: false}
            """;

    private TestCluster cluster;
    private String namespace;
    private RunningSerai serai;

    @BeforeAll
    void start(@TempDir Path routes) {
        cluster = TestCluster.shared();
        namespace = cluster.newNamespace();
        RouteDir.write(routes, "others", OTHERS);
        List<String> jobs = new ArrayList<>(List.of("others"));
        List<String> paths = new ArrayList<>(List.of("ordered", "stuck"));
        for (RoutePattern pattern : RoutePattern.values()) {
            jobs.addAll(pattern.write(
                    routes, "cluster:admit?kind=ServiceAccount&path=/" + pattern.slug(), BEFORE, INSIDE, AFTER));
            paths.add(pattern.slug());
        }
        serai = RunningSerai.start(
                cluster, "--routes=" + routes, "--jobs=" + String.join(",", jobs), "--operator-namespace=" + namespace);
        cluster.apply("""
                {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration,
                 metadata: {name: %1$s, labels: {serai.dev/inject-ca: %1$s}}, webhooks: [%2$s]}""".formatted(namespace, paths.stream().map(this::webhook).collect(Collectors.joining(", "))));
        AtomicInteger attempt = new AtomicInteger();
        eventually()
                .ignoreExceptions()
                .until(() -> !create("split", "probe-" + attempt.incrementAndGet(), "allow")
                        .isEmpty());
    }

    @AfterAll
    void stop() {
        cluster.delete("MutatingWebhookConfiguration", "", namespace);
        if (serai != null) {
            serai.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPatchAndADenialCount(RoutePattern pattern) {
        assertThat(create(pattern.slug(), pattern.slug(), "allow").keySet())
                .isEqualTo(
                        pattern.isAmong(RoutePattern.STOP, RoutePattern.ON_EXCEPTION)
                                ? Set.of("inside")
                                : Set.of("inside", "after"));
        assertThatThrownBy(() -> create(pattern.slug(), "refused", "deny"))
                .hasMessageContainingAll("denied the request", "Not here");
    }

    @Test
    void parallelBranchesCountInTheirOwnOrderNotAsTheyFinish() {
        assertThat(create("ordered", "ordered", "allow")).containsEntry("last", "of-1");
        assertThatThrownBy(() -> create("ordered", "refused", "deny")).hasMessageContaining("Not 200");
    }

    @Test
    void aStuckRouteShowsInMetricsAndLeavesTheOthersAlone() {
        List<CompletableFuture<Throwable>> hanging = IntStream.range(0, 30)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> catchThrowable(() -> create("stuck", "stuck-" + i, "allow")),
                        task -> new Thread(task).start()))
                .toList();
        eventually().until(() -> metric("serai_passes_running") == 16 && metric("serai_longest_pass_seconds") > 0);

        assertThat(create("split", "beside-stuck", "allow")).containsKey("inside");
        assertThat(hanging)
                .map(CompletableFuture::join)
                .allSatisfy(failure -> assertThat(failure).hasMessageContaining("stuck.serai.dev"));
        eventually().until(() -> metric("serai_passes_running") == 0);
        assertThat(serai.passes("stuck"))
                .isNotEmpty()
                .anySatisfy(pass -> assertThat(pass.error()).contains("step nap of route stuck", "caller"));
    }

    private double metric(String name) {
        return serai.admin("/observe/metrics")
                .body()
                .lines()
                .filter(line -> line.startsWith(name + "{route=\"stuck\"}"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.indexOf(' '))))
                .findFirst()
                .orElseThrow();
    }

    /** The annotations that the account is stored with. */
    private Map<String, String> create(String route, String name, String verdict) {
        return cluster.create(
                        "{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: %s, name: %s, labels: {route: %s, verdict: %s}}}"
                                .formatted(namespace, name, route, verdict))
                .get("metadata", "annotations")
                .textFields();
    }

    private String webhook(String route) {
        return """
                {name: %1$s.serai.dev, clientConfig: {url: "https://127.0.0.1:%2$d/%1$s"}, timeoutSeconds: 8,
                 rules: [{apiGroups: [""], apiVersions: [v1], resources: [serviceaccounts], operations: [CREATE]}],
                 objectSelector: {matchLabels: {route: %1$s}}, admissionReviewVersions: [v1], sideEffects: None}""".formatted(route, serai.webhookPort());
    }
}
