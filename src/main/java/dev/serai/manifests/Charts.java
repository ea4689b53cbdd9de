package dev.serai.manifests;

import dev.serai.resource.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds the charts that one side of a change asks for: in a local folder if there is one for the name, or else pulled. */
public final class Charts {
    private static final int DEEPEST = 8;

    private final ChartCache cache;
    private final Map<String, Folder> local;
    private final SourceTree repository;
    private final SourceTree workTree;
    private final Memo<Folder, Chart> loaded = new Memo<>();

    /** A folder with a {@code Chart.yaml}. */
    public record Folder(SourceTree tree, String path) {
        /** One that the user named, whose {@code file://} dependencies may be anywhere. */
        public static Folder at(Path absolute) {
            Path root = Objects.requireNonNull(absolute.getRoot());
            return new Folder(
                    new SourceTree(root, root), root.relativize(absolute).toString());
        }
    }

    /** @param workTree where {@code helm dependency build} may have left archives that git does not have */
    public Charts(ChartCache cache, Map<String, Folder> local, SourceTree repository, SourceTree workTree) {
        this.cache = cache;
        this.local = local;
        this.repository = repository;
        this.workTree = workTree;
    }

    public Chart in(String folder) {
        return load(new Folder(repository, folder));
    }

    /** @param url of a chart repository, or of a registry without the chart's name */
    public Chart named(String name, String url, String version) {
        return load(find(name, url, version));
    }

    public boolean hasLocal(String name) {
        return local.containsKey(name);
    }

    private Folder find(String name, String url, String version) {
        return Optional.ofNullable(local.get(name)).orElseGet(() -> new Folder(cache.pull(name, url, version), ""));
    }

    private Chart load(Folder folder) {
        return loaded.get(folder, () -> {
            Bundle bundle = new Bundle();
            Set<String> inputs = new TreeSet<>();
            add(folder, "", bundle, inputs, List.of());
            return new Chart(bundle, inputs);
        });
    }

    private void add(Folder folder, String prefix, Bundle bundle, Set<String> inputs, List<Folder> above) {
        if (above.contains(folder) || above.size() > DEEPEST || bundle.files().size() > 50_000) {
            throw new RenderException(
                    "the dependencies of " + folder.tree.shown(folder.path) + " form a loop, or are too many");
        }
        Json chart = folder.tree.json(SourceTree.resolve(folder.path, "Chart.yaml"));
        for (String file : folder.tree.below(folder.path)) {
            String name = folder.path.isEmpty() ? file : file.substring(folder.path.length() + 1);
            // A schema may be a URL, which helm would fetch.
            if (!name.endsWith("values.schema.json")) {
                bundle.files().put(prefix + name, folder.tree.bytes(file));
            }
            if (folder.tree == repository) {
                inputs.add(file);
            }
        }
        List<Folder> chain = new ArrayList<>(above);
        chain.add(folder);
        for (Json dependency : chart.get("dependencies").items()) {
            String name = dependency.get("name").text();
            String url = dependency.get("repository").text();
            String version = locked(folder, name)
                    .orElse(String.valueOf(dependency.get("version").value()));
            String below = prefix + "charts/" + SourceTree.nameOf(name);
            String archive = SourceTree.resolve(folder.path, "charts/" + name + "-" + version + ".tgz");
            if (url.isEmpty() || bundle.files().containsKey(below + "/Chart.yaml") || holdsArchive(bundle, below)) {
                continue;
            } else if (url.startsWith("file://")) {
                add(
                        new Folder(folder.tree, SourceTree.resolve(folder.path, url.substring("file://".length()))),
                        below + "/",
                        bundle,
                        inputs,
                        chain);
            } else if (folder.tree == repository && workTree.isFile(archive)) {
                bundle.files().put(below + "-" + version + ".tgz", workTree.bytes(archive));
            } else {
                add(find(name, url, version), below + "/", bundle, inputs, chain);
            }
        }
    }

    private static boolean holdsArchive(Bundle bundle, String stem) {
        return bundle.files().subMap(stem + "-", stem + ".").keySet().stream()
                .anyMatch(file -> file.substring(stem.length()).matches("-v?\\d[^/]*\\.tgz"));
    }

    // Only a range needs the lock: helm refuses a lock that disagrees with an exact version.
    private static Optional<String> locked(Folder folder, String name) {
        String lock = SourceTree.resolve(folder.path, "Chart.lock");
        boolean exact = versionIn(folder, "Chart.yaml", name)
                .filter(ChartCache::isExact)
                .isPresent();
        return exact || !folder.tree.isFile(lock) ? Optional.empty() : versionIn(folder, "Chart.lock", name);
    }

    private static Optional<String> versionIn(Folder folder, String file, String name) {
        return folder.tree.json(SourceTree.resolve(folder.path, file)).get("dependencies").items().stream()
                .filter(each -> each.get("name").text().equals(name))
                .map(each -> String.valueOf(each.get("version").value()))
                .findFirst();
    }
}
