package dev.serai.cli;

import dev.serai.operator.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;

/**
 * Does a little of what {@code check} and {@code run} do, for the launcher to record the classes that they load. It
 * calls no server but its own.
 */
final class Training {
    private static final String KUBECONFIG = """
            current-context: self
            contexts: [{name: self, context: {cluster: self, user: self}}]
            clusters: [{name: self, cluster: {server: "https://127.0.0.1:%d", insecure-skip-tls-verify: true}}]
            users: [{name: self, user: {token: none}}]
            """;

    private Training() {}

    /** @param arguments a folder of manifests, and a file to write a kubeconfig to */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Serai.commandLine().execute("check", "-f", arguments[0]);
        RunCommand run = CommandLine.populateCommand(
                new RunCommand(),
                "-f",
                arguments[0],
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
        System.exit(0);
    }
}
