package dev.serai.cli;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code request}, {@code exposure}, {@code check --live} and the console's answers, on a real API server. */
class RequestIT {
    private static final String ROUTE = """
            apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {namespace: %1$s, name: %2$s}
            spec:
              parentRefs: [{kind: ListenerSet, name: team}]
              rules: [{matches: [{path: {value: %3$s}}], backendRefs: [{name: app, port: 80}]}]
            """;

    private final TestCluster cluster = TestCluster.shared();
    private final String namespace = cluster.newNamespace();
    private final String url = "http://" + namespace + ".example/admin/users";
    private final String gateway = namespace + "/edge";

    @BeforeEach
    void guardARouteOnAListenerSet() {
        cluster.apply("""
                apiVersion: gateway.networking.k8s.io/v1
                kind: Gateway
                metadata: {namespace: %1$s, name: edge}
                spec:
                  gatewayClassName: none
                  allowedListeners: {namespaces: {from: Same}}
                  listeners: [{name: http, port: 80, protocol: HTTP}]
                ---
                apiVersion: gateway.networking.k8s.io/v1
                kind: ListenerSet
                metadata: {namespace: %1$s, name: team}
                spec:
                  parentRef: {name: edge}
                  listeners: [{name: http, port: 80, protocol: HTTP, hostname: %1$s.example}]
                ---
                apiVersion: v1
                kind: Service
                metadata: {namespace: %1$s, name: app}
                spec: {ports: [{port: 80}]}
                ---
                apiVersion: gateway.envoyproxy.io/v1alpha1
                kind: SecurityPolicy
                metadata: {namespace: %1$s, name: login}
                spec:
                  targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: admin}]
                  jwt: {providers: [{name: id, remoteJWKS: {uri: "https://id.example/keys"}}]}
                """.formatted(namespace));
        cluster.apply(ROUTE.formatted(namespace, "admin", "/admin"));
    }

    @Test
    void theConsoleAnswersAsTheCommandDoesAndFollowsEdits() {
        try (RunningSerai serai = RunningSerai.start(cluster, "--jobs=topology")) {
            String question = "/api/request?method=PUT&header=a:1&header=b:2&gateway=" + gateway + "&url=" + url;
            Json printed = Invocation.of(
                            "request", "PUT", url, "--gateway", gateway, "-ojson", "--kubeconfig", cluster.kubeconfig())
                    .json();
            Json answer = printed.get("answers").items().get(0);
            assertThat(answer.get("listener").text())
                    .isEqualTo("listenerset.gateway.networking.k8s.io:" + namespace + "/team#http");
            assertThat(answer.get("protection", "authentication", "state").text())
                    .isEqualTo("on");
            eventually()
                    .untilAsserted(() -> assertThat(
                                    JsonText.parse(serai.console(question).body())
                                            .get("answers"))
                            .isEqualTo(printed.get("answers")));

            cluster.apply(ROUTE.formatted(namespace, "copy", "/admin"));

            eventually()
                    .untilAsserted(
                            () -> assertThat(serai.console(question).body()).contains("/copy#rule-1"));
            assertThat(serai.admin("/observe/metrics").body())
                    .containsPattern("serai_findings\\{reason=\"RuleShadowed\",severity=\"warning\"} [1-9]");
            assertThat(serai.console("/api/request?url=admin").statusCode()).isEqualTo(400);
        }
    }

    @Test
    void aNewRouteOverTheClusterIsSeenToOpenARequest(@TempDir Path folder) throws IOException {
        Path file =
                Files.writeString(folder.resolve("users.yaml"), ROUTE.formatted(namespace, "users", "/admin/users"));

        Checked checked =
                Checked.run("--live", "--jobs=topology", "--kubeconfig", cluster.kubeconfig(), "-f", file, "-ojson");

        assertThat(checked.findings()).containsExactly("error AuthPolicyLost " + namespace + "/users");
        assertThat(checked.out()).contains("serai request GET " + url);
        assertThat(Invocation.of("exposure", "-n", namespace, "--kubeconfig", cluster.kubeconfig())
                        .out()
                        .lines())
                .hasSize(2)
                .anyMatch(line -> line.matches(".*/admin#rule-1 .* prefix /admin .*/app:80 +on .*"));
    }
}
