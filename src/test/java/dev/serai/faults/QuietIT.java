package dev.serai.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.cli.RunningSerai;
import dev.serai.testing.TestCluster;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Changes that the shipped routes have no use for. A test that counts passes needs a cluster to itself. */
class QuietIT {
    private static final List<String> ROUTES = List.of("topology", "tls-policy", "tls-hand-over");
    private static final String HOME = "serai-system";

    @Test
    void statusChurnWakesNobodyButAVerdictOnAListenerDoes() {
        try (TestCluster cluster = TestCluster.fresh().installCrds("Gateway", "GatewayTLSPolicy")) {
            cluster.apply("""
                    apiVersion: gateway.networking.k8s.io/v1
                    kind: Gateway
                    metadata: {namespace: default, name: edge}
                    spec:
                      gatewayClassName: any
                      listeners: [{name: https, port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: any}]}}]
                    ---
                    apiVersion: gateway.flomesh.io/v1alpha1
                    kind: GatewayTLSPolicy
                    metadata: {namespace: default, name: strict}
                    spec:
                      targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: edge}
                      ports: [{port: 443, config: {mTLS: true}}]
                    """);
            report(cluster, 0, "True");
            try (RunningSerai serai = RunningSerai.start(cluster, "--jobs", "topology,tls-policy")) {
                await().until(() -> mutualTls(cluster).contains("\"mTLS\":true"));
                serai.awaitRest();
                List<Integer> before = passes(serai);

                for (int round = 1; round <= 9; round++) {
                    report(cluster, round, "True");
                }
                // The console's conditions come from the cache, so this also tells that the last change has arrived.
                await().until(() -> serai.console("/api/object?locator=gateway.gateway.networking.k8s.io:default/edge")
                        .body()
                        .contains("round 9"));
                serai.awaitRest();
                assertThat(passes(serai)).isEqualTo(before);

                report(cluster, 9, "False");
                await().until(() -> !mutualTls(cluster).contains("\"mTLS\":true"));
                serai.awaitRest();
                for (int i = 0; i < ROUTES.size(); i++) {
                    assertThat(passes(serai).get(i)).as(ROUTES.get(i)).isGreaterThan(before.get(i));
                }
            }
        }
    }

    private static void report(TestCluster cluster, int round, String accepted) {
        cluster.patchStatus("Gateway", "default", "edge", """
                status:
                  addresses: [{type: IPAddress, value: 192.0.2.%1$d}]
                  conditions:
                    - {type: Programmed, status: "True", reason: Round%1$d, message: round %1$d,
                       lastTransitionTime: "2026-01-01T00:00:0%1$dZ"}
                  listeners:
                    - name: https
                      attachedRoutes: %1$d
                      supportedKinds: []
                      conditions:
                        - {type: Accepted, status: "%2$s", reason: Checked, message: round %1$d,
                           lastTransitionTime: "2026-01-01T00:00:0%1$dZ"}
                """.formatted(round, accepted));
    }

    private static String mutualTls(TestCluster cluster) {
        return cluster.get("ConfigMap", HOME, "gateway-tls")
                .get("data", "default.edge")
                .text();
    }

    private static List<Integer> passes(RunningSerai serai) {
        return ROUTES.stream().map(route -> serai.passes(route).size()).toList();
    }
}
