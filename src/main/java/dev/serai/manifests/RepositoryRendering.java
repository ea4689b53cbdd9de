package dev.serai.manifests;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** {@code --repo}: one cluster of a repository, as one input among others. */
final class RepositoryRendering extends Rendering {
    private final Supplier<Manifests> cluster;

    RepositoryRendering(Path folder, Supplier<Manifests> cluster) {
        super(folder, List.of(), false);
        this.cluster = cluster;
    }

    @Override
    boolean isIn(Tree tree) {
        return true;
    }

    @Override
    ManifestFile read(Tree tree, String namespace) {
        if (tree != Tree.WORKING) {
            throw new IllegalStateException("A repository is compared with its base cluster by cluster");
        }
        return ManifestFile.of(cluster.get());
    }

    @Override
    List<Path> sources() {
        return List.of(folder);
    }
}
