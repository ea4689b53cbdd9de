package dev.serai.manifests.gitops;

import dev.serai.manifests.SourceTree;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What the cluster of a root is called. */
final class ClusterNames {
    private static final String ARGO_CLUSTER = "in-cluster";

    private static final Pattern GENERIC =
            Pattern.compile("(?:(?:^|/)(?:flux|flux-system|clusters?|config|kubernetes|k8s|base|bootstrap))+$");

    private ClusterNames() {}

    /** @param folders those of all of Flux's roots */
    static String ofFlux(String folder, Set<String> folders) {
        return folders.stream()
                                .filter(other -> name(other).equals(name(folder)))
                                .count()
                        > 1
                ? folder.replaceFirst("^(.*/)?clusters/", "")
                : name(folder);
    }

    /** Roots of one name in several folders are those of several installations, each of which is its own cluster. */
    static String ofArgo(Deployed root, List<Deployed> roots) {
        return roots.stream()
                .filter(each -> roots.stream()
                        .anyMatch(other -> other.ref().equals(each.ref())
                                && !other.file().equals(each.file())
                                && !other.spec().equals(each.spec())))
                .map(each -> distinctive(each, roots))
                .filter(place -> root.file().startsWith(place))
                .findFirst()
                .map(place -> SourceTree.nameOf(place.replaceFirst("/$|\\.ya?ml$", "")))
                .orElse(ARGO_CLUSTER);
    }

    /** The shortest start of its path that no root of the same name shares. */
    private static String distinctive(Deployed root, List<Deployed> roots) {
        for (int end = root.file().indexOf('/'); end >= 0; end = root.file().indexOf('/', end + 1)) {
            String start = root.file().substring(0, end + 1);
            if (roots.stream()
                    .noneMatch(other -> other != root
                            && other.ref().equals(root.ref())
                            && other.file().startsWith(start))) {
                return start;
            }
        }
        return root.file();
    }

    /** {@code clusters/production} is {@code production}, and so is {@code kubernetes/production/flux}. */
    private static String name(String folder) {
        String name = SourceTree.nameOf(GENERIC.matcher(folder).replaceFirst(""));
        return !name.isEmpty() ? name : folder.isEmpty() ? "cluster" : SourceTree.nameOf(folder);
    }
}
