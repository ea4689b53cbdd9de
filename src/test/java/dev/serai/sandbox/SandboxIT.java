package dev.serai.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar, used from a shell with the very lines that it prints. */
class SandboxIT {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final String NO_ACCOUNTS = """
            - route:
                id: no-accounts
                from:
                  uri: cluster:admit
                  parameters: {kind: ServiceAccount, path: /no-accounts}
                  steps:
                    - to: {uri: "cluster:deny", parameters: {message: no accounts here}}
            """;

    private final Programs programs = TestCluster.programs();
    private Process sandbox;

    @TempDir
    Path folder;

    @TempDir
    Path temporary;

    @AfterEach
    void stop() {
        if (sandbox != null) {
            sandbox.destroyForcibly();
        }
    }

    @Test
    void showsEachJobAndLeavesNothingAfterCtrlC() throws Exception {
        Path routes = Files.createDirectory(folder.resolve("routes"));
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            int adminPort = FreePort.next();
            start("--routes=" + routes, "--admin-port=" + adminPort, "-p", "console-port=" + taken.getLocalPort());
            await().atMost(PATIENCE).until(() -> read("out").contains("Ask why") || !sandbox.isAlive());
            assertThat(read("out")).as(read("err")).contains("export KUBECONFIG=");
            URI console = URI.create(printed("Console: ").substring("Console: ".length()));
            assertThat(console.getPort()).isNotEqualTo(taken.getLocalPort());
            assertThat(read("err")).contains("Console on " + console, "metrics on http://127.0.0.1:" + adminPort);
        }

        assertThat(shell("kubectl -n istio-system get smcp basic -o jsonpath={.spec.version}"))
                .isEqualTo("v2.5");
        eventually("kubectl get k8srequiredlabels must-have-owner -o jsonpath={.spec.parameters}", "owner");
        eventually("kubectl -n serai-system get cm topology -o jsonpath={.data.topology}", "edge/partner-mtls");
        eventually("kubectl -n edge get gateway public -o jsonpath={..attachedRoutes}", "2 1");

        eventually(printed("custom-columns") + " | tr -s ' '", "partner-mtls Accepted\npartner-trial Conflicted");
        shell(printed("delete"));
        eventually(printed("custom-columns") + " | tr -s ' '", "partner-trial Accepted");

        eventually("kubectl get gatewayclass contour -o jsonpath={.status.conditions[0].reason}", "Accepted");
        shell(printed("patch"));
        eventually(printed("describe"), "InvalidParameters");

        shell(
                "kubectl -n edge get gateway public -o yaml | sed 's/^  name: public/  name: later/' | kubectl create -f -");
        eventually("kubectl -n edge get gateway later -o jsonpath={.status.listeners[*].name}", "web partners");

        shell(
                "kubectl -n edge patch gateway later --subresource status --type json -p"
                        + " '[{\"op\": \"replace\", \"path\": \"/status/listeners/0/conditions/0/status\", \"value\": \"False\"}]'");
        shell(
                "kubectl -n edge get gateway public -o yaml | sed 's/^  name: public/  name: latest/' | kubectl create -f -");
        eventually("kubectl -n edge get gateway latest -o jsonpath={.status.listeners[*].name}", "web partners");
        assertThat(shell("kubectl -n edge get gateway later -o jsonpath={.status.listeners[0].conditions[0].status}"))
                .isEqualTo("False");

        Files.writeString(routes.resolve("no-accounts.yaml"), NO_ACCOUNTS);
        eventually("kubectl create serviceaccount a --dry-run=server", "no accounts here");

        assertLeavesNothingAfter("kill -INT -" + sandbox.pid());
    }

    @Test
    void itsMembersGetTheExampleSet() throws Exception {
        start("--members=2");
        await().atMost(PATIENCE).until(() -> read("out").contains("Ask why") || !sandbox.isAlive());
        assertThat(read("out")).as(read("err")).contains("export KUBECONFIG=");

        eventually("kubectl -n serai-system get constraintsets", "2/2 synced");
        assertLeavesNothingAfter("kill -TERM " + sandbox.pid());
    }

    @Test
    void leavesNothingWhenTerminatedAsItStarts() throws Exception {
        start();
        await().atMost(PATIENCE)
                .until(() -> sandbox.descendants()
                        .anyMatch(child -> child.info().command().orElse("").endsWith("kube-apiserver")));

        assertLeavesNothingAfter("kill -TERM " + sandbox.pid());
    }

    @Test
    void leavesNoProcessEvenWhenKilled() throws Exception {
        start();
        await().atMost(PATIENCE).until(() -> sandbox.descendants().count() == 4);
        List<ProcessHandle> children = sandbox.descendants().toList();

        sandbox.destroyForcibly();

        // An orphan stays in the process table, without a command, until init reaps it.
        await().atMost(PATIENCE)
                .until(() -> children.stream()
                        .allMatch(child -> child.info().command().isEmpty()));
    }

    private void assertLeavesNothingAfter(String kill) throws Exception {
        List<ProcessHandle> children = sandbox.descendants().toList();
        shell(kill);

        assertThat(sandbox.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        assertThat(sandbox.exitValue()).isZero();
        assertThat(children).isNotEmpty().noneMatch(ProcessHandle::isAlive);
        assertThat(temporary).isEmptyDirectory();
        assertThat(read("err")).doesNotContain("serai: ", "\tat ");
    }

    // Perl gives it what a terminal would: a process group of its own, and a SIGINT that is not ignored.
    private void start(String... flags) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "perl",
                "-e",
                "$SIG{INT} = 'DEFAULT'; setpgrp; exec @ARGV",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + temporary,
                "-jar",
                "target/serai.jar",
                "sandbox",
                "-p",
                "admin-port=0"));
        command.addAll(List.of(flags));
        if (System.getenv("SERAI_TEST_CRDS") != null) {
            command.add("--crds=" + System.getenv("SERAI_TEST_CRDS"));
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().put("KUBEBUILDER_ASSETS", programs.folder().toString());
        builder.environment()
                .put("USER_KUBECONFIG", folder.resolve("not-to-be-read").toString());
        sandbox = builder.start();
    }

    private void eventually(String command, String expected) {
        await().atMost(PATIENCE).untilAsserted(() -> assertThat(shell(command)).contains(expected));
    }

    private String shell(String command) throws IOException {
        String script = printed("export ") + "\n" + command;
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", script).redirectErrorStream(true);
        builder.environment().put("KUBECACHEDIR", folder.resolve("cache").toString());
        return new String(builder.start().getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    private String printed(String word) throws IOException {
        return read("out").lines().filter(line -> line.contains(word)).collect(Collectors.joining("\n"));
    }

    private String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }
}
