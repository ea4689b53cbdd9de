package dev.serai.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.sandbox.FreePort;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plays the kubelet for one pod: unpacks the image into a folder, lays out the mounts, and starts its entry point.
 * Absolute paths are moved into that folder, and ports to free ones on loopback.
 */
final class Pod implements AutoCloseable {
    static final String NAMESPACE = "serai-system";
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Path IMAGE = Path.of("target", "image.tar").toAbsolutePath();
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private final TestCluster cluster;
    private final Path folder;
    private final Path root;
    private final Json pod;
    private final Json container;
    private final Map<Long, Integer> ports = Map.of(8080L, FreePort.next(), 8443L, FreePort.next());
    private final List<Path> laidOut;
    private final Process process;

    /** The API server admits the pod first, under the namespace's Pod Security profile. */
    Pod(TestCluster cluster, Json template, Path parent) throws IOException {
        this.cluster = cluster;
        this.folder = Files.createTempDirectory(parent, "pod");
        this.root = Files.createDirectory(folder.resolve("root"));
        this.pod = cluster.create("""
                {apiVersion: v1, kind: Pod, metadata: {namespace: %s, generateName: serai-, labels: %s}, spec: %s}
                """.formatted(NAMESPACE, template.get("metadata", "labels"), template.get("spec")));
        this.container = pod.get("spec", "containers").items().get(0);
        Json image = unpack();
        mount();
        ProcessBuilder builder = new ProcessBuilder(command(image))
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.environment().clear();
        builder.environment().putAll(environment(image));
        this.laidOut = files();
        this.process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    Pod awaitProbes() {
        for (String probe : List.of("startupProbe", "livenessProbe", "readinessProbe")) {
            await().atMost(PATIENCE)
                    .failFast(() -> assertThat(process.isAlive()).as(log()).isTrue())
                    .until(() -> answers(container.get(probe, "httpGet")));
        }
        return this;
    }

    /** Where the Service would send a request, if it selects this pod. */
    int portBehindService() {
        Json service = cluster.get("Service", NAMESPACE, "serai");
        assertThat(pod.get("metadata", "labels").textFields())
                .containsAllEntriesOf(service.get("spec", "selector").textFields());
        return ports.get(
                service.get("spec", "ports").items().get(0).get("targetPort").integer(0));
    }

    /** There is no kube-proxy, so the Service becomes an alias of loopback. The certificate must still bear its name. */
    void receiveWebhookCalls() {
        String patch =
                "[{op: replace, path: /webhooks/0/clientConfig/service/port, value: " + portBehindService() + "}]";
        cluster.patch("Service", NAMESPACE, "serai", "spec: {type: ExternalName, externalName: 127.0.0.1}");
        cluster.kubectl("patch", "mutatingwebhookconfiguration/serai-mesh-webhook", "--type=json", "-p", patch);
    }

    /** Brings the mounts up to date as the kubelet does: the files are links through {@code ..data}, which it swaps. */
    void mount() throws IOException {
        for (Json mount : container.get("volumeMounts").items()) {
            Path path = Path.of(root + mount.get("mountPath").text());
            Map<String, String> files = volume(mount.get("name"));
            if (mount.get("subPath").exists()) {
                Files.createDirectories(path.getParent());
                Files.writeString(path, moved(files.get(mount.get("subPath").text())));
                continue;
            }
            Path version = Files.createTempDirectory(Files.createDirectories(path), "..");
            for (Map.Entry<String, String> file : files.entrySet()) {
                Files.writeString(version.resolve(file.getKey()), file.getValue());
            }
            Path link = Files.createSymbolicLink(path.resolve("..data_tmp"), version.getFileName());
            Files.move(link, path.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);
            for (String name : files.keySet()) {
                if (!Files.exists(path.resolve(name))) {
                    Files.createSymbolicLink(path.resolve(name), Path.of("..data", name));
                }
            }
        }
    }

    /** What a read-only root file system would have refused: new files, in the home and temporary folders too. */
    List<Path> written() throws IOException {
        return files().stream().filter(file -> !laidOut.contains(file)).toList();
    }

    String name() {
        return pod.get("metadata", "name").text();
    }

    String log() throws IOException {
        return new String(Files.readAllBytes(folder.resolve("log")), StandardCharsets.UTF_8);
    }

    int awaitExit() {
        await().atMost(PATIENCE).until(() -> !process.isAlive());
        return process.exitValue();
    }

    /** With SIGTERM, so that the Lease is free for the next. */
    @Override
    public void close() {
        process.destroy();
        awaitExit();
    }

    private Json unpack() throws IOException {
        Shell.run(folder, "tar", "xf", IMAGE);
        Json manifest = JsonText.parse(Files.readString(folder.resolve("manifest.json")))
                .items()
                .get(0);
        assertThat(manifest.get("RepoTags").texts())
                .contains(container.get("image").text());
        for (String layer : manifest.get("Layers").texts()) {
            Shell.run(root, "tar", "--warning=no-unknown-keyword", "-xzf", folder.resolve(layer));
        }
        Json image = JsonText.parse(
                        Files.readString(folder.resolve(manifest.get("Config").text())))
                .get("config");
        // With runAsNonRoot the kubelet refuses a name, and 0.
        assertThat(image.get("User").text()).matches("[1-9]\\d*(:\\d+)?");
        return image;
    }

    private List<String> command(Json image) {
        List<String> command = Stream.of("Entrypoint", "Cmd")
                .flatMap(part -> image.get(part).texts().stream())
                .map(this::moved)
                .collect(Collectors.toCollection(ArrayList::new));
        // With -Xshare:on, the start fails unless the image's class data fits.
        command.addAll(1, List.of("-Xshare:on", "-Duser.home=" + root, "-Djava.io.tmpdir=" + root.resolve("tmp")));
        return command;
    }

    private Map<String, String> environment(Json image) throws IOException {
        Map<String, String> environment = new HashMap<>();
        image.get("Env").texts().stream()
                .map(variable -> variable.split("=", 2))
                .forEach(parts -> environment.put(parts[0], moved(parts[1])));
        container
                .get("env")
                .items()
                .forEach(each -> environment.put(
                        each.get("name").text(), moved(each.get("value").text())));
        String token = cluster.kubectl(
                "create",
                "token",
                "-n",
                NAMESPACE,
                pod.get("spec", "serviceAccountName").text());
        environment.putAll(Map.of(
                "HOSTNAME", name(),
                "KUBERNETES_SERVICE_HOST", cluster.plane().server().getHost(),
                "KUBERNETES_SERVICE_PORT",
                        String.valueOf(cluster.plane().server().getPort()),
                // fabric8's way to move the account's files out of /var/run/secrets.
                "KUBERNETES_AUTH_SERVICEACCOUNT_TOKEN",
                        Files.writeString(root.resolve("token"), token.strip()).toString(),
                "KUBERNETES_CERTS_CA_FILE", cluster.plane().certificate().toString(),
                "BIND", "127.0.0.1",
                "ADMIN_PORT", ports.get(8080L).toString(),
                "WEBHOOK_PORT", ports.get(8443L).toString(),
                "CONSOLE_PORT", "0"));
        return environment;
    }

    private Map<String, String> volume(Json name) {
        Json volume = pod.get("spec", "volumes").items().stream()
                .filter(each -> each.get("name").equals(name))
                .findFirst()
                .orElseThrow();
        if (volume.get("configMap").exists()) {
            return cluster.get(
                            "ConfigMap",
                            NAMESPACE,
                            volume.get("configMap", "name").text())
                    .get("data")
                    .textFields();
        }
        Map<String, String> files = new HashMap<>(cluster.get(
                        "Secret", NAMESPACE, volume.get("secret", "secretName").text())
                .get("data")
                .textFields());
        files.replaceAll((key, text) -> new String(Base64.getDecoder().decode(text), StandardCharsets.UTF_8));
        return files;
    }

    private boolean answers(Json probe) throws IOException, InterruptedException {
        URI uri = URI.create("http://127.0.0.1:" + ports.get(probe.get("port").integer(0))
                + probe.get("path").text());
        try {
            return HTTP.send(HttpRequest.newBuilder(uri).build(), BodyHandlers.discarding())
                            .statusCode()
                    == 200;
        } catch (ConnectException e) {
            return false;
        }
    }

    private String moved(String text) {
        return text.replaceAll("(?<![\\w.-])(?=/opt/|/etc/)", Matcher.quoteReplacement(root.toString()));
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.toList();
        }
    }
}
