package dev.serai.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.sandbox.AdminClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The cluster that {@code src/test/pods/node} has started round this process. */
final class Node {
    private static final Path FOLDER = Path.of("/run/node");
    static final Path KUBECONFIG = FOLDER.resolve("kubeconfig");

    private final AdminClient admin;

    Node() throws IOException {
        String server = kubectl("config", "view", "-o=jsonpath={.clusters[0].cluster.server}");
        String token = Files.readString(FOLDER.resolve("tokens.csv")).split(",")[0];
        this.admin = new AdminClient(URI.create(server), FOLDER.resolve("apiserver.crt"), token);
    }

    AdminClient admin() {
        return admin;
    }

    String kubectl(String... arguments) {
        try {
            return Shell.run(
                    Path.of("."),
                    Stream.concat(Stream.of("kubectl", "--kubeconfig=" + KUBECONFIG), Stream.of(arguments))
                            .toArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@link Json#ABSENT} if there is none. */
    Json get(String namespace, String resource) {
        String text = kubectl("get", "-n", namespace, resource, "--ignore-not-found", "-o=json");
        return text.isBlank() ? Json.ABSENT : JsonText.parse(text);
    }

    void apply(String yaml) {
        try {
            Path file = Files.writeString(Files.createTempFile("objects", ".yaml"), yaml);
            kubectl("apply", "--server-side", "-f", file.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> pods(String namespace) {
        return get(namespace, "pods").get("items").items().stream()
                .map(pod -> pod.get("metadata", "name").text())
                .toList();
    }

    /** Waits until the old pods have exited too, which {@code kubectl rollout status} does not. */
    void awaitRollout(String namespace) {
        kubectl("rollout", "status", "-n", namespace, "deployment/serai", "--timeout=5m");
        long replicas =
                get(namespace, "deployment/serai").get("spec", "replicas").integer(0);
        await().atMost(Pod.PATIENCE).until(() -> pods(namespace).size() == replicas);
        assertThat(get(namespace, "pods").get("items").items())
                .flatMap(pod -> pod.get("status", "containerStatuses").items())
                .allSatisfy(
                        container -> assertThat(container.get("restartCount").integer(-1))
                                .as("restarts")
                                .isZero());
    }

    /** The pod that holds the Lease, which may be gone by now. */
    String leader(String namespace) {
        return get(namespace, "lease/serai")
                .get("spec", "holderIdentity")
                .text()
                .replaceFirst("_.*", "");
    }

    String log(String namespace, String pod) {
        return kubectl("logs", "-n", namespace, pod);
    }

    String metrics(String namespace, String pod) {
        return kubectl(
                "get", "--raw", "/api/v1/namespaces/%s/pods/%s:8080/proxy/observe/metrics".formatted(namespace, pod));
    }

    /** The user and group of each pod's process, as the kernel has them. */
    List<String> identities() throws IOException {
        List<Path> processes = ProcessHandle.allProcesses()
                .filter(process -> process.info().command().orElse("").startsWith("/opt/serai/"))
                .map(process -> Path.of("/proc/" + process.pid()))
                .toList();
        List<String> identities = new ArrayList<>();
        for (Path process : processes) {
            identities.add(Files.readString(process.resolve("status"))
                    .replaceFirst("(?s).*\nUid:\\s+(\\d+).*\nGid:\\s+(\\d+).*", "$1:$2"));
        }
        return identities;
    }
}
