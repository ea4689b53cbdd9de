package dev.serai.cli;

import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.apiserver.Kubeconfig;
import dev.serai.cluster.kubeconfig.Session;
import dev.serai.operator.EventLoops;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a cluster, as kubectl has them. */
final class ClusterOptions {
    @Option(
            names = "--kubeconfig",
            paramLabel = "FILE",
            description = "Default: KUBECONFIG, ~/.kube/config, then the pod's account.")
    private @Nullable Path kubeconfig;

    @Option(names = "--context", paramLabel = "NAME", description = "Default: the kubeconfig's current one.")
    private @Nullable String context;

    private @Nullable Session config;

    /** Whether either flag is there. */
    boolean given() {
        return kubeconfig != null || context != null;
    }

    /** Loaded once, so that a pipe is read once and a plugin runs once. */
    Session config() {
        if (config == null) {
            config = Kubeconfig.load(kubeconfig, context);
        }
        return config;
    }

    /** For a command that ends the process soon: the threads that it starts are daemons, and are left to that. */
    ApiServer connect() {
        return new ApiServer(config(), EventLoops.start()).checked();
    }
}
