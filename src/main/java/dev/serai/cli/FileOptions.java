package dev.serai.cli;

import dev.serai.cluster.CannotRunException;
import dev.serai.cluster.manifests.ManifestPaths;
import dev.serai.cluster.manifests.Manifests;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code -f} and {@code -n}, as kubectl has them. */
final class FileOptions {
    @Option(
            names = {"-f", "--filename"},
            paramLabel = "PATH",
            description =
                    "Manifests: a file, a folder (with its subfolders), or - for standard input. May be repeated.")
    private List<String> paths = new ArrayList<>();

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAMESPACE",
            description = "The namespace of the objects asked about, and of manifests that name none.")
    private @Nullable String namespace;

    /** Whether there is any {@code -f}. */
    boolean given() {
        return !paths.isEmpty();
    }

    boolean readsStandardInput() {
        return paths.contains("-");
    }

    /** Files without objects are more likely a wrong path or a failed pipe than something that is fine. */
    Manifests requireAny(Manifests manifests) {
        if (manifests.all().isEmpty()) {
            throw new CannotRunException(
                    "There is no Kubernetes object in " + Text.line(paths().toString()) + "; give -f some manifests.");
        }
        return manifests;
    }

    Optional<String> namespace() {
        return Optional.ofNullable(namespace).filter(name -> !name.isEmpty());
    }

    ManifestPaths paths() {
        return paths(paths);
    }

    /** Other manifests, in the same default namespace. */
    ManifestPaths paths(List<String> others) {
        return new ManifestPaths(others, System.in, namespace().orElse("default"));
    }
}
