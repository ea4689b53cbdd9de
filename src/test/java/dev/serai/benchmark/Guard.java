package dev.serai.benchmark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.cluster.ClusterException;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.testing.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A route's write through the job guard, in turn with a webhook of the same Serai that admits everything. */
final class Guard {
    static final String P50 = "write through a webhook, p50, ms";
    static final String P99 = "write through a webhook, p99, ms";
    static final String REFUSAL = "refusing to delete the Gateway's login, s";
    static final String OPEN = "admit-all";

    private static final String POLICY = "SecurityPolicy.gateway.envoyproxy.io";
    private static final int WARM_UP = 1000;
    private static final int WRITES = 1000;
    private static final int ROUNDS = 3;
    private static final String LOGIN = """
            apiVersion: gateway.envoyproxy.io/v1alpha1
            kind: SecurityPolicy
            metadata: {namespace: edge, name: login}
            spec:
              targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: public}]
              basicAuth: {users: {name: staff}}
            """;

    private Guard() {}

    static void measure(Bench bench, int routes) throws Exception {
        TestCluster cluster = bench.site().cluster();
        bench.site().growTo(routes);
        // A class's controller cannot be edited.
        cluster.apply(Estate.gatewayClass("envoy", "gateway.envoyproxy.io/gatewayclass-controller"));
        cluster.patch("Gateway.gateway.networking.k8s.io", "edge", "public", "spec: {gatewayClassName: envoy}");
        cluster.apply(LOGIN);
        cluster.apply(Files.readString(Path.of("examples/invariants/login.yaml")));
        Path folder = Files.createDirectories(bench.file("guard"));
        Files.writeString(folder.resolve("open.yaml"), """
                - route: {id: open, from: {uri: "cluster:admit?kind=HTTPRoute.gateway.networking.k8s.io&path=/open&validating=true",
                                           steps: [{setHeader: {name: seen, constant: "true"}}]}}""");
        try (Program serai = bench.run(
                "--kubeconfig", bench.site().kubeconfig(), "--routes=" + folder, "--jobs=topology,guard,open")) {
            serai.awaitReady();
            serai.until(() -> cluster.condition("Invariant", "", "login", "Holds")
                    .get("status")
                    .text()
                    .equals("True"));
            register(bench);
            serai.until(() -> isRefused(cluster));
            writes(bench.site(), WARM_UP);
            for (int round = 0; round < ROUNDS; round++) {
                writes(bench.site(), WRITES).forEach((who, times) -> {
                    bench.figures().add(Estate.at(routes, P50), who, Figures.percentile(times, 50));
                    bench.figures().add(Estate.at(routes, P99), who, Figures.percentile(times, 99));
                });
                long began = System.nanoTime();
                assertThatThrownBy(() -> cluster.delete(POLICY, "edge", "login"))
                        .hasMessageContaining("breaks Invariant login");
                bench.figures().add(Estate.at(routes, REFUSAL), Figures.SERAI, (System.nanoTime() - began) / 1e9);
            }
        } finally {
            cluster.delete("ValidatingWebhookConfiguration", "", "guard");
        }
        cluster.delete("Invariant", "", "login");
        cluster.delete(POLICY, "edge", "login");
        cluster.patch("Gateway.gateway.networking.k8s.io", "edge", "public", "spec: {gatewayClassName: edge}");
        cluster.delete("GatewayClass", "", "envoy");
    }

    private static boolean isRefused(TestCluster cluster) {
        try {
            cluster.admin()
                    .send("DELETE", cluster.admin().path(Ref.of(TestCluster.yaml(LOGIN))) + "?dryRun=All", Json.ABSENT);
            return false;
        } catch (ClusterException e) {
            return e.getMessage().contains("breaks Invariant");
        }
    }

    /** Each write moves a rule to another path. Those of team-1 go to the one webhook, and those of team-0 to the other. */
    private static Map<String, List<Double>> writes(Site site, int each) {
        Map<String, List<Double>> times = Map.of(Figures.SERAI, new ArrayList<>(), OPEN, new ArrayList<>());
        for (int i = 0; i < 2 * each; i++) {
            int number = i % 2 * Estate.TEAM + i / 2 % Estate.TEAM;
            Json route =
                    TestCluster.yaml(Estate.route(number, "pages").replace("/api/", "/api/" + System.nanoTime() + "/"));
            long began = System.nanoTime();
            site.cluster().admin().merge(Ref.of(route), "", route);
            times.get(i % 2 == 0 ? Figures.SERAI : OPEN).add((System.nanoTime() - began) / 1e6);
        }
        return times;
    }

    private static void register(Bench bench) {
        String webhook = """
                {name: %1$s.serai.dev, clientConfig: {url: "https://127.0.0.1:%2$d/%1$s"}, admissionReviewVersions: [v1],
                 sideEffects: None, namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: %3$s, values: [team-1]}]},
                 rules: [{apiGroups: [gateway.networking.k8s.io, gateway.envoyproxy.io], apiVersions: ["*"], resources: ["*"],
                          operations: [UPDATE, DELETE]}]}""";
        bench.site().cluster().apply("""
                {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration,
                 metadata: {name: guard, labels: {serai.dev/inject-ca: serai-system}}, webhooks: [%s, %s]}""".formatted(
                        webhook.formatted("guard", bench.webhookPort(), "NotIn"),
                        webhook.formatted("open", bench.webhookPort(), "In")));
    }
}
