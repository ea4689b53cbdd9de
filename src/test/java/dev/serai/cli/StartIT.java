package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.sandbox.Sandbox;
import dev.serai.testing.Audit;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code serai run} where something that it needs is not there. */
class StartIT {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final TestCluster cluster = TestCluster.shared();

    @Test
    void withoutCrdsItIsReadyAndTakesUpEachJobWhenTheyCome() {
        try (TestCluster bare = TestCluster.fresh();
                RunningSerai serai = RunningSerai.start(bare)) {
            serai.awaitRest();
            assertThat(serai.findings()).isEmpty();

            bare.installCrds();
            var home = serai.component().clusters().named("home");
            var admissions = serai.component().admissions();
            await().until(() -> home.describe(admissions.hooks().get(0).kind()).isPresent());
            new Sandbox(bare.plane(), home, admissions, "serai-system", serai.webhookPort())
                    .openShop("serai.dev/gateway-controller", "serai-system");

            await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> assertEachJobIsDone(bare));
        }
    }

    private static void assertEachJobIsDone(TestCluster shop) {
        assertThat(Stream.of(
                                shop.condition("GatewayClass", "", "contour", "Accepted")
                                        .get("status"),
                                shop.condition("GatewayTLSPolicy", "edge", "partner-trial", "Accepted")
                                        .get("reason"),
                                shop.get("K8sRequiredLabels", "", "must-have-owner")
                                        .get("spec", "enforcementAction"),
                                shop.get("ServiceMeshControlPlane", "istio-system", "basic")
                                        .get("spec", "version"))
                        .map(field -> field.text()))
                .containsExactly("True", "Conflicted", "warn", "v2.5");
        assertThat(shop.get("ConfigMap", "serai-system", "topology")
                        .get("data", "topology")
                        .text())
                .contains("shop/checkout", "edge/fair-use");
    }

    @Test
    void aKubeconfigThatIsMissingOrWrongIsNamed(@TempDir Path folder) throws IOException {
        assertRefused("There is no kubeconfig at", "--kubeconfig", folder.resolve("none"));
        assertRefused("not a valid kubeconfig", "--kubeconfig", Files.writeString(folder.resolve("bad"), "a: ["));
        assertRefused("has no context \"other\"", "--kubeconfig", cluster.kubeconfig(), "--context", "other");
        assertRefused("credentials", "--kubeconfig", cluster.kubeconfig("expired"));
    }

    @Test
    void aServerThatDoesNotAnswerIsNamed() throws IOException {
        // Bound but not listening, so that the port is ours and refuses.
        try (Socket closed = new Socket()) {
            closed.bind(new InetSocketAddress(LOOPBACK, 0));
            URI server = URI.create("https://127.0.0.1:" + closed.getLocalPort());

            assertRefused("no answer from " + server, "--kubeconfig", cluster.kubeconfig(server, "any"));
        }
    }

    @Test
    void aMissingNamespaceIsNamedAndNotMade() {
        Audit audit = cluster.audit();

        assertRefused(
                "The namespace nowhere does not exist",
                "--kubeconfig",
                cluster.kubeconfig(),
                "--operator-namespace=nowhere");
        assertThat(audit.writes()).isEmpty();
    }

    @Test
    void aPortInUseIsNamedWithItsFlag() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, LOOPBACK)) {
            for (String flag : new String[] {"--webhook-port", "--admin-port", "--console-port"}) {
                assertRefused(flag, "--kubeconfig", cluster.kubeconfig(), flag, taken.getLocalPort());
            }
        }
    }

    private static void assertRefused(String cause, Object... flags) {
        Invocation run = Invocation.of(Stream.concat(
                        Stream.of("run", "--webhook-port=0", "--admin-port=0", "--console-port=0"), Stream.of(flags))
                .toArray());

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).startsWith("serai: ").contains(cause).hasLineCount(1);
    }
}
