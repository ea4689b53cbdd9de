package dev.serai.cli;

import dev.serai.manifests.ManifestPaths;
import dev.serai.manifests.Manifests;
import dev.serai.manifests.Rendering;
import dev.serai.manifests.gitops.ClusterChange;
import dev.serai.manifests.gitops.GitOpsRepository;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code -f}, {@code -k} and {@code -n}, as kubectl has them, a Helm chart, and a repository. */
final class FileOptions {
    @Option(
            names = {"-f", "--filename"},
            paramLabel = "PATH",
            description =
                    "Manifests: a file, a folder (with its subfolders), or - for standard input. May be repeated.")
    private List<String> paths = new ArrayList<>();

    @Option(
            names = {"-k", "--kustomize"},
            paramLabel = "DIR",
            description = "A kustomization, which kustomize or else kubectl renders. May be repeated.")
    private List<Path> kustomizations = new ArrayList<>();

    @Option(names = "--chart", paramLabel = "DIR", description = "A Helm chart, which helm renders.")
    private @Nullable Path chart;

    @Option(names = "--values", paramLabel = "FILE", description = "Values for --chart. May be repeated.")
    private List<Path> values = new ArrayList<>();

    @Option(
            names = "--render-flag",
            paramLabel = "FLAG",
            description = "Passed on to kustomize or helm, as in --render-flag=--enable-helm. May be repeated.")
    private List<String> renderFlags = new ArrayList<>();

    @Mixin
    private RepositoryOptions repository;

    private volatile String cluster = "";

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAMESPACE",
            description = "The namespace of the objects asked about, and of manifests that name none.")
    private @Nullable String namespace;

    /** Whether any manifests are named. */
    boolean given() {
        return !renderings().isEmpty() || !paths.isEmpty();
    }

    /** As {@link #given}, with no word on flags that lack their input. */
    boolean namesAny() {
        return hasOthers() || repository.given();
    }

    private boolean hasOthers() {
        return !paths.isEmpty() || !kustomizations.isEmpty() || chart != null;
    }

    void assumeRepository() {
        repository.assumeHere();
    }

    boolean hasRepository() {
        return repository.given();
    }

    /** The repository, if that is all the input. */
    Optional<GitOpsRepository> repositoryAlone() {
        return hasOthers() ? Optional.empty() : repository.repository();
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
        return new ManifestPaths(paths, renderings(), System.in, namespace().orElse("default"));
    }

    private List<Rendering> renderings() {
        if (chart == null && !values.isEmpty()) {
            throw new CannotRunException("--values are for a Helm chart; name it with --chart.");
        }
        if (!renderFlags.isEmpty() && kustomizations.isEmpty() == (chart == null)) {
            throw new CannotRunException("--render-flag is for one program; give it with either -k or --chart.");
        }
        if (kustomizations.contains(Path.of("")) || Path.of("").equals(chart)) {
            throw new CannotRunException("The folder to render is empty text; name one, or . for this one.");
        }
        List<Rendering> renderings = new ArrayList<>();
        kustomizations.forEach(
                folder -> renderings.add(Rendering.kustomize(folder, renderFlags, repository.offline())));
        Stream.ofNullable(chart)
                .forEach(folder -> renderings.add(Rendering.helm(folder, values, renderFlags, repository.offline())));
        repository
                .repository()
                .ifPresent(each -> renderings.add(Rendering.repository(each.folder(), () -> {
                    ClusterChange one = each.readOne();
                    cluster = one.name();
                    return one.change();
                })));
        return renderings;
    }

    /** The cluster of the repository that was last read; empty without one. */
    String cluster() {
        return cluster;
    }

    /** Other manifests, in the same default namespace. */
    ManifestPaths paths(List<String> others) {
        return new ManifestPaths(others, System.in, namespace().orElse("default"));
    }
}
