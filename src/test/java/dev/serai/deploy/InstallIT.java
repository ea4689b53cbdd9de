package dev.serai.deploy;

import static dev.serai.deploy.Pod.NAMESPACE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.testing.Audit;
import dev.serai.testing.Request;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The life of one cluster, from install to uninstall, with the image as its pods and only the shipped account's token. */
@EnabledOnOs(OS.LINUX)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class InstallIT {
    private static final String ACCOUNT = "system:serviceaccount:serai-system:serai";
    private static final String ROLE = "ClusterRole.rbac.authorization.k8s.io";
    private static final String CONSTRAINT = "must-have-owner";

    @TempDir
    static Path folder;

    private static TestCluster cluster;
    private static Pod running;

    @BeforeAll
    static void startCluster() {
        cluster = TestCluster.fresh().installCrds();
        cluster.apply(CamelK.crd());
    }

    @AfterAll
    static void stopCluster() {
        if (running != null) {
            running.close();
        }
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    @Order(1)
    void bothInstallsApplyStrictlyInARestrictedNamespace() {
        new Overlay(Path.of("k8s/camel-k")).applyTo(cluster);
        new Overlay(Path.of("k8s/deployment")).applyTo(cluster);

        assertThatThrownBy(() -> cluster.kubectl("run", "-n", NAMESPACE, "careless", "--image=serai"))
                .hasMessageContaining("violates PodSecurity \"restricted");
    }

    @Test
    @Order(2)
    void underCamelKItTakesPropertiesSourcesAndAUserCluster() throws IOException {
        TestCluster user = TestCluster.sharedUser();
        user.apply(serai("routes", "rbac", "--only=user"));
        Path kubeconfig = user.kubeconfig(user.serviceAccountToken(NAMESPACE, "serai"));
        cluster.kubectl(
                "create",
                "secret",
                "generic",
                "-n",
                NAMESPACE,
                "serai-user-cluster",
                "--from-file=kubeconfig=" + kubeconfig);
        Overlay.of(folder, "camel-k", """
                components: [K8S/components/user-cluster, K8S/components/without-topology]
                patches:
                  - target: {kind: Integration}
                    patch: |
                      - op: add
                        path: /spec/traits/camel/properties
                        value: [controller-name=example.com/mine, greeting=Hello]
                      - op: add
                        path: /spec/sources
                        value:
                          - name: hello.yaml
                            content: |
                              - from:
                                  uri: "{{scheme:cluster}}:watch"
                                  parameters: {kind: GatewayClass.gateway.networking.k8s.io}
                                  steps: [{log: "{{greeting}}, ${body[metadata][name]}"}]
                """).applyTo(cluster);
        cluster.apply("""
                {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: mine},
                 spec: {controllerName: example.com/mine}}""");
        Audit home = cluster.audit();
        Audit away = user.audit();

        try (Pod pod = new Pod(cluster, CamelK.podTemplate(cluster), folder).awaitProbes()) {
            eventually(() -> assertThat(accepted("GatewayClass", "", "mine")).isEqualTo("True"));
            eventually(() -> assertThat(pod.log()).contains("Hello, mine"));
            cluster.apply(shop("constraint"));
            eventually(() -> assertThat(target(user).exists()).isTrue());
            assertThat(target(cluster).exists()).isFalse();
            cluster.delete("Constraint", NAMESPACE, CONSTRAINT);
            eventually(() -> assertThat(cluster.list("Constraint", NAMESPACE)).isEmpty());

            assertThat(target(user).exists()).isFalse();
            assertThat(cluster.get("ConfigMap", NAMESPACE, "topology").exists()).isFalse();
            assertThat(pod.portBehindService()).isPositive();
            assertThat(pod.log())
                    .contains("Jobs: gateway-class, tls-policy, constraint-sync, mesh-webhook, hello")
                    .doesNotContain(" WARN ", " ERROR ");
        }
        assertNeverRefused(home);
        assertNeverRefused(away);
    }

    @Test
    @Order(3)
    void aPodWithABadRouteExitsBeforeItWrites() throws IOException {
        Overlay.of(folder, "deployment", """
                patches:
                  - target: {kind: ConfigMap, name: serai-routes}
                    patch: |
                      - {op: add, path: /data/bad.yaml, value: "- from: {uri: 'cluster:wotch', steps: [log: x]}"}
                """).applyTo(cluster);
        Audit audit = cluster.audit();

        try (Pod pod = new Pod(cluster, deployed(), folder)) {
            assertThat(pod.awaitExit()).isEqualTo(2);
            assertThat(pod.log()).contains("bad.yaml:1", "wotch");
        }
        assertThat(audit.writes()).isEmpty();
    }

    @Test
    @Order(4)
    void allFiveJobsRunOnTheShippedAccountWithoutA403() throws IOException {
        new Overlay(Path.of("k8s/deployment")).applyTo(cluster);
        Audit audit = cluster.audit();
        running = new Pod(cluster, deployed(), folder);
        running.receiveWebhookCalls();
        running.awaitProbes();

        for (String file : List.of("00-namespaces", "gateway", "routes", "policies", "tls", "constraint")) {
            cluster.apply(shop(file));
        }
        // It is refused until the API server has taken up the caBundle.
        Awaitility.await()
                .atMost(Pod.PATIENCE)
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(cluster.apply(shop("mesh"))
                                .get("spec", "version")
                                .text())
                        .isEqualTo("v2.5"));
        eventually(() -> {
            assertThat(accepted("GatewayClass", "", "contour")).isEqualTo("True");
            assertThat(accepted("GatewayTLSPolicy", "edge", "partner-mtls")).isEqualTo("True");
            assertThat(data("gateway-tls")).contains("edge.public");
            assertThat(data("topology")).contains("edge/public", "slow-checkout");
            assertThat(target(cluster).exists()).isTrue();
        });
        cluster.patch("Constraint", NAMESPACE, CONSTRAINT, "spec: {constraintType: K8sMistyped}");
        eventually(() -> assertThat(audit.writes("events")).isNotEmpty());
        cluster.apply(shop("constraint"));

        assertThat(cluster.get("Lease", NAMESPACE, "serai")
                        .get("spec", "holderIdentity")
                        .text())
                .startsWith(running.name());
        assertThat(running.written()).isEmpty();
        assertNeverRefused(audit);
    }

    @Test
    @Order(5)
    void aForbiddenKindIsToldOnceWithItsRuleAndThatRuleIsEnough() throws IOException {
        Audit audit = cluster.audit();
        cluster.apply("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: retrypolicies.example.com, labels: {gateway.networking.k8s.io/policy: direct}}
                spec:
                  group: example.com
                  scope: Namespaced
                  names: {kind: RetryPolicy, plural: retrypolicies}
                  versions:
                    - {name: v1, served: true, storage: true,
                       schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                ---
                {apiVersion: example.com/v1, kind: RetryPolicy, metadata: {namespace: edge, name: patient},
                 spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: public}}}
                """);
        eventually(() -> assertThat(audit.requests())
                .filteredOn(each -> each.code() == 403)
                .hasSizeGreaterThan(3));
        cluster.delete("GatewayClass", "", "mine");
        eventually(() -> assertThat(data("topology")).doesNotContain("mine", "patient"));
        running.awaitProbes();

        String rule = "{apiGroups: [\"example.com\"], resources: [retrypolicies], verbs: [list, watch]}";
        assertThat(running.log()).containsOnlyOnce(rule).containsOnlyOnce("leaves out RetryPolicy.example.com");
        // What the controller manager does for a role with the aggregation label.
        cluster.patch(ROLE, "", "serai-topology:more-kinds", "rules: [" + rule + "]");
        eventually(() -> assertThat(data("topology")).contains("edge/patient"));
    }

    @Test
    @Order(6)
    void aRunningPodFollowsAnEditOfItsConfigMap() throws IOException {
        String edited = Files.readString(Path.of("routes/gateway-class.camel.yaml")) + """
                              - log: "Edited for ${body[metadata][name]}"
                """;
        cluster.patch(
                "ConfigMap",
                NAMESPACE,
                "serai-routes",
                "data: {gateway-class.camel.yaml: " + JsonText.write(edited) + "}");
        running.mount();

        eventually(() -> assertThat(running.log()).contains("Edited for contour"));
    }

    @Test
    @Order(7)
    void anUninstallBlocksNoMeshAndLeavesNoFinalizer() throws IOException {
        cluster.kubectl("delete", "mutatingwebhookconfiguration", "serai-mesh-webhook");
        cluster.kubectl("delete", "-n", NAMESPACE, "deployment", "serai");
        running.close();
        assertThat(running.awaitExit()).isZero();
        cluster.patch("ServiceMeshControlPlane", "istio-system", "basic", "spec: {version: v2.4}");

        String kubeconfig = "--kubeconfig=" + cluster.kubeconfig();
        assertThat(serai("release", kubeconfig)).contains(CONSTRAINT, "Nothing was changed");
        assertThat(finalizers()).hasSize(1);
        assertThat(serai("release", kubeconfig, "--yes")).contains("Removed 1 finalizer");
        assertThat(finalizers()).isEmpty();

        // Without a controller manager the namespace never finishes going.
        cluster.kubectl("delete", "-k", "k8s/deployment", "--ignore-not-found", "--wait=false");
        cluster.delete("Constraint", NAMESPACE, CONSTRAINT);
        assertThat(cluster.list("Constraint", NAMESPACE)).isEmpty();
        assertThat(target(cluster).exists()).isTrue();
        assertThat(cluster.kubectl("get", "clusterroles,clusterrolebindings,roles,rolebindings", "-A", "-o=name"))
                .doesNotContain("serai");
    }

    private static void assertNeverRefused(Audit audit) {
        assertThat(audit.requests()).map(Request::user).containsOnly(ACCOUNT);
        assertThat(audit.requests())
                .filteredOn(request -> request.code() == 403)
                .isEmpty();
    }

    private static String serai(String... arguments) throws IOException {
        Stream<Object> jar = Stream.of(
                Shell.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-jar",
                Path.of("target/serai.jar").toAbsolutePath());
        return Shell.run(folder, Stream.concat(jar, Stream.of(arguments)).toArray());
    }

    private static Json deployed() {
        return cluster.get("Deployment.apps", NAMESPACE, "serai").get("spec", "template");
    }

    private static String shop(String name) throws IOException {
        return Files.readString(Path.of("examples/shop", name + ".yaml"));
    }

    private static String accepted(String kind, String namespace, String name) {
        return cluster.condition(kind, namespace, name, "Accepted")
                .get("status")
                .text();
    }

    private static String data(String configMap) {
        return cluster.get("ConfigMap", NAMESPACE, configMap).get("data").toString();
    }

    private static Json target(TestCluster server) {
        return server.get("K8sRequiredLabels", "", CONSTRAINT);
    }

    private static List<String> finalizers() {
        return cluster.get("Constraint", NAMESPACE, CONSTRAINT)
                .get("metadata", "finalizers")
                .texts();
    }

    private static void eventually(ThrowingRunnable assertion) {
        Awaitility.await().atMost(Pod.PATIENCE).untilAsserted(assertion);
    }
}
