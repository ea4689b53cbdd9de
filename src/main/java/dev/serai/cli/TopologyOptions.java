package dev.serai.cli;

import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.manifests.Manifests;
import dev.serai.operator.Setting;
import dev.serai.operator.Settings;
import dev.serai.resource.CannotRunException;
import dev.serai.review.LoadedTopology;
import dev.serai.topology.Topology;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The flags of a command that asks about the topology, of a cluster or of manifests. */
final class TopologyOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Mixin
    private FileOptions files;

    @Mixin
    private ClusterOptions cluster;

    @Mixin
    private SettingOptions options;

    Optional<String> namespace() {
        return files.namespace();
    }

    /**
     * @param conditions whether objects in files are to have the conditions that Serai's routes would give them
     * @throws CannotRunException if anything that the graph is made of cannot be read
     */
    LoadedTopology load(boolean conditions) throws InterruptedException {
        if (files.given() && cluster.given()) {
            throw new CannotRunException(
                    "-f and -k read files, and --kubeconfig or --context a cluster; give only one.");
        }
        Logs.quiet();
        if (!files.given()) {
            try (ApiServer server = cluster.connect()) {
                return LoadedTopology.ofCluster(
                        server,
                        options.resolve(Map.of(Setting.JOBS, Topology.JOB)),
                        cluster.config().namespace());
            }
        }
        Settings settings = options.resolve();
        Manifests manifests = files.paths().read();
        manifests.foldedNotes().forEach(command.commandLine().getErr()::println);
        return LoadedTopology.ofFiles(files.requireAny(manifests), settings, conditions);
    }
}
