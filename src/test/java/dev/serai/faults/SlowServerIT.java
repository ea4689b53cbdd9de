package dev.serai.faults;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.serai.cli.Invocation;
import dev.serai.cli.RunningSerai;
import dev.serai.faults.FaultProxy.Protocol;
import dev.serai.sandbox.ControlPlane.User;
import dev.serai.testing.SlowWebhook;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A server that is slow or busy, but within what Kubernetes allows. */
class SlowServerIT {
    private final TestCluster cluster = TestCluster.sharedUser();
    private final String namespace = cluster.newNamespace();

    /** A Lease of 15 s cannot cover a write of 16 s, so it has to grow first. */
    @ParameterizedTest(name = "{0} s, elected: {1}")
    @CsvSource({"16, false, 0", "7, true, 15", "16, true, 45"})
    @Execution(CONCURRENT)
    void aWriteWaitsForTheClustersOwnWebhook(int seconds, boolean elected, int lease) throws IOException {
        try (SlowWebhook webhook = new SlowWebhook(cluster, namespace, Duration.ofSeconds(seconds));
                RunningSerai serai = RunningSerai.start(
                        cluster, "--jobs=topology", "--operator-namespace=" + namespace, "--leader-elect=" + elected)) {
            eventually()
                    .atMost(Duration.ofSeconds(90))
                    .until(() -> cluster.get("ConfigMap", namespace, "topology").exists());

            assertThat(cluster.get("Lease", namespace, "serai")
                            .get("spec", "leaseDurationSeconds")
                            .integer(0))
                    .isEqualTo(lease);
        }
    }

    @ParameterizedTest
    @EnumSource
    @Execution(CONCURRENT)
    void aCommandWaitsForSlowLists(Protocol protocol) {
        try (FaultProxy proxy = new FaultProxy(cluster.plane(), protocol)) {
            proxy.inject(
                    Fault.slow(12, call -> !call.isWatch() && (call.isAbout("services") || call.isAbout(Call.CRDS))));

            Invocation topology = Invocation.of("topology", "--kubeconfig=" + through(proxy));

            assertThat(topology.status()).as(topology.err()).isZero();
        }
    }

    @Test
    @Execution(CONCURRENT)
    void aCommandRepeatsWhatIsThrottled() {
        try (FaultProxy proxy = new FaultProxy(cluster.plane(), Protocol.HTTP2)) {
            Set<String> throttled = new HashSet<>();
            proxy.inject(Fault.refuse(429, call -> !call.isWatch() && throttled.add(call.toString())));

            Invocation topology = Invocation.of("topology", "--kubeconfig=" + through(proxy));

            assertThat(topology.status()).as(topology.err()).isZero();
            assertThat(proxy.calls(call -> call.isAbout("services") && !call.isWatch()))
                    .hasSize(2);
        }
    }

    @ParameterizedTest
    @CsvSource({"429", "503"})
    @Execution(CONCURRENT)
    void aRefusalThatPassesDoesNotEndTheStart(int code) {
        try (FaultProxy proxy = new FaultProxy(cluster.plane(), Protocol.HTTP2)) {
            Set<String> refused = new HashSet<>();
            proxy.inject(Fault.refuse(code, call -> !call.isWatch() && refused.add(call.toString())));

            try (RunningSerai serai = RunningSerai.start(
                    "--kubeconfig=" + through(proxy),
                    "--jobs=topology",
                    "--leader-elect",
                    "--operator-namespace=" + namespace)) {
                eventually()
                        .until(() ->
                                cluster.get("ConfigMap", namespace, "topology").exists());
            }
        }
    }

    private Path through(FaultProxy proxy) {
        return cluster.kubeconfig(proxy.address(), cluster.plane().token(User.SERAI));
    }
}
