package dev.serai.console;

import static dev.serai.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.Invocation;
import dev.serai.cli.RunningSerai;
import dev.serai.sandbox.FreePort;
import dev.serai.testing.SeraiProcess;
import dev.serai.testing.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page and {@code serai trace} at a replica that stands by, and at one that is paused. */
class ReplicaPageIT {
    private static final String ROUTES = """
            - route:
                id: greet
                from:
                  uri: cluster:watch
                  parameters: {kind: ServiceAccount, namespace: %s}
                  steps: [{setHeader: {name: Greeted, constant: "yes"}}]
            - route:
                id: door
                from:
                  uri: cluster:admit
                  parameters: {kind: ServiceAccount, path: /door}
                  steps: [{setHeader: {name: Greeted, constant: "yes"}}]
            """;

    /** One more than the connections that a browser has to a host. */
    private static final int TABS = 7;

    @TempDir
    static Path folder;

    private static TestCluster cluster;
    private static Browser browser;
    private static SeraiProcess leader;
    private static String namespace;
    private static String[] flags;

    @BeforeAll
    static void start() throws Exception {
        cluster = TestCluster.shared();
        namespace = cluster.newNamespace();
        cluster.apply(
                "{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: %s, name: ada}}".formatted(namespace));
        Path routes = Files.createDirectory(folder.resolve("routes"));
        Files.writeString(routes.resolve("lab.yaml"), ROUTES.formatted(namespace));
        flags = new String[] {"--leader-elect", "--operator-namespace=" + namespace, "--routes=" + routes, "--jobs=lab"
        };
        leader = SeraiProcess.start(cluster.kubeconfig(), flags);
        browser = new Browser(folder);
        leader.awaitReady();
    }

    @AfterAll
    static void stop() throws Exception {
        if (leader != null) {
            leader.close();
        }
        if (browser != null) {
            browser.quit();
        }
    }

    @Test
    void aStandbyGivesTheCommandThatReachesTheLeader() throws Exception {
        String holder = cluster.get("Lease.coordination.k8s.io", namespace, "serai")
                .get("spec", "holderIdentity")
                .text();
        try (RunningSerai standby = RunningSerai.start(
                cluster,
                Stream.concat(Stream.of(flags), Stream.of("--console-port=" + FreePort.next()))
                        .toArray(String[]::new))) {
            int port = standby.consolePort();
            String command = "kubectl -n %s port-forward pod/%s %d"
                    .formatted(namespace, holder.substring(0, holder.lastIndexOf('_')), port);

            for (Invocation trace : List.of(trace(port), trace(port, "sa/ada", "--rerun"), trace(port, "-o", "json"))) {
                assertThat(trace.status()).isEqualTo(2);
                assertThat(trace.out()).isEmpty();
                assertThat(trace.err()).contains("stands by", command).hasLineCount(1);
            }
            assertThat(trace(port, "--route", "door").status()).isZero();
            assertThat(trace(leader.consolePort(), "sa/ada").status()).isZero();

            browser.open("http://localhost:" + port + "/#view=passes");
            eventually(() -> assertThat(browser.text("#troubles")).contains(command));
            eventually(() -> assertThat(browser.text("#all-passes")).contains("stands by"));
            browser.open("about:blank");
        }
    }

    @Test
    void everyTabSaysThatSeraiIsPausedAndNoneRestsLongAfterwards() throws Exception {
        List<String> tabs = new ArrayList<>();
        for (int i = 0; i < TABS; i++) {
            tabs.add(browser.newTab());
            // As if each had a window of its own.
            browser.devTools("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
            browser.open("http://localhost:" + leader.consolePort() + "/#view=passes");
            eventually(() -> assertThat(browser.text("#all-passes")).contains("live", "ada"));
        }

        signal("STOP");
        try {
            for (String tab : tabs) {
                browser.switchTo(tab);
                eventually(() -> assertThat(browser.text("#troubles")).contains("does not answer"));
                eventually(() -> assertThat(browser.text("#all-passes"))
                        .contains("Not following")
                        .doesNotContain("live"));
                assertThat(browser.run("performance.clearResourceTimings(); return document.hidden")
                                .bool())
                        .isFalse();
            }
        } finally {
            signal("CONT");
        }

        for (String tab : tabs) {
            browser.switchTo(tab);
            String rest = "const [stalled, next] = performance.getEntriesByName(location.origin + '/api/overview?');"
                    + " return next && Math.round(next.startTime - stalled.responseEnd)";
            eventually(() -> assertThat(browser.run(rest).exists()).isTrue());
            // A rest of four times the stall would be over 20 s.
            assertThat(browser.run(rest).integer(-1)).isBetween(0L, 19_000L);
            eventually(() -> assertThat(browser.text("#troubles")).doesNotContain("does not answer"));
            eventually(() -> assertThat(browser.text("#all-passes")).contains("live"));
            browser.open("about:blank");
        }
        eventually(() -> assertThat(trace(leader.consolePort()).status()).isZero());
    }

    private static Invocation trace(int port, String... arguments) {
        Stream<String> fixed = Stream.of("trace", "--no-follow", "--url", "127.0.0.1:" + port);
        return Invocation.of(Stream.concat(fixed, Stream.of(arguments)).toArray());
    }

    private static void signal(String name) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + leader.pid())
                        .start()
                        .waitFor())
                .isZero();
    }
}
