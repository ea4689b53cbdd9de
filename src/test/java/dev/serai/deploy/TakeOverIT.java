package dev.serai.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.testing.Audit;
import dev.serai.testing.Request;
import dev.serai.testing.SeraiProcess;
import dev.serai.testing.TestCluster;
import dev.serai.testing.WebhookClient;
import java.io.IOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The test plays the controllers that Serai replaces: it leaves a class and a constraint as they would. */
class TakeOverIT {
    private static final String FINALIZER = "kubermatic.k8c.io/cleanup-gatekeeper-constraints";

    private final TestCluster cluster = TestCluster.shared();
    private final String name = cluster.newNamespace();
    private final String[] flags = {"--operator-namespace=" + name, "--controller-name=example.com/" + name};

    @BeforeEach
    void leaveWhatTheOldControllersMade() {
        cluster.apply("""
                {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: %1$s},
                 spec: {controllerName: example.com/%1$s}}
                ---
                {apiVersion: kubermatic.k8c.io/v1, kind: Constraint,
                 metadata: {namespace: %1$s, name: %1$s, finalizers: [%2$s]},
                 spec: {constraintType: K8sRequiredLabels, enforcementAction: warn}}
                ---
                {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: K8sRequiredLabels, metadata: {name: %1$s},
                 spec: {enforcementAction: deny}}
                """.formatted(name, FINALIZER));
        cluster.patchStatus("GatewayClass", "", name, """
                status: {conditions: [{type: Accepted, status: "False", reason: OldVerdict, message: "",
                                       lastTransitionTime: "2020-01-01T00:00:00Z"}]}""");
    }

    @AfterEach
    void cleanUp() {
        cluster.delete("GatewayClass", "", name);
        cluster.delete("K8sRequiredLabels", "", name);
    }

    @Test
    void aDryRunOfTheJarShowsEachWriteAndSendsNone() throws IOException {
        Audit audit = cluster.audit();

        try (SeraiProcess serai = SeraiProcess.startJar(
                        cluster.kubeconfig(), flags[0], flags[1], "--dry-run", "--leader-elect")
                .awaitReady()) {
            Json answer = trustingWhatItServes(serai.webhookPort())
                    .post("/mutate-smcp", WebhookClient.review("{}"))
                    .json()
                    .get("response");

            assertThat(answer.get("allowed").bool()).isTrue();
            assertThat(answer.get("patch").exists()).isFalse();
            await().atMost(Pod.PATIENCE)
                    .untilAsserted(() -> assertThat(serai.log())
                            .containsPattern(
                                    "Would update the status of GatewayClass.*" + name + "(\n    .*)*OldVerdict")
                            .containsPattern("Would update K8sRequiredLabels.*" + name + "(\n    .*)*deny.*warn")
                            .containsPattern("Would create ConfigMap.*topology")
                            .containsPattern("Would patch ServiceMeshControlPlane.*v2.5"));
            URL passes = new URL("http", "127.0.0.1", serai.consolePort(), "/api/passes?route=gateway-class");
            assertThat(new String(passes.openStream().readAllBytes(), StandardCharsets.UTF_8))
                    .containsPattern("\"writes\":\\[.*OldVerdict");
            assertThat(serai.terminate()).isZero();
        }
        assertThat(audit.requests()).isNotEmpty().noneMatch(Request::isWrite);
    }

    @Test
    void oneJobIsTakenOverInPlaceAndHandedBack() {
        Json uid = target().get("metadata", "uid");

        try (RunningSerai serai = run("constraint-sync")) {
            await().atMost(Pod.PATIENCE).until(() -> action().equals("warn"));
            serai.awaitRest();
            assertThat(verdict()).isEqualTo("OldVerdict");
        }

        cluster.patch("Constraint", name, name, "spec: {enforcementAction: dryrun}");
        try (RunningSerai serai = run("gateway-class")) {
            await().atMost(Pod.PATIENCE).until(() -> verdict().equals("Accepted"));
            serai.awaitRest();
        }

        // The old controller finds the target that it made, still in force, and its own finalizer.
        assertThat(target().get("metadata", "uid")).isEqualTo(uid);
        assertThat(action()).isEqualTo("warn");
        assertThat(cluster.get("Constraint", name, name)
                        .get("metadata", "finalizers")
                        .texts())
                .containsExactly(FINALIZER);
    }

    /** A dry run stores no certificate. */
    private static WebhookClient trustingWhatItServes(int port) throws IOException {
        String pem = Shell.run(
                Path.of("."),
                Shell.JAVA.resolveSibling("keytool"),
                "-printcert",
                "-rfc",
                "-sslserver",
                "127.0.0.1:" + port);
        return WebhookClient.trusting(port, Base64.getEncoder().encodeToString(pem.getBytes(StandardCharsets.UTF_8)));
    }

    private RunningSerai run(String jobs) {
        return RunningSerai.start(cluster, flags[0], flags[1], "--jobs=" + jobs);
    }

    private Json target() {
        return cluster.get("K8sRequiredLabels", "", name);
    }

    private String action() {
        return target().get("spec", "enforcementAction").text();
    }

    private String verdict() {
        return cluster.condition("GatewayClass", "", name, "Accepted")
                .get("reason")
                .text();
    }
}
