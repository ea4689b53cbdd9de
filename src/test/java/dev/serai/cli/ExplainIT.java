package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.testing.Audit;
import dev.serai.testing.Request;
import dev.serai.testing.TestCluster;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** {@code explain} and {@code topology} on a real API server. */
class ExplainIT {
    private final TestCluster cluster = TestCluster.shared();
    private final String namespace = cluster.newNamespace();

    @Test
    void showsWhatIsDeclaredBesideWhatControllersReportAndWritesNothing() {
        cluster.apply("""
                apiVersion: gateway.networking.k8s.io/v1
                kind: Gateway
                metadata: {namespace: %1$s, name: edge}
                spec: {gatewayClassName: none, listeners: [{name: http, port: 80, protocol: HTTP}]}
                ---
                apiVersion: gateway.networking.k8s.io/v1
                kind: HTTPRoute
                metadata: {namespace: %1$s, name: cart}
                spec: {parentRefs: [{name: edge}]}
                ---
                apiVersion: kuadrant.io/v1
                kind: RateLimitPolicy
                metadata: {namespace: %1$s, name: slow}
                spec:
                  targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: edge}
                  limits: {all: {rates: [{limit: 5, window: 1s}]}}
                """.formatted(namespace));
        cluster.patchStatus("RateLimitPolicy", namespace, "slow", """
                status:
                  conditions:
                    - {type: Enforced, status: "False", reason: Unknown, message: waiting, lastTransitionTime: "2026-01-01T00:00:00Z"}
                """);
        String kubeconfig = cluster.kubeconfig().toString();
        Audit audit = cluster.audit();

        Invocation explained = Invocation.of("explain", "httproute/cart", "-n", namespace, "--kubeconfig", kubeconfig);
        Invocation drawn = Invocation.of("topology", "-n", namespace, "--kubeconfig", kubeconfig);

        assertThat(explained.err() + drawn.err()).isEmpty();
        assertThat(explained.out())
                .contains(
                        "+ limits.all from " + namespace + "/slow",
                        "Enforced=False (Unknown): waiting",
                        "slow should apply, but its status says Enforced=False");
        assertThat(drawn.out()).startsWith("digraph  {").contains("Listener -> HTTPRoute", "Policy -> Target");
        assertThat(audit.requests()).isNotEmpty().noneMatch(Request::isWrite);
    }

    @Test
    void saysWhatItMayNotReadInsteadOfAnswering() {
        Path nobody = cluster.kubeconfig(cluster.serviceAccountToken(namespace, "nobody"));

        Invocation printed = Invocation.of("explain", "httproute/cart", "--kubeconfig", nobody.toString());

        assertThat(printed.status()).isEqualTo(2);
        assertThat(printed.out()).isEmpty();
        assertThat(printed.err()).hasLineCount(1).contains("Cannot read", "AuthPolicy.kuadrant.io", "forbidden");
    }
}
