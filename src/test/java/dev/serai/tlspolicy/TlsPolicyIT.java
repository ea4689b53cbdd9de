package dev.serai.tlspolicy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.cli.RunningSerai;
import dev.serai.gatewayapi.GatewayApi;
import dev.serai.resource.Json;
import dev.serai.sandbox.Crds;
import dev.serai.testing.Audit;
import dev.serai.testing.TestCluster;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Policies are created in the order of their names, so that a tie in age changes nothing. */
class TlsPolicyIT {
    private static final String POLICY = "GatewayTLSPolicy";
    private static final String ON = "[{port: 443, config: {mTLS: true}}]";
    private static final String OFF = "[{port: 443, config: {mTLS: false}}]";

    private TestCluster cluster = TestCluster.shared();
    private final String home = cluster.newNamespace();

    @Test
    void verdictsAndHandOverFollowTheGatewayAndTheRivals() {
        policy(home, "p1", ON);
        policy(home, "p2", OFF);
        try (RunningSerai serai = start()) {
            awaitReason(home, "p1", "TargetNotFound");

            gateway("gw");
            awaitReason(home, "p1", "Accepted");
            awaitReason(home, "p2", "Accepted");

            acceptListener("gw");
            awaitReason(home, "p2", "Conflicted");
            awaitKey("gw", text(true, home + "/p1"));

            cluster.patch(POLICY, home, "p1", "spec: {targetRef: {name: elsewhere}}");
            awaitReason(home, "p2", "Accepted");
            awaitKey("gw", text(false, home + "/p2"));

            cluster.patch(POLICY, home, "p1", "{metadata: {finalizers: [a.b/c]}, spec: {targetRef: {name: gw}}}");
            awaitReason(home, "p2", "Conflicted");

            cluster.delete(POLICY, home, "p1");
            awaitReason(home, "p2", "Accepted");
            awaitKey("gw", text(false, home + "/p2"));

            cluster.delete("Gateway", home, "gw");
            awaitReason(home, "p2", "TargetNotFound");
            awaitKey("gw", "");
        }
    }

    @Test
    void aPolicyInAnotherNamespaceFollowsItsGrant() {
        String other = cluster.newNamespace();
        gateway("gw");
        acceptListener("gw");
        policy(other, "p1", ON);
        try (RunningSerai serai = start()) {
            awaitReason(other, "p1", "NoAccessToTarget");

            cluster.apply("""
                    apiVersion: gateway.networking.k8s.io/v1beta1
                    kind: ReferenceGrant
                    metadata: {namespace: %s, name: tls}
                    spec:
                      from: [{group: gateway.flomesh.io, kind: GatewayTLSPolicy, namespace: %s}]
                      to: [{group: gateway.networking.k8s.io, kind: Gateway}]
                    """.formatted(home, other));
            awaitReason(other, "p1", "Accepted");
            awaitKey("gw", text(true, other + "/p1"));

            cluster.delete("ReferenceGrant", home, "tls");
            awaitReason(other, "p1", "NoAccessToTarget");
            awaitKey("gw", "");
        }
    }

    @Test
    void aRestartWritesNothingButRemovesWhatWentMeanwhile() {
        gateway("gw");
        acceptListener("gw");
        policy(home, "p1", ON);
        try (RunningSerai serai = start()) {
            awaitKey("gw", text(true, home + "/p1"));
            cluster.patch("ConfigMap", home, "gateway-tls", "data: {stray: x, %s.gw: '{}'}".formatted(home));
            awaitKey("gw", text(true, home + "/p1"));
            assertThat(published().fields()).doesNotContainKey("stray");
            serai.awaitRest();
        }

        Audit audit = cluster.audit();
        try (RunningSerai serai = start()) {
            serai.awaitRest();
        }
        assertThat(audit.writes()).isEmpty();

        cluster.delete(POLICY, home, "p1");
        try (RunningSerai serai = start()) {
            awaitKey("gw", "");
        }
    }

    @Test
    void crdsAreFollowedAsTheyArriveAndAMalformedPolicyTurnsNothingOff() {
        try (TestCluster empty = TestCluster.fresh()) {
            cluster = empty;
            cluster.namespace(home);
            try (RunningSerai serai = start()) {
                cluster.apply(Crds.standIns().get(TlsPolicy.KIND));
                policy(home, "p1", ON);
                awaitReason(home, "p1", "TargetNotFound");

                cluster.installCrds("Gateway");
                gateway("gw");
                acceptListener("gw");
                awaitKey("gw", text(true, home + "/p1"));

                policy(home, "p1", "[{port: 70443, config: {mTLS: true}}]");
                policy(home, "p2", OFF);
                awaitReason(home, "p2", "Accepted");
                gateway("other");
                acceptListener("other");
                policy(home, "p3", ON, "other");
                awaitKey("other", text(true, home + "/p3"));
                assertThat(published().get(home + ".gw").text()).isEqualTo(text(true, home + "/p1"));

                cluster.delete(POLICY, home, "");
                await().until(() -> !published().exists());
                serai.awaitRest();
            }
            Audit audit = cluster.audit();
            try (RunningSerai serai = start()) {
                serai.awaitRest();
            }
            assertThat(audit.writes()).as("writes with no key to publish").isEmpty();
        }
    }

    @Test
    void anEditCostsNoPassForANamesakeInAnotherNamespace() {
        List<String> others = Stream.generate(cluster::newNamespace).limit(5).toList();
        for (String namespace : others) {
            cluster.apply("""
                    {apiVersion: gateway.flomesh.io/v1alpha1, kind: GatewayTLSPolicy, metadata: {namespace: %s, name: p1},
                     spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: gw}, ports: %s}}""".formatted(namespace, ON));
        }
        policy(home, "p1", ON);
        try (RunningSerai serai = start()) {
            serai.awaitRest();
            cluster.patch(POLICY, home, "p1", "{metadata: {labels: {a: b}}, spec: {ports: %s}}".formatted(OFF));
            await().until(() -> cluster.condition(POLICY, home, "p1", "Accepted")
                            .get("observedGeneration")
                            .integer(0)
                    == 2);
            serai.awaitRest();

            assertThat(serai.passes("tls-policy"))
                    .filteredOn(pass -> others.contains(pass.object().namespace()))
                    .isNotEmpty()
                    .noneMatch(pass -> pass.cause().contains(home + "/"));
        } finally {
            others.forEach(namespace -> cluster.delete(POLICY, namespace, ""));
        }
    }

    @Test
    void keysThatDoNotFitGoToAFurtherConfigMapAndComeBack() {
        // With stand-ins, since the real CRD's rules take the server a second for each Gateway of 64 listeners.
        try (TestCluster own = TestCluster.fresh()) {
            cluster = own;
            cluster.namespace(home);
            cluster.apply(Crds.standIns().get(TlsPolicy.KIND));
            cluster.apply(Crds.standIns().get(GatewayApi.GATEWAY));
            overflow();
        }
    }

    private void overflow() {
        gateway("gw");
        acceptListener("gw");
        policy(home, "p1", OFF);
        try (RunningSerai serai = start()) {
            awaitKey("gw", text(false, home + "/p1"));
            for (int i = 0; i < 40; i++) {
                wideGateway("a" + i);
                policy(home, i + "p".repeat(240), ON, "a" + i);
            }
            cluster.patch(POLICY, home, "p1", "spec: {ports: " + ON + "}");

            awaitKey("gw", text(true, home + "/p1"));
            await().until(() -> keysOfHome("gateway-tls") + keysOfHome("gateway-tls-1") == 41);
            assertThat(keysOfHome("gateway-tls-1")).isPositive();
            for (int i = 0; i < 20; i++) {
                cluster.delete("Gateway", home, "a" + i);
            }
            await().until(() -> !cluster.get("ConfigMap", home, "gateway-tls-1").exists());
            await().until(() -> keysOfHome("gateway-tls") == 21
                    && serai.findings().stream()
                            .noneMatch(finding -> finding.object().kind().name().equals("Route")));
        }
    }

    private long keysOfHome(String configMap) {
        return cluster.get("ConfigMap", home, configMap).get("data").fields().keySet().stream()
                .filter(key -> key.startsWith(home + "."))
                .count();
    }

    private void wideGateway(String name) {
        List<String> listeners =
                IntStream.range(0, 64).mapToObj(i -> i + "l".repeat(240)).toList();
        cluster.apply("""
                {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {namespace: %s, name: %s},
                 spec: {gatewayClassName: any, listeners: %s}}""".formatted(
                        home,
                        name,
                        listeners.stream()
                                .map(listener ->
                                        "{name: %s, hostname: h%s.example.com, port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: any}]}}"
                                                .formatted(listener, listener.replace("l", "")))
                                .toList()));
        cluster.patchStatus(
                "Gateway",
                home,
                name,
                "status: {listeners: %s}"
                        .formatted(listeners.stream()
                                .map(listener -> """
                        {name: %s, attachedRoutes: 0, conditions: [
                         {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}""".formatted(listener))
                                .toList()));
    }

    private RunningSerai start() {
        return RunningSerai.start(cluster, "--jobs", "tls-policy", "--operator-namespace", home);
    }

    private void policy(String namespace, String name, String ports) {
        policy(namespace, name, ports, "gw");
    }

    private void policy(String namespace, String name, String ports, String gateway) {
        String where = namespace.equals(home) ? "" : ", namespace: " + home;
        cluster.apply("""
                apiVersion: gateway.flomesh.io/v1alpha1
                kind: GatewayTLSPolicy
                metadata: {namespace: %s, name: %s}
                spec:
                  targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: %s%s}
                  ports: %s
                """.formatted(namespace, name, gateway, where, ports));
    }

    private void gateway(String name) {
        cluster.apply("""
                apiVersion: gateway.networking.k8s.io/v1
                kind: Gateway
                metadata: {namespace: %s, name: %s}
                spec:
                  gatewayClassName: any
                  listeners: [{name: https, port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: any}]}}]
                """.formatted(home, name));
    }

    private void acceptListener(String gateway) {
        cluster.patchStatus("Gateway", home, gateway, """
                status:
                  listeners:
                    - name: https
                      attachedRoutes: 0
                      conditions:
                        - {type: Accepted, status: "True", reason: Accepted, message: "",
                           lastTransitionTime: "2026-01-01T00:00:00Z"}
                """);
    }

    private void awaitReason(String namespace, String name, String reason) {
        await().until(
                        () -> cluster.condition(POLICY, namespace, name, "Accepted"),
                        found -> found.get("reason").text().equals(reason));
    }

    /** An empty text stands for no key. */
    private void awaitKey(String gateway, String text) {
        await().until(() -> published().get(home + "." + gateway).text(), text::equals);
    }

    private Json published() {
        return cluster.get("ConfigMap", home, "gateway-tls").get("data");
    }

    private static String text(boolean mtls, String policy) {
        return "{\"listeners\":{\"https\":{\"port\":443,\"mTLS\":%s,\"policy\":\"%s\"}}}".formatted(mtls, policy);
    }
}
