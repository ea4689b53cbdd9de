package dev.serai.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.testing.Audit;
import dev.serai.testing.PlaneProcesses;
import dev.serai.testing.Request;
import dev.serai.testing.TestCluster;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ControlPlaneIT {
    @Test
    void keepsItsDataOverARestartAndLeavesNothingWhenClosed() {
        List<ProcessHandle> before = children();
        Path kubeconfig;
        try (TestCluster cluster = TestCluster.fresh()) {
            kubeconfig = cluster.kubeconfig();
            Json stored = cluster.apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: kept}}");

            cluster.restart();

            assertThat(cluster.get("ConfigMap", "default", "kept")).isEqualTo(stored);
        }
        assertThat(children()).isSubsetOf(before);
        assertThat(kubeconfig.getParent()).doesNotExist();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void etcdIsReachedOnlyThroughAFolderThatIsItsOwnersAlone() throws IOException {
        ControlPlane plane = TestCluster.shared().plane();
        PlaneProcesses processes = PlaneProcesses.of(plane);

        assertThat(tcpSockets(processes.apiServer())).isNotEmpty();
        assertThat(tcpSockets(processes.etcd())).isEmpty();
        Path folder = Files.readSymbolicLink(Path.of("/proc/" + processes.etcd().pid(), "cwd"));
        assertThat(Files.getPosixFilePermissions(folder)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    private static List<String> tcpSockets(ProcessHandle process) throws IOException {
        Path proc = Path.of("/proc/" + process.pid());
        Set<String> open = new HashSet<>();
        for (File descriptor : proc.resolve("fd").toFile().listFiles()) {
            try {
                open.add(Files.readSymbolicLink(descriptor.toPath()).toString());
            } catch (NoSuchFileException closed) {
                // It was listed a moment ago.
            }
        }
        return Files.readAllLines(proc.resolve("net/tcp")).stream()
                .filter(line -> open.contains("socket:[" + line.strip().split(" +")[9] + "]"))
                .toList();
    }

    @Test
    void aFailedStartNamesTheCauseAndLeavesNoProcess(@TempDir Path folder) throws IOException {
        script(folder.resolve("etcd"), "exec sleep 600");
        script(folder.resolve("kube-apiserver"), "echo unknown flag; exit 3");
        List<ProcessHandle> before = children();

        assertThatThrownBy(new ControlPlane(new Programs(folder))::start)
                .isInstanceOf(CannotRunException.class)
                .hasMessageStartingWith("kube-apiserver ended with status 3, saying \"unknown flag\"");
        assertThat(children()).isSubsetOf(before);
    }

    @Test
    void theAuditLogShowsWhatOthersDidAndWhatRbacRefused() {
        TestCluster cluster = TestCluster.shared();
        String namespace = cluster.newNamespace();
        Audit audit = cluster.audit();
        Path nobody = cluster.kubeconfig(cluster.serviceAccountToken(namespace, "nobody"));

        cluster.kubectl("--kubeconfig=" + cluster.kubeconfig(), "-n", namespace, "create", "configmap", "a");
        assertThatThrownBy(() -> cluster.kubectl("--kubeconfig=" + nobody, "-n", namespace, "delete", "cm", "a"))
                .hasMessageContaining("Forbidden");

        await().untilAsserted(() -> assertThat(audit.writes("configmaps"))
                .extracting(Request::user, Request::verb, Request::name, Request::code)
                .containsExactly(
                        tuple("serai", "create", "a", 201),
                        tuple("system:serviceaccount:" + namespace + ":nobody", "delete", "a", 403)));
    }

    @Test
    void aKindIsServedFromWhenItsCrdIsInstalledUntilItIsRemoved() {
        TestCluster cluster = TestCluster.shared();
        cluster.installConstraintCrd("Fleeting", "{type: object, properties: {limit: {type: integer}}}");

        Json stored = cluster.apply("""
                {apiVersion: constraints.gatekeeper.sh/v1beta1, kind: Fleeting, metadata: {name: a},
                 spec: {parameters: {limit: 1}}}""");
        assertThat(stored.get("spec", "enforcementAction").text()).isEqualTo("deny");

        cluster.removeCrd("Fleeting.constraints.gatekeeper.sh");
        assertThat(cluster.list("Fleeting.constraints.gatekeeper.sh", "")).isEmpty();
    }

    private static void script(Path file, String commands) throws IOException {
        Files.writeString(file, "#!/bin/sh\n" + commands + "\n").toFile().setExecutable(true);
    }

    private static List<ProcessHandle> children() {
        return ProcessHandle.current().descendants().toList();
    }
}
