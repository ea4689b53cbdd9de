package dev.serai.cli;

import static dev.serai.cli.ShopCopy.SHOP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.sandbox.Sandbox;
import dev.serai.testing.Audit;
import dev.serai.testing.Request;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code check} beside a sandbox on which Serai has settled the example, and has then been stopped. */
class CheckClusterIT {
    private static TestCluster cluster;
    private static List<String> findingsOnCluster;

    @BeforeAll
    static void settleTheShopOnAnApiServer() {
        cluster = TestCluster.fresh().installCrds();
        try (RunningSerai serai = RunningSerai.start(cluster)) {
            var component = serai.component();
            new Sandbox(
                            cluster.plane(),
                            component.clusters().named("home"),
                            component.admissions(),
                            "serai-system",
                            serai.webhookPort())
                    .openShop("serai.dev/gateway-controller", "serai-system");
            Audit audit = cluster.audit();
            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> {
                        int before = audit.writes().size();
                        Thread.sleep(500);
                        serai.awaitRest();
                        return audit.writes().size() == before;
                    });
            findingsOnCluster = serai.findings().stream()
                    .map(finding -> finding.severity() + " " + finding.reason() + " "
                            + finding.object().qualifiedName())
                    .toList();
        }
        cluster.delete("MutatingWebhookConfiguration", "", "serai");
    }

    @AfterAll
    static void stopApiServer() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void theFilesReachTheSameStatusesDefaultsAndGraph() {
        Checked checked = Checked.run("-f", SHOP, "-o", "json", "--jobs=default");
        List<Json> objects = checked.json().get("objects").items();

        assertThat(checked.findings()).isEqualTo(findingsOnCluster);
        assertThat(objects)
                .extracting(object -> object.get("kind").text())
                .contains(
                        "ConfigMap",
                        "Constraint",
                        "GatewayClass",
                        "GatewayTLSPolicy",
                        "K8sRequiredLabels",
                        "ServiceMeshControlPlane");
        for (Json offline : objects) {
            Ref ref = Ref.of(offline);
            Json stored = cluster.get(ref.kind().toString(), ref.namespace(), ref.name());
            assertThat(verdicts(offline)).as("%s", ref).isEqualTo(verdicts(stored));
            assertThat(offline.get("data")).as("%s", ref).isEqualTo(stored.get("data"));
            assertThat(offline.get("spec")).as("%s", ref).isEqualTo(stored.get("spec"));
            assertThat(offline.get("metadata", "finalizers")).isEqualTo(stored.get("metadata", "finalizers"));
        }
    }

    @Test
    void filesThatAreAppliedAlreadyChangeNothing() {
        Checked checked = Checked.run("--live", "--kubeconfig", cluster.kubeconfig(), "-f", SHOP);

        assertThat(checked.out())
                .as(checked.err())
                .matches(
                        "Checked \\d+ objects: 0 new errors, 0 new warnings.\\RCovered 4 routes; nothing was left unread.\\R");
    }

    @Test
    void aKindThatTheTopologysRouteDoesNotListIsNamedAsUnread(@TempDir Path routes) throws IOException {
        Files.writeString(
                routes.resolve("topology.camel.yaml"),
                Files.readString(Path.of("routes/topology.camel.yaml"))
                        .replaceAll("(status of )?Invariant.serai.dev,", ""));

        Checked checked = Checked.run("--live", "--kubeconfig", cluster.kubeconfig(), "-f", SHOP, "--routes", routes);

        assertThat(checked.status()).as(checked.err()).isZero();
        assertThat(checked.out()).contains("NotRead", "could not read Invariant.serai.dev.");
    }

    @Test
    void aDeletionShowsWhatWouldBreakAndDeletesNothing() {
        Audit audit = cluster.audit();

        Checked gateway =
                Checked.run("--live", "--kubeconfig", cluster.kubeconfig(), "--delete", "gateway/public", "-ojson");
        Checked service =
                Checked.run("--live", "--kubeconfig", cluster.kubeconfig(), "--delete", "svc/checkout", "-n", "shop");

        assertThat(gateway.findings()).contains("error TrafficLost shop/storefront", "error TrafficLost shop/checkout");
        assertThat(service.out())
                .as(service.err())
                .contains("shop/checkout: TrafficLost", "Checked the deletion of Service shop/checkout: ");
        assertThat(service.status()).isEqualTo(1);
        assertThat(audit.writes()).isEmpty();
    }

    @Test
    void theClustersCrdsRuleOnFields(@TempDir Path folder) {
        cluster.apply("""
                {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: dials.example.com},
                 spec: {group: example.com, scope: Cluster, names: {kind: Dial, plural: dials},
                  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {
                    spec: {type: object, properties: {level: {type: integer, maximum: 10}}}}}}}]}}
                """);
        new ShopCopy(folder)
                .write(
                        "dial.yaml",
                        "{apiVersion: example.com/v1, kind: Dial, metadata: {name: a}, spec: {level: 11, loud: true}}");

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(
                                Checked.run("--live", "--kubeconfig", cluster.kubeconfig(), "-f", folder, "-ojson")
                                        .findings())
                        .containsExactly("error InvalidValue a", "error UnknownField a"));
    }

    @Test
    void oneFileOverTheClusterShowsWhatItWouldCostAndOnlyReads(@TempDir Path folder) {
        ShopCopy.in(folder)
                .edit("tls.yaml", "{mTLS: true}", "{}")
                .write("secret.yaml", "{apiVersion: v1, kind: Secret, metadata: {name: key}}");
        Audit audit = cluster.audit();

        Checked checked = Checked.run(
                "--live",
                "--kubeconfig",
                cluster.kubeconfig(),
                "-ojson",
                "-f",
                folder.resolve("tls.yaml"),
                "-f",
                folder.resolve("secret.yaml"));

        assertThat(checked.findings()).containsExactly("error MTLSLost edge/public");
        assertThat(checked.status()).isEqualTo(1);
        Json flipped = checked.object("GatewayTLSPolicy edge/partner-trial");
        assertThat(verdicts(flipped).get("Accepted")).startsWith("True");
        assertThat(flipped.get("metadata", "uid"))
                .isEqualTo(
                        cluster.get("GatewayTLSPolicy", "edge", "partner-trial").get("metadata", "uid"));
        assertThat(audit.requests())
                .isNotEmpty()
                .noneMatch(Request::isWrite)
                .noneMatch(request -> request.resource().equals("secrets"));
    }

    @Test
    void aListenerThatTheGatewaysControllerHasYetToSeeCountsAsValid(@TempDir Path folder) {
        ShopCopy.in(folder).edit("gateway.yaml", "- name: partners\n", "- name: suppliers\n");

        Checked checked = Checked.run(
                "--live", "--kubeconfig", cluster.kubeconfig(), "-ojson", "-f", folder, "--jobs=tls-policy");

        assertThat(checked.object("ConfigMap serai-system/gateway-tls")
                        .get("data", "edge.public")
                        .text())
                .contains("\"suppliers\":{\"port\":8443,\"mTLS\":true");
        assertThat(checked.json().get("resolved").items()).isEmpty();
        assertThat(checked.findings()).isEmpty();
    }

    @Test
    void anAccountThatMayNotReadGetsNoVerdict() {
        Path kubeconfig = cluster.kubeconfig(cluster.serviceAccountToken("shop", "nobody"));

        Checked checked = Checked.run("--live", "--kubeconfig", kubeconfig, "-f", SHOP);

        assertThat(checked.status()).isEqualTo(2);
        assertThat(checked.out()).isEmpty();
        assertThat(checked.err()).contains("Cannot read", "forbidden").hasLineCount(1);
    }

    // SupportedVersion is about the cluster's CRDs, which the files do not hold.
    private static Map<String, String> verdicts(Json object) {
        Map<String, String> verdicts = new TreeMap<>();
        for (Json condition : object.get("status", "conditions").items()) {
            verdicts.put(
                    condition.get("type").text(),
                    condition.get("status").text() + " "
                            + condition.get("reason").text() + " "
                            + condition.get("message").text());
        }
        verdicts.remove("SupportedVersion");
        return verdicts;
    }
}
