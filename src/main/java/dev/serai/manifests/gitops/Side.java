package dev.serai.manifests.gitops;

import dev.serai.manifests.Charts;
import dev.serai.manifests.Helm;
import dev.serai.manifests.Kustomize;
import dev.serai.manifests.SourceTree;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * One side of a change, the base or the work tree, with all that rendering it needs.
 *
 * @param remotes the repository's own URLs, as {@link #address} gives them
 * @param apis {@code group/version/Kind} of what has been deployed so far
 */
record Side(
        SourceTree tree,
        RepositorySettings settings,
        Set<String> remotes,
        Kustomize kustomize,
        Helm helm,
        Charts charts,
        Set<String> apis) {
    boolean excludes(String path) {
        return settings.exclude().stream().anyMatch(glob -> glob.matches(path));
    }

    /** The files at any depth of a folder, but for those that are excluded. */
    List<String> files(String folder) {
        return tree.below(folder).stream().filter(file -> !excludes(file)).toList();
    }

    /** The URL of a git repository, whatever its scheme, user, port or {@code .git}. */
    static String address(String url) {
        return url.toLowerCase(Locale.ROOT)
                .replaceFirst("^[\\w+]+://", "")
                .replaceFirst("^[^/@]*@", "")
                .replaceFirst("^([^/:]*):(\\d+/)?", "$1/")
                .replaceFirst("(\\.git)?/*$", "");
    }

    static boolean isYaml(String file) {
        return file.endsWith(".yaml") || file.endsWith(".yml");
    }
}
