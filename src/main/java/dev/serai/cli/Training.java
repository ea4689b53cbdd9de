package dev.serai.cli;

import dev.serai.operator.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import picocli.CommandLine;

/**
 * Does a little of what the commands do, for the launcher to record the classes that they load. It calls no server but
 * its own.
 */
final class Training {
    private static final String KUBECONFIG = """
            current-context: self
            contexts: [{name: self, context: {cluster: self, user: self}}]
            clusters: [{name: self, cluster: {server: "https://127.0.0.1:%d", insecure-skip-tls-verify: true}}]
            users: [{name: self, user: {token: none}}]
            """;

    /** Serai's own classes, and what only a real API server brings out: HTTP/2, gzip and PEM. */
    private static final String UNEXERCISED =
            "(dev/serai|io/netty/(handler/codec/http2|channel/embedded|util/collection)"
                    + "|org/bouncycastle/util/(io/pem|encoders))/[^-]*\\.class";

    private Training() {}

    /** @param arguments a folder of manifests, and a file to write a kubeconfig to */
    public static void main(String[] arguments) throws IOException, InterruptedException, ClassNotFoundException {
        String manifests = arguments[0];
        Serai.commandLine().execute("check", "-f", manifests);
        Serai.commandLine().execute("request", "https://pay.shop.example.com/orders", "-f", manifests);
        RunCommand run = CommandLine.populateCommand(
                new RunCommand(),
                "-f",
                manifests,
                "-p",
                "otel.sdk.disabled=true",
                "--bind=127.0.0.1",
                "--webhook-port=0",
                "--admin-port=0",
                "--console-port=0");
        try (Server server = run.start()) {
            server.awaitReady();
            Path kubeconfig = Files.writeString(
                    Path.of(arguments[1]), KUBECONFIG.formatted(server.ports().webhook()));
            // The webhook refuses to be an API server, but only after the client has done nearly all that it ever does.
            Serai.commandLine().execute("topology", "--kubeconfig=" + kubeconfig);
        }
        loadUnexercised();
        System.exit(0);
    }

    private static void loadUnexercised() throws IOException, ClassNotFoundException {
        try (ZipFile jar = new ZipFile(System.getProperty("java.class.path"))) {
            List<String> files = jar.stream()
                    .map(ZipEntry::getName)
                    .filter(file -> file.matches(UNEXERCISED))
                    .toList();
            for (String file : files) {
                Class.forName(file.replace(".class", "").replace('/', '.'), false, Training.class.getClassLoader());
            }
        }
    }
}
