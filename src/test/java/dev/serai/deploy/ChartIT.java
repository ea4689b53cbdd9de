package dev.serai.deploy;

import static dev.serai.deploy.ChartTest.ALL_JOBS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.cli.Invocation;
import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.sandbox.ControlPlane.User;
import dev.serai.sandbox.Crds;
import dev.serai.testing.Audit;
import dev.serai.testing.TestCluster;
import dev.serai.testing.WebhookClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The life of one release on a real API server. No pod runs here: Serai runs in this JVM, on the release's account. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ChartIT {
    private static final String NAMESPACE = "policy";
    private static final String WEBHOOK = "MutatingWebhookConfiguration.admissionregistration.k8s.io";
    private static final String SET = "ConstraintSet.serai.dev";
    private static final String EVERYTHING = ALL_JOBS + "fleet: {sources: [secrets]}\n";

    @TempDir
    static Path routes;

    private static TestCluster cluster;
    private static Helm helm;

    @BeforeAll
    static void startCluster() {
        Helm.require();
        cluster = TestCluster.fresh().installCrds("Constraint", "K8sRequiredLabels");
        cluster.apply(CamelK.crd());
        cluster.apply(standIn("PodMonitor"));
        cluster.apply(standIn("PrometheusRule"));
        cluster.apply("""
                {apiVersion: v1, kind: Namespace,
                 metadata: {name: policy, labels: {pod-security.kubernetes.io/enforce: restricted}}}""");
        helm = new Helm(cluster.plane().kubeconfig(User.ADMIN), NAMESPACE);
    }

    @AfterAll
    static void stopCluster() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    @Order(1)
    void aPlainInstallHasARestrictedPodAndNoWebhook() {
        assertThat(helm.install("")).contains("Serai's jobs: topology.");

        Json pod = cluster.get("Deployment.apps", NAMESPACE, "serai").get("spec", "template", "spec");
        Json admitted = cluster.create(
                "{apiVersion: v1, kind: Pod, metadata: {namespace: policy, name: a}, spec: %s}".formatted(pod));
        assertThat(admitted.get("spec", "securityContext", "runAsGroup").integer(0))
                .isEqualTo(65532);
        assertThat(cluster.list(WEBHOOK, "")).isEmpty();
    }

    @Test
    @Order(2)
    void anUpgradeBringsJobsThatRunOnItsAccountAndAlertsOnTheirMetrics() throws IOException {
        assertThat(helm.upgrade(EVERYTHING + "monitoring: {podMonitor: true, alerts: true}"))
                .contains("serai release --operator-namespace policy");
        cluster.apply(inNamespace("examples/shop/constraint.yaml"));
        cluster.apply(Crds.invariants());
        cluster.apply(Files.readString(Path.of("examples/invariants/login.yaml")));
        cluster.patchStatus("Invariant", "", "login", "status: {violations: 1}");
        await().atMost(Pod.PATIENCE)
                .ignoreExceptions()
                .until(() ->
                        cluster.apply(inNamespace("examples/fleet/owners.yaml")).exists());
        String token =
                cluster.kubectl("create", "token", "-n", NAMESPACE, "serai").strip();
        Audit audit = cluster.audit();

        try (RunningSerai serai = RunningSerai.start(
                "--kubeconfig=" + cluster.kubeconfig(token),
                "--operator-namespace=" + NAMESPACE,
                "--leader-elect",
                "--fleet=secrets",
                "--routes=" + routes)) {
            await().atMost(Pod.PATIENCE)
                    .until(() -> !caBundle().isEmpty()
                            && cluster.get("K8sRequiredLabels", "", "must-have-owner")
                                    .exists()
                            && cluster.get(SET, NAMESPACE, "owners")
                                    .get("status")
                                    .exists());
            WebhookClient.trusting(serai.webhookPort(), caBundle()).post("/mutate-smcp", WebhookClient.review("{}"));
            Files.writeString(routes.resolve("broken.yaml"), "- from: {}");

            String path = cluster.get("PodMonitor.monitoring.coreos.com", NAMESPACE, "serai")
                    .get("spec", "podMetricsEndpoints")
                    .items()
                    .get(0)
                    .get("path")
                    .text();
            String rules = cluster.get("PrometheusRule.monitoring.coreos.com", NAMESPACE, "serai")
                    .get("spec")
                    .toString();
            List<String> metrics = Pattern.compile("serai_\\w+")
                    .matcher(rules)
                    .results()
                    .map(MatchResult::group)
                    .toList();
            await().atMost(Pod.PATIENCE).untilAsserted(() -> {
                String scraped = serai.admin(path).body();
                assertThat(metrics)
                        .isNotEmpty()
                        .allSatisfy(name -> assertThat(scraped).containsPattern("\n" + name + "[{ ]"));
            });
        }
        assertThat(audit.requests()).isNotEmpty().noneMatch(request -> request.code() == 403);
    }

    @Test
    @Order(3)
    void anUpgradeAndARollbackKeepTheCaBundle() {
        String written = caBundle();

        helm.upgrade(
                EVERYTHING
                        + "settings: {mesh-namespace: mesh}\nworkload: Integration\nnodeSelector: {a: b}\nimage: {pullSecret: c}");
        assertThat(cluster.get(WEBHOOK, "", "serai-mesh-webhook").toString()).contains("[\"mesh\"]");
        assertThat(caBundle()).isNotEmpty().isEqualTo(written);
        assertThat(cluster.list(CamelK.KIND, NAMESPACE)).hasSize(1);
        assertThat(cluster.list("Deployment.apps", NAMESPACE)).isEmpty();

        helm.run("rollback", "serai", "2");
        assertThat(cluster.get(WEBHOOK, "", "serai-mesh-webhook").toString()).doesNotContain("[\"mesh\"]");
        assertThat(caBundle()).isEqualTo(written);
        assertThat(cluster.list(CamelK.KIND, NAMESPACE)).isEmpty();
        assertThat(cluster.list("Deployment.apps", NAMESPACE)).hasSize(1);
    }

    @Test
    @Order(4)
    void aRollbackToBeforeAJobTakesItsWebhookAndRolesButNoConstraintSet() {
        helm.run("rollback", "serai", "1");

        assertThat(cluster.list(WEBHOOK, "")).isEmpty();
        assertThat(roles()).contains("serai-topology").doesNotContain("serai-fleet-sync", "serai-constraint-sync");
        assertThat(cluster.list(SET, NAMESPACE)).hasSize(1);
    }

    @Test
    @Order(5)
    void anUninstallKeepsUsersObjectsAndANewInstallTakesTheCrdBack() {
        helm.upgrade(EVERYTHING);
        helm.run("uninstall", "serai");

        assertThat(cluster.list(WEBHOOK, "")).isEmpty();
        assertThat(roles()).doesNotContain("serai");
        assertThat(cluster.list(SET, NAMESPACE)).hasSize(1);
        // What the notes say to run.
        Invocation release = Invocation.of(
                "release", "--operator-namespace", NAMESPACE, "--kubeconfig", cluster.kubeconfig(), "--yes");
        assertThat(release.out()).contains("Removed 1 finalizer");
        cluster.delete("Constraint", NAMESPACE, "must-have-owner");
        assertThat(cluster.list("Constraint", NAMESPACE)).isEmpty();
        assertThat(cluster.get("K8sRequiredLabels", "", "must-have-owner").exists())
                .isTrue();

        assertThat(helm.install(EVERYTHING)).contains("fleet-sync");
        assertThat(cluster.list(SET, NAMESPACE)).hasSize(1);
    }

    private static String caBundle() {
        return cluster.get(WEBHOOK, "", "serai-mesh-webhook")
                .get("webhooks")
                .items()
                .get(0)
                .get("clientConfig", "caBundle")
                .text();
    }

    private static String roles() {
        return cluster.kubectl("get", "clusterroles,clusterrolebindings,roles,rolebindings", "-A", "-o=name");
    }

    private static String inNamespace(String file) throws IOException {
        return Files.readString(Path.of(file)).replace("serai-system", NAMESPACE);
    }

    private static String standIn(String kind) {
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %2$ss.monitoring.coreos.com}
                spec:
                  group: monitoring.coreos.com
                  scope: Namespaced
                  names: {kind: %1$s, plural: %2$ss}
                  versions:
                    - {name: v1, served: true, storage: true,
                       schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                """.formatted(kind, kind.toLowerCase(Locale.ROOT));
    }
}
