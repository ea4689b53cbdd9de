package dev.serai.cli;

import dev.serai.camel.Mode;
import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.manifests.ManifestPaths;
import dev.serai.operator.FileFollower;
import dev.serai.operator.Server;
import dev.serai.operator.Settings;
import dev.serai.resource.CannotRunException;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description =
                "Runs the operator, on the kubeconfig's or the pod's cluster, or with -f on manifests as they are saved.")
final class RunCommand implements Callable<Integer> {
    @Mixin
    private FileOptions files;

    @Mixin
    private ClusterOptions cluster;

    @Mixin
    private SettingOptions options;

    // Settings reads these by their names.
    @Option(
            names = "--user-kubeconfig",
            paramLabel = "FILE",
            description = "The cluster that constraints go to. Default: the same one.")
    String userKubeconfig;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "For the webhook and admin ports. Default: 127.0.0.1; in a pod, all.")
    String bind;

    @Mixin
    PortOptions ports;

    @Option(
            names = "--webhook-cert-dir",
            paramLabel = "DIR",
            description = "Holds tls.crt and tls.key. Default: Serai makes its own.")
    String webhookCertDir;

    @Option(names = "--leader-elect", description = "Lets only the holder of the Lease serai run the watches.")
    boolean leaderElect;

    @Option(names = "--dry-run", description = "Logs each write as a diff, and sends none.")
    boolean dryRun;

    @Override
    public Integer call() throws InterruptedException {
        Server server = start();
        Serai.onSignal(server::close);
        server.awaitReady();
        new CountDownLatch(1).await();
        return 0;
    }

    /** Returns once the ports are open; the caches may still be filling. */
    Server start() throws InterruptedException {
        Settings settings = options.resolve();
        Logs.configure(settings, "info");
        Server server = new Server(settings, ConsoleAnswers::of);
        try {
            if (files.given()) {
                startOnFiles(server);
            } else {
                server.start(cluster.config());
            }
            return server;
        } catch (RuntimeException | InterruptedException e) {
            server.close();
            throw e;
        }
    }

    private void startOnFiles(Server server) throws InterruptedException {
        if (cluster.given()) {
            throw new CannotRunException("With -f Serai uses no cluster; leave out --kubeconfig and --context.");
        }
        ManifestPaths paths = files.paths();
        ManifestCluster manifests = server.own(ManifestCluster.ageless(
                () -> paths + (files.cluster().isEmpty() ? "" : ", cluster " + files.cluster())));
        server.start(Mode.MANIFESTS, manifests, manifests, operator -> {
            FileFollower follower = server.own(new FileFollower(paths, manifests));
            follower.start(operator.admissions());
            operator.runsOn(follower::saved);
        });
    }
}
