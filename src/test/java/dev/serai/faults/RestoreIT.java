package dev.serai.faults;

import static dev.serai.faults.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.serai.cli.RunningSerai;
import dev.serai.cluster.Query;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.sandbox.AdminClient;
import dev.serai.sandbox.ControlPlane.User;
import dev.serai.testing.PlaneProcesses;
import dev.serai.testing.Relay;
import dev.serai.testing.TestCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A TCP balancer is moved to a control plane that was started from an older etcd, and the first gets SIGTERM. */
class RestoreIT {
    private static final Kind CLASS = Kind.parse("GatewayClass." + Shop.GATEWAY_API);

    enum Restored {
        /** Serai's version lies in the new server's future. */
        BEHIND,
        /** The new server has given that version to something else. */
        OVERTAKEN,
        /** The same, and all that Serai has seen is in the copy too: it was not running when the rest happened. */
        OVERTAKEN_UNSEEN
    }

    @ParameterizedTest
    @EnumSource
    @Execution(CONCURRENT)
    void seraiEndsUpWithWhatTheRestoredServerHolds(Restored how, @TempDir Path folder) throws Exception {
        try (TestCluster first = TestCluster.fresh().installCrds("GatewayClass", "ContourDeployment");
                Relay balancer = new Relay(first.plane().server())) {
            String[] flags = {
                "--jobs=gateway-class",
                "--kubeconfig="
                        + first.kubeconfig(balancer.address(), first.plane().token(User.SERAI))
            };
            first.apply(gatewayClass("returning"));
            RunningSerai serai = RunningSerai.start(flags);
            try {
                awaitAccepted(first.admin(), "returning");
                try (SecondPlane second = SecondPlane.restored(first.plane(), folder)) {
                    if (how == Restored.OVERTAKEN_UNSEEN) {
                        serai.close();
                        first.delete("GatewayClass", "", "returning");
                        serai = RunningSerai.start(flags);
                    } else {
                        first.delete("GatewayClass", "", "returning");
                        first.apply(gatewayClass("lost"));
                        awaitAccepted(first.admin(), "lost");
                    }
                    eventually().until(second.admin::ready);
                    second.admin.apply(gatewayClass("missed"));
                    if (how == Restored.BEHIND) {
                        advance(first.admin(), advance(second.admin, 0) + 100);
                    } else {
                        advance(second.admin, advance(first.admin(), 0) + 100);
                    }

                    balancer.move(second.server);
                    PlaneProcesses.of(first.plane()).apiServer().destroy();
                    Instant moved = Instant.now();

                    awaitAccepted(second.admin, "missed");
                    RunningSerai same = serai;
                    eventually().ignoreExceptions().until(() -> classes(same).equals(List.of("missed", "returning")));
                    System.out.printf(
                            Locale.ROOT,
                            "Recovered from RESTORED_%s in %.1f s%n",
                            how,
                            Duration.between(moved, Instant.now()).toMillis() / 1000.0);
                    second.admin.apply(gatewayClass("later"));
                    awaitAccepted(second.admin, "later");
                    assertThat(serai.isReady()).isTrue();
                }
            } finally {
                serai.close();
            }
        }
    }

    private static List<String> classes(RunningSerai serai) {
        return serai.component().clusters().followed().stream()
                .filter(each -> each.cache().scope().kind().equals(CLASS))
                .flatMap(each -> each.cache().find(Query.ALL).stream())
                .map(object -> object.ref().name())
                .toList();
    }

    /** Writes what Serai does not watch until the cluster has reached that version, and returns where it is. */
    private static long advance(AdminClient cluster, long version) {
        long reached = 0;
        for (int i = 0; i < 1000 && (i == 0 || reached < version); i++) {
            reached = Resource.version(cluster.apply(TestCluster.yaml(
                            "{apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: noise}, data: {n: '%d'}}"
                                    .formatted(System.nanoTime())))
                    .get("metadata"));
        }
        assertThat(reached).isGreaterThanOrEqualTo(version);
        return reached;
    }

    private static void awaitAccepted(AdminClient cluster, String name) {
        eventually()
                .alias(name + " is accepted")
                .until(() -> cluster.get(new Ref(CLASS, "", name)).get("status", "conditions").items().stream()
                        .anyMatch(condition -> condition.get("type").text().equals("Accepted")
                                && condition.get("status").text().equals("True")));
    }

    private static Json gatewayClass(String name) {
        return TestCluster.yaml("""
                {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: %s},
                 spec: {controllerName: serai.dev/gateway-controller}}""".formatted(name));
    }
}
