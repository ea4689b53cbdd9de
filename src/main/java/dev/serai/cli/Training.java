package dev.serai.cli;

import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.operator.EventLoops;
import dev.serai.operator.Server;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.JsonText;
import dev.serai.sandbox.ApiServerStandIn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Does a little of what the commands do, for the launcher to record the classes that they load. It calls no server but
 * its own.
 */
final class Training {
    private static final String WEBHOOK = """
            current-context: self
            contexts: [{name: self, context: {cluster: self, user: self}}]
            clusters: [{name: self, cluster: {server: "https://127.0.0.1:%d", insecure-skip-tls-verify: true}}]
            users: [{name: self, user: {token: none}}]
            """;

    private static final String NAMESPACE =
            "{\"apiVersion\": \"v1\", \"kind\": \"Namespace\", \"metadata\": {\"name\": \"training\"}}";
    private static final String OWN_CLASS = "dev/serai/[^-]*\\.class";

    private Training() {}

    /** @param arguments a folder of manifests, and a file to write a kubeconfig to */
    public static void main(String[] arguments) throws IOException, InterruptedException, ClassNotFoundException {
        String manifests = arguments[0];
        Serai.commandLine().execute("check", "-f", manifests);
        Serai.commandLine().execute("request", "https://pay.shop.example.com/orders", "-f", manifests);
        Path kubeconfig = Path.of(arguments[1]);
        try (Server onFiles = run("-f", manifests);
                ManifestCluster cluster = new ManifestCluster("training");
                ApiServerStandIn api = new ApiServerStandIn(EventLoops.start(), cluster)) {
            cluster.feed(onFiles.operator().files().manifests(), request -> AdmissionAnswer.UNCHANGED);
            cluster.create(JsonText.parse(NAMESPACE));
            Files.writeString(kubeconfig, api.kubeconfig());
            try (Server onCluster =
                    run("--kubeconfig=" + kubeconfig, "--operator-namespace=training", "--leader-elect")) {
                Files.writeString(
                        kubeconfig, WEBHOOK.formatted(onCluster.ports().webhook()));
                // The webhook refuses to be an API server, but only after a handshake and a request.
                Serai.commandLine().execute("topology", "--kubeconfig=" + kubeconfig);
            }
        }
        loadUnexercised();
        System.exit(0);
    }

    private static Server run(String... input) throws InterruptedException {
        String[] arguments = Stream.concat(
                        Stream.of(
                                "run",
                                "-p",
                                "otel.sdk.disabled=true",
                                "--bind=127.0.0.1",
                                "--webhook-port=0",
                                "--admin-port=0",
                                "--console-port=0"),
                        Stream.of(input))
                .toArray(String[]::new);
        RunCommand run = Serai.commandLine(arguments)
                .parseArgs(arguments)
                .subcommand()
                .commandSpec()
                .commandLine()
                .getCommand();
        Server server = run.start();
        server.awaitReady();
        server.operator().awaitRest();
        return server;
    }

    private static void loadUnexercised() throws IOException, ClassNotFoundException {
        try (ZipFile jar = new ZipFile(System.getProperty("java.class.path"))) {
            List<String> files = jar.stream()
                    .map(ZipEntry::getName)
                    .filter(file -> file.matches(OWN_CLASS))
                    .toList();
            for (String file : files) {
                Class.forName(file.replace(".class", "").replace('/', '.'), false, Training.class.getClassLoader());
            }
        }
    }
}
