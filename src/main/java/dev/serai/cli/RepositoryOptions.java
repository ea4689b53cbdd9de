package dev.serai.cli;

import dev.serai.manifests.ChartCache;
import dev.serai.manifests.gitops.GitOpsRepository;
import dev.serai.resource.CannotRunException;
import java.io.FileDescriptor;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --repo} and what goes with it. */
final class RepositoryOptions {
    private static final boolean ON_TERMINAL = System.console() != null && !"dumb".equals(System.getenv("TERM"));
    private static final PrintWriter PROGRESS = Terminal.writer(FileDescriptor.err);

    @Option(
            names = "--repo",
            paramLabel = "DIR",
            description = "A repository, rendered as Flux or Argo CD would deploy it.")
    private @Nullable Path folder;

    @Option(names = "--cluster", paramLabel = "NAME", description = "One of the repository's clusters.")
    private @Nullable String cluster;

    @Option(
            names = "--local-chart",
            paramLabel = "NAME=DIR",
            description = "A folder that stands in for the chart NAME in --repo. May be repeated.")
    private Map<String, Path> localCharts = new LinkedHashMap<>();

    @Option(names = "--offline", description = "Fetches nothing: no chart, and no remote base.")
    private boolean offline;

    boolean offline() {
        return offline;
    }

    /** Takes the current folder for the repository. */
    void assumeHere() {
        folder = Path.of(".");
    }

    boolean given() {
        return folder != null;
    }

    Optional<GitOpsRepository> repository() {
        if (folder == null && (cluster != null || !localCharts.isEmpty())) {
            throw new CannotRunException(
                    (cluster != null ? "--cluster" : "--local-chart") + " is for a repository; name it with --repo.");
        }
        if (Path.of("").equals(folder) || "".equals(cluster)) {
            throw new CannotRunException(
                    "--repo or --cluster is empty text; name a folder, such as . for this one, or a cluster.");
        }
        return Optional.ofNullable(folder)
                .map(top -> new GitOpsRepository(
                        top,
                        Objects.toString(cluster, ""),
                        localCharts,
                        offline,
                        ChartCache.usual(),
                        RepositoryOptions::showProgress));
    }

    /** The cursor goes back to the start of the line, which is cleared at the end. */
    private static void showProgress(int builds) {
        if (ON_TERMINAL) {
            PROGRESS.print(builds == GitOpsRepository.DONE ? "\033[K" : "\033[KRendering: " + builds + " builds\r");
            PROGRESS.flush();
        }
    }
}
