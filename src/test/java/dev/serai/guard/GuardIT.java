package dev.serai.guard;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.camel.Clusters;
import dev.serai.cli.Checked;
import dev.serai.cli.RunningSerai;
import dev.serai.cluster.Cache;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.sandbox.Crds;
import dev.serai.testing.RouteDir;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The job guard behind a real API server, with the platform of examples/envoy-gateway. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.MethodName.class)
@Execution(ExecutionMode.SAME_THREAD)
class GuardIT {
    private static final String POLICY = "SecurityPolicy.gateway.envoyproxy.io";
    private static final String ASKING = """
            - route:
                id: asking
                from:
                  uri: cluster:watch?kind=GatewayClass.gateway.networking.k8s.io
                  steps:
                    - to: {uri: "cluster:exposure?namespace=asked", variableReceive: rows}
                    - setBody: {jq: '{method: "POST", url: "https://asked.example.com/"}'}
                    - to: cluster:request
                    - setBody: {jq: '"\\(.answers[0].outcome) \\($rows | length)"'}
                    - to: cluster:condition?type=Asked&status=True&reason=Asked&message=${body}
                    - to: cluster:status
            """;

    private TestCluster cluster;
    private RunningSerai serai;
    private Path folder;

    @BeforeAll
    void start(@TempDir Path temporary) throws IOException {
        folder = temporary;
        cluster = TestCluster.fresh()
                .installCrds(
                        "GatewayClass",
                        "Gateway.gateway.networking.k8s.io",
                        "HTTPRoute",
                        POLICY,
                        "BackendTLSPolicy",
                        "BackendTrafficPolicy.gateway.envoyproxy.io");
        cluster.apply(Crds.invariants());
        List.of("edge", "app").forEach(cluster::namespace);
        cluster.apply(Files.readString(Path.of("examples/envoy-gateway/platform.yaml")));
        cluster.apply(Files.readString(Path.of("examples/invariants/login.yaml")));
        Path routes = Files.createDirectory(folder.resolve("routes"));
        RouteDir.write(routes, "asking", ASKING);
        serai = RunningSerai.start(cluster, "--routes=" + routes, "--jobs=guard,asking");
        cluster.apply("""
                {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration,
                 metadata: {name: guard, labels: {serai.dev/inject-ca: serai-system}},
                 webhooks: [{name: guard.serai.dev, clientConfig: {url: "https://127.0.0.1:%d/guard"}, timeoutSeconds: 30,
                   rules: [{apiGroups: [gateway.networking.k8s.io, gateway.envoyproxy.io, serai.dev], apiVersions: ["*"],
                            resources: ["*"], operations: [CREATE, UPDATE, DELETE]}],
                   admissionReviewVersions: [v1], sideEffects: None}]}""".formatted(serai.webhookPort()));
        Json cors = TestCluster.yaml(policy("app", "admin", false));
        eventually()
                .until(() -> refusal(() -> cluster.admin().create(cors, "?dryRun=All"))
                        .contains("breaks Invariant"));
    }

    @AfterAll
    void stop() {
        serai.close();
        cluster.close();
    }

    @Test
    void aMistakeIsRefusedWithItsWitnessAndRemedy() {
        assertThatThrownBy(() -> cluster.apply(Files.readString(Path.of("examples/envoy-gateway/cors.yaml"))))
                .hasMessageContainingAll(
                        "GET https://app.example.com/admin breaks Invariant login",
                        "have SecurityPolicy app/cors merge");
        assertThatThrownBy(() -> cluster.delete(POLICY, "edge", "login")).hasMessageContaining("Other rules break too");
        assertThatThrownBy(() -> cluster.patch("Invariant", "", "login", "spec: {except: [{path: [/a]}]}"))
                .hasMessageContaining("spec.except[0]");
    }

    @Test
    void aRouteAsksAgainWhenItsAnswerChanges() {
        Supplier<String> told = () -> cluster.condition("GatewayClass", "", "envoy", "Asked")
                .get("message")
                .text();
        eventually().until(() -> told.get().equals("not-found 0"));
        cluster.apply(route(cluster.namespace("asked"), "r", "asked", "/"));
        eventually().until(() -> told.get().equals("error 1"));
        cluster.delete("HTTPRoute", "asked", "r");
    }

    @Test
    void aPolicyCountsBeforeTheCachesHaveHeardOfItAndAClosingNamespaceEmpties() {
        String namespace = cluster.namespace("leaving");
        cluster.apply(policy(namespace, "r", false));
        Cache policies = serai.component().clusters().followed().stream()
                .map(Clusters.Followed::cache)
                .filter(cache -> cache.scope().kind().equals(Kind.parse(POLICY)))
                .findFirst()
                .orElseThrow();
        Runnable route = () -> cluster.apply(route(namespace, "r", "leaving", "/"));
        eventually().until(() -> policies.size() == 2);
        assertThat(refusal(route)).contains("breaks Invariant");
        serai.awaitRest();

        // Its feed needs this lock, so the cache stays behind.
        synchronized (policies) {
            cluster.apply(policy(namespace, "r", true));
            assertThat(refusal(route)).isEmpty();
        }

        Runnable opening = () -> cluster.apply(policy(namespace, "r", false));
        eventually()
                .until(() -> serai.component().clusters().followed().stream()
                        .flatMap(each -> each.cache().lastSeen().stream())
                        .anyMatch(each -> each.ref().toString().equals("HTTPRoute leaving/r")));
        assertThat(refusal(opening)).contains("breaks Invariant");
        cluster.delete("Namespace", "", namespace);
        assertThat(refusal(opening)).isEmpty();
        cluster.delete("HTTPRoute", namespace, "r");
    }

    @Test
    void randomWritesGetOneVerdictFromAdmissionTheStatusAndCheck() throws IOException {
        Random random = new Random(Long.getLong("seed", 1));
        cluster.apply(policy("app", "r0", false));
        cluster.apply(policy("app", "r1", false));
        Set<String> broken = settled();
        int refused = 0;
        int admittedBesideABreach = 0;
        for (int i = 0; i < Integer.getInteger("writes", 12); i++) {
            int number = random.nextInt(2);
            String name = "r" + number;
            boolean isRoute = random.nextInt(3) > 0;
            String kind = isRoute ? "HTTPRoute" : POLICY;
            // No two routes have the same path, so no verdict depends on the second in which one was made.
            String path = List.of("/" + name, "/healthz/" + name, number == 0 ? "/r1/deep" : "/r0/deep")
                    .get(random.nextInt(3));
            String object = isRoute
                    ? route("app", name, random.nextBoolean() ? "app" : "other", path)
                    : policy("app", name, random.nextBoolean());
            boolean deletes =
                    random.nextInt(4) == 0 && cluster.get(kind, "app", name).exists();
            Runnable write = deletes ? () -> cluster.delete(kind, "app", name) : () -> cluster.apply(object);
            String what = "write " + i + (deletes ? " deletes " : " applies ") + object;

            Set<String> foreseen = breaches(Checked.run(
                    "--live",
                    "--kubeconfig",
                    cluster.kubeconfig(),
                    "--jobs=topology",
                    "-ojson",
                    "-n=app",
                    deletes
                            ? "--delete=" + kind + "/" + name
                            : "-f=" + Files.writeString(folder.resolve("write.yaml"), object)));
            String refusal = refusal(write);

            assertThat(refusal.isEmpty()).as("%s: %s", what, refusal).isEqualTo(foreseen.isEmpty());
            if (!refusal.isEmpty()) {
                refused++;
                assertThat(foreseen).as(what).anyMatch(refusal::contains);
                cluster.patch("Invariant", "", "login", "spec: {action: warn}");
                write.run();
                cluster.patch("Invariant", "", "login", "spec: {action: deny}");
            } else if (!broken.isEmpty()) {
                admittedBesideABreach++;
            }
            Set<String> now = settled();
            broken.addAll(foreseen);
            assertThat(now).as(what).containsAll(foreseen).isSubsetOf(broken);
            broken = now;
        }
        assertThat(refused).isPositive();
        assertThat(admittedBesideABreach).isPositive();
        assertThat(cluster.list("Event.events.k8s.io", "default").toString()).contains("InvariantBroken");
        assertThat(serai.admin("/observe/metrics").body())
                .contains("serai_invariant_violations{invariant=\"login\"} " + broken.size());
    }

    /** The routes that break it, once its status names those that a check of the cluster's objects as files does. */
    private Set<String> settled() throws IOException {
        String objects = Stream.of(
                        "GatewayClass", "Gateway.gateway.networking.k8s.io", "HTTPRoute", POLICY, "Invariant")
                .flatMap(kind -> cluster.list(kind, "").stream())
                .map(Json::toString)
                .collect(Collectors.joining("\n---\n", "---\n", "\n"));
        Set<String> expected =
                breaches(Checked.run("-ojson", "-f", Files.writeString(folder.resolve("all.yaml"), objects)));
        eventually().untilAsserted(() -> {
            Json invariant = cluster.get("Invariant", "", "login");
            Json holds = cluster.condition("Invariant", "", "login", "Holds");
            assertThat(holds.get("observedGeneration").integer(0))
                    .isEqualTo(Metadata.of(invariant).generation());
            assertThat(holds.get("status").text()).isEqualTo(expected.isEmpty() ? "True" : "False");
            assertThat(invariant.get("status", "witnesses").items())
                    .map(witness -> witness.get("object").text().replace("HTTPRoute ", ""))
                    .containsExactlyInAnyOrderElementsOf(expected);
        });
        return expected;
    }

    private static Set<String> breaches(Checked checked) {
        return checked.json().get("findings").items().stream()
                .filter(finding -> finding.get("reason").text().equals("InvariantBroken"))
                .map(finding -> finding.get("object").text().replaceFirst(".*:", ""))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Empty if the write is admitted. */
    private static String refusal(Runnable write) {
        try {
            write.run();
            return "";
        } catch (ClusterException e) {
            return e.getMessage();
        }
    }

    private static String route(String namespace, String name, String host, String path) {
        return """
                apiVersion: gateway.networking.k8s.io/v1
                kind: HTTPRoute
                metadata: {namespace: %s, name: %s}
                spec:
                  parentRefs: [{namespace: edge, name: public}]
                  hostnames: [%s.example.com]
                  rules: [{matches: [{path: {type: PathPrefix, value: %s}}], backendRefs: [{name: web, port: 8080}]}]
                """.formatted(namespace, name, host, path);
    }

    /** One with only CORS takes the Gateway's login from its route. */
    private static String policy(String namespace, String route, boolean login) {
        return """
                apiVersion: gateway.envoyproxy.io/v1alpha1
                kind: SecurityPolicy
                metadata: {namespace: %s, name: %s}
                spec:
                  targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: %<s}]
                  %s
                """.formatted(
                namespace,
                route,
                login ? "basicAuth: {users: {name: staff}}" : "cors: {allowOrigins: ['https://a.example.com']}");
    }
}
