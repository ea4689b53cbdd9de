package dev.serai.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.testing.Audit;
import dev.serai.testing.Request;
import dev.serai.testing.TestCluster;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The shipped route on a real API server. The graph is of the whole cluster, so these tests have one to themselves. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TopologyIT {
    private static final String ISSUER =
            "{apiVersion: cert-manager.io/v1, kind: Issuer, metadata: {namespace: %s, name: ca}, spec: {selfSigned: {}}}";

    private TestCluster cluster;
    private String namespace;

    @BeforeAll
    void startCluster() {
        cluster = TestCluster.fresh().installCrds("GatewayClass", "Gateway", "HTTPRoute", "Issuer", "ClusterIssuer");
    }

    @AfterAll
    void stopCluster() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @BeforeEach
    void newNamespace() {
        namespace = cluster.newNamespace();
    }

    private RunningSerai serai() {
        return RunningSerai.start(cluster, "--jobs", "topology", "--operator-namespace", namespace);
    }

    private Json configMap() {
        return cluster.get("ConfigMap", namespace, "topology");
    }

    private String text() {
        return configMap().get("data", "topology").text();
    }

    private void awaitText(Predicate<String> wanted) {
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(text()).matches(wanted));
    }

    private void awaitLabel(String kind, String name) {
        awaitText(text -> text.contains(kind + "\\n" + namespace + "/" + name));
    }

    private void route(String name, int rules) {
        cluster.apply("""
                apiVersion: gateway.networking.k8s.io/v1
                kind: HTTPRoute
                metadata: {namespace: %s, name: %s}
                spec: {parentRefs: [{name: edge}], rules: %s}
                """.formatted(namespace, name, Collections.nCopies(rules, "{}")));
    }

    @Test
    void adoptsFollowsAndRestoresTheConfigMap() {
        cluster.apply("""
                apiVersion: v1
                kind: ConfigMap
                metadata: {namespace: %1$s, name: topology, annotations: {note: theirs}}
                data: {topology: old, other: theirs}
                ---
                apiVersion: gateway.networking.k8s.io/v1
                kind: Gateway
                metadata: {namespace: %1$s, name: edge}
                spec: {gatewayClassName: c, listeners: [{name: http, port: 80, protocol: HTTP}]}
                """.formatted(namespace));
        try (RunningSerai serai = serai()) {
            route("cart", 1);
            awaitLabel("HTTPRoute", "cart");
            String published = text();
            assertThat(published).contains("Listener -> HTTPRoute");
            assertThat(Metadata.of(configMap()).labels()).containsEntry("kuadrant.io/topology", "true");

            cluster.patch("ConfigMap", namespace, "topology", "data: {topology: edited}");
            awaitText(published::equals);
            assertThat(configMap().get("data", "other").text()).isEqualTo("theirs");
            assertThat(Metadata.of(configMap()).annotation("note")).isEqualTo("theirs");

            cluster.delete("ConfigMap", namespace, "topology");
            awaitText(published::equals);
        }
    }

    @Test
    void writesOnceAndThenNeitherForAChangeOutsideTheGraphNorAfterARestart() {
        route("cart", 1);
        Audit audit = cluster.audit();
        try (RunningSerai serai = serai()) {
            awaitLabel("HTTPRoute", "cart");
            serai.awaitRest();
            int passes = serai.passes("topology").size();
            cluster.patch("HTTPRoute", namespace, "cart", "metadata: {annotations: {note: changed}}");
            await().until(() -> serai.passes("topology").size() > passes);
            serai.awaitRest();
        }
        try (RunningSerai serai = serai()) {
            serai.awaitRest();
        }

        assertThat(audit.writes("configmaps")).map(Request::verb).containsExactly("create");
        assertThat(audit.requests())
                .filteredOn(request -> request.resource().equals("configmaps")
                        && request.verb().equals("watch"))
                .isNotEmpty()
                .allSatisfy(watch -> assertThat(watch.uri()).contains("/namespaces/" + namespace + "/", "Selector="));
    }

    @Test
    void underChurnWritesAtMostOnceASecondAndLeavesNothingOut() {
        Audit audit = cluster.audit();
        try (RunningSerai serai = serai()) {
            awaitLabel("ConfigMap", "topology");
            IntStream.range(0, 30).forEach(i -> route("route-" + i, 1));
            awaitLabel("HTTPRoute", "route-29");
        }

        List<Request> writes = audit.writes("configmaps");
        assertThat(writes).hasSizeGreaterThan(1);
        for (int i = 1; i < writes.size(); i++) {
            assertThat(writes.get(i).received())
                    .isAfterOrEqualTo(writes.get(i - 1).received().plusSeconds(1));
        }
    }

    @Test
    void aHeavyGraphWaitsForAsLongAsTheWriteRateNeeds() {
        IntStream.range(0, 90).forEach(i -> route("h".repeat(240) + i, 16));
        Audit audit = cluster.audit();
        try (RunningSerai serai = serai()) {
            awaitLabel("ConfigMap", "topology");
            Duration needed = Duration.ofSeconds(text().length()).dividedBy(200 * 1024);
            assertThat(needed).as("well above the interval").isGreaterThan(Duration.ofSeconds(2));

            route("late", 1);
            awaitLabel("HTTPRoute", "late");
            await().until(() -> audit.writes("configmaps").size() == 2);

            List<Request> writes = audit.writes("configmaps");
            assertThat(writes.get(1).received())
                    .isAfterOrEqualTo(writes.get(0).received().plus(needed));
        } finally {
            cluster.delete("HTTPRoute", namespace, "");
        }
    }

    @Test
    void followsALabelledKindAsItsCrdComesAndGoes() {
        route("cart", 1);
        try (RunningSerai serai = serai()) {
            awaitLabel("HTTPRoute", "cart");
            cluster.apply("""
                    apiVersion: apiextensions.k8s.io/v1
                    kind: CustomResourceDefinition
                    metadata: {name: retrypolicies.example.com, labels: {gateway.networking.k8s.io/policy: Direct}}
                    spec:
                      group: example.com
                      scope: Namespaced
                      names: {kind: RetryPolicy, plural: retrypolicies}
                      versions:
                        - name: v1
                          served: true
                          storage: true
                          schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                    ---
                    apiVersion: example.com/v1
                    kind: RetryPolicy
                    metadata: {namespace: %s, name: thrice}
                    spec: {targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: cart}}
                    """.formatted(namespace));
            awaitLabel("RetryPolicy", "thrice");
            assertThat(text()).contains("Policy -> Target");

            cluster.removeCrd("RetryPolicy.example.com");
            awaitText(text -> !text.contains("RetryPolicy"));
        }
    }

    @Test
    void aForbiddenKindIsLeftOutOnlyIfItWasNeverPublished() {
        cluster.apply(ISSUER.formatted(namespace));
        Path limited = cluster.kubeconfig(cluster.serviceAccountToken(namespace, "serai"));
        allow("issuers");
        try (RunningSerai serai = RunningSerai.start(
                cluster, "--kubeconfig", limited.toString(), "--jobs", "topology", "--operator-namespace", namespace)) {
            awaitLabel("Issuer", "ca");
        }
        String published = text();

        allow("clusterissuers");
        await().until(() -> !mayListIssuers());
        route("cart", 1);
        try (RunningSerai serai = RunningSerai.start(
                cluster, "--kubeconfig", limited.toString(), "--jobs", "topology", "--operator-namespace", namespace)) {
            await().untilAsserted(() -> assertThat(serai.findings())
                    .anyMatch(finding -> finding.message().contains("Cannot read Issuer")));
            assertThat(text()).isEqualTo(published);

            allow("issuers");
            awaitLabel("HTTPRoute", "cart");
            assertThat(text()).contains("Issuer\\n" + namespace + "/ca");
        }
    }

    private boolean mayListIssuers() {
        return cluster.create("""
                apiVersion: authorization.k8s.io/v1
                kind: SubjectAccessReview
                spec:
                  user: system:serviceaccount:%s:serai
                  resourceAttributes: {group: cert-manager.io, resource: issuers, verb: list}
                """.formatted(namespace)).get("status", "allowed").bool();
    }

    // Everything that the route needs, but of cert-manager only this.
    private void allow(String certManagerResource) {
        cluster.apply("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: %1$s}
                rules:
                  - {apiGroups: ["", gateway.networking.k8s.io, apiextensions.k8s.io], resources: ["*"], verbs: ["*"]}
                  - {apiGroups: [cert-manager.io], resources: [%2$s], verbs: [get, list, watch]}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: %1$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %1$s}
                subjects: [{kind: ServiceAccount, namespace: %1$s, name: serai}]
                """.formatted(namespace, certManagerResource));
    }

    @Test
    void aLargeGraphGetsPartsAndLosesThemAgain() throws Exception {
        for (int i = 0; i < 160; i++) {
            route("r".repeat(240) + i, 16);
        }
        Audit audit = cluster.audit();
        try (RunningSerai serai = serai()) {
            awaitLabel("HTTPRoute", "(160 folded)");
            String part = cluster.get("ConfigMap", namespace, "topology-1")
                    .get("binaryData", "topology.dot.gz")
                    .text();
            byte[] full = new GZIPInputStream(
                            new ByteArrayInputStream(Base64.getDecoder().decode(part)))
                    .readAllBytes();
            assertThat(full.length).isGreaterThan(900 * 1024);
            assertThat(Metadata.of(configMap()).annotation("serai.dev/topology-parts"))
                    .isEqualTo("1");
            assertThat(Metadata.of(configMap()).annotation("serai.dev/topology-sha256"))
                    .isEqualTo(HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(full)));
            await().untilAsserted(() -> assertThat(audit.writes("configmaps"))
                    .map(Request::name)
                    .containsExactly("topology-1", "topology"));

            cluster.delete("HTTPRoute", namespace, "");
            await().atMost(Duration.ofSeconds(60))
                    .until(() ->
                            !cluster.get("ConfigMap", namespace, "topology-1").exists());
            assertThat(text()).doesNotContain("folded");
            assertThat(configMap().get("metadata", "annotations").fields())
                    .doesNotContainKeys("serai.dev/topology-parts", "serai.dev/topology-sha256");
        }
    }
}
