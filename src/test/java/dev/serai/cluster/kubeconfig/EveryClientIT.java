package dev.serai.cluster.kubeconfig;

import static dev.serai.cluster.kubeconfig.SideBySide.kubeconfig;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.cli.RunningSerai;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.resource.Json;
import dev.serai.testing.RouteDir;
import dev.serai.testing.TestCluster;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No client that Serai makes asks as anyone but whom the kubeconfig names. */
class EveryClientIT {
    private static final String AS = "token: %s, as: %s, as-groups: ['system:masters']";
    private static final String HOME = "alice as dave [system:masters]";
    private static final String USER = "bob as erin [system:masters]";

    private final SideBySide both = SideBySide.shared();
    private final long since = Files.size(both.plane.auditLog());

    @TempDir
    private Path folder;

    EveryClientIT() throws IOException {}

    @Test
    void theOperatorWithItsLeaseItsEventsAndItsUserCluster() throws Exception {
        both.plane.admin().apply(TestCluster.yaml("{apiVersion: v1, kind: Namespace, metadata: {name: serai-system}}"));
        Path routes = Files.createDirectory(folder.resolve("routes"));
        RouteDir.write(routes, "ask", """
                - route:
                    id: ask
                    from:
                      uri: cluster:watch
                      parameters: {kind: Namespace}
                      steps:
                        - to: {uri: "cluster:event", parameters: {reason: Seen, message: seen}}
                        - to: {uri: "cluster:list", parameters: {kind: LimitRange, cluster: user}}
                        - to: kubernetes-nodes:///?kubernetesClient=#user&operation=listNodes
                        - to: kubernetes-persistent-volumes:local?operation=listPersistentVolumes
                """);

        try (RunningSerai serai = RunningSerai.start(
                "--kubeconfig=" + write("home", AS.formatted("alice", "dave")),
                "--user-kubeconfig=" + write("user", AS.formatted("bob", "erin")),
                "--leader-elect",
                "--routes=" + routes,
                "--jobs=ask")) {
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> !askers("persistentvolumes").isEmpty());
            serai.awaitRest();
        }

        for (String resource : List.of("leases", "secrets", "events", "persistentvolumes")) {
            assertThat(askers(resource)).as(resource).containsOnly(HOME);
        }
        assertThat(askers("limitranges")).containsOnly(USER);
        assertThat(askers("nodes")).containsOnly(USER);
        assertThat(askers("")).containsOnly(HOME, USER);
    }

    @Test
    void aCommandHeedsNoneOfTheLibrarysVariablesAndReadsAPipeOnce() throws Exception {
        try (TestProxy elsewhere = new TestProxy(both.plane.server())) {
            ProcessBuilder builder = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            "dev.serai.cli.Serai",
                            "topology")
                    .redirectErrorStream(true);
            builder.environment()
                    .putAll(Map.of(
                            "KUBECONFIG",
                            "/dev/stdin",
                            "KUBERNETES_MASTER",
                            "https://" + elsewhere.address(),
                            "KUBERNETES_AUTH_TOKEN",
                            "carol",
                            "ALL_PROXY",
                            "http://" + elsewhere.address(),
                            "HTTPS_PROXY",
                            "http://" + elsewhere.address(),
                            "NO_PROXY",
                            "*.corp.test, 127.0.0.1"));
            Process process = builder.start();
            try (OutputStream in = process.getOutputStream()) {
                in.write(kubeconfig(both.cluster(), AS.formatted("alice", "dave"))
                        .getBytes(StandardCharsets.UTF_8));
            }
            String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

            assertThat(process.waitFor()).as(printed).isZero();
            assertThat(elsewhere.tunnels()).isEmpty();
            assertThat(askers("")).containsOnly(HOME);
        }
    }

    @Test
    void theBeansWebSockets() throws IOException {
        try (ApiServer server = both.serai(SideBySide.Start.of(write("home", AS.formatted("alice", "dave"))));
                SharedIndexInformer<Namespace> informer =
                        SideBySide.bean(server).namespaces().inform()) {
            assertThat(informer.isWatching()).isTrue();
        }
        await().until(() -> both.audit(since).stream()
                .anyMatch(event -> event.get("verb").text().equals("watch")));
        assertThat(askers("namespaces")).containsOnly(HOME);
    }

    /** @param resource empty for all */
    private List<String> askers(String resource) throws IOException {
        return both.audit(since).stream()
                .filter(event -> !event.get("user", "username").text().equals("admin"))
                .filter(event -> !event.get("stage").text().equals("ResponseComplete") || !isWatch(event))
                .filter(event -> resource.isEmpty()
                        || event.get("objectRef", "resource").text().equals(resource))
                .map(SideBySide::asker)
                .toList();
    }

    private static boolean isWatch(Json event) {
        return event.get("verb").text().equals("watch");
    }

    private Path write(String name, String user) throws IOException {
        return Files.writeString(folder.resolve(name), kubeconfig(both.cluster(), user));
    }
}
