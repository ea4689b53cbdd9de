package dev.serai.manifests.gitops;

import dev.serai.manifests.ChartCache;
import dev.serai.manifests.Charts;
import dev.serai.manifests.Checkout;
import dev.serai.manifests.Fetching;
import dev.serai.manifests.Helm;
import dev.serai.manifests.Kustomize;
import dev.serai.manifests.RenderCache;
import dev.serai.manifests.RenderException;
import dev.serai.manifests.Scratch;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import dev.serai.resource.Unread;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * {@code --repo}: finds a repository's clusters and renders each. It runs only kustomize and helm, on copies of the
 * files that they need, and equal input is rendered once.
 *
 * @param cluster the only one that is wanted; empty for all
 * @param localCharts a chart's name, and the folder that stands in for it
 * @param cache for charts and their output
 * @param progress is told the number of builds that are done, from any thread, and last {@link #DONE}
 */
public record GitOpsRepository(
        Path folder, String cluster, Map<String, Path> localCharts, boolean offline, Path cache, IntConsumer progress) {
    public static final int DONE = -1;

    /** The work tree alone. */
    public List<ClusterChange> read() {
        return read(Optional.empty());
    }

    /**
     * Against the same folder in a base, which must stay while sources are asked for. If the change edits
     * {@code serai.yaml}, each cluster comes twice: by the change's file, and then by the base's.
     */
    public List<ClusterChange> compare(Path base) {
        return read(Optional.of(new SourceTree(folder, base)));
    }

    private List<ClusterChange> read(Optional<SourceTree> base) {
        if (!Files.isDirectory(folder)) {
            throw new CannotRunException(Text.line(folder + " is no folder; give --repo the top of a repository."));
        }
        SourceTree tree = new SourceTree(folder, folder);
        List<RepositorySettings> settings = Stream.concat(
                        Stream.of(RepositorySettings.in(tree)), base.stream().map(GitOpsRepository::earlierSettings))
                .distinct()
                .toList();
        ExecutorService workers =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors() + 1);
        try (Scratch scratch = Scratch.create("render")) {
            Rendering rendering = new Rendering(scratch, workers, tree, base);
            // Every base first, since the hosts that those name are the ones that get credentials.
            List<Optional<SortedMap<String, Inventory>>> bases = settings.stream()
                    .map(each -> base.map(old -> rendering.render(old, each)))
                    .toList();
            base.ifPresent(old -> rendering.fetching.distrustNewHosts());
            List<ClusterChange> changes = new ArrayList<>();
            for (int i = 0; i < settings.size(); i++) {
                changes.addAll(paired(bases.get(i), rendering.render(tree, settings.get(i)), tree, settings.get(i)));
            }
            return picked(changes);
        } catch (RenderException e) {
            throw new CannotRunException(Text.line("Cannot read " + folder + ": " + e.getMessage() + "."), e);
        } finally {
            workers.shutdownNow();
            progress.accept(DONE);
        }
    }

    // A change that mends the file must be able to pass.
    private static RepositorySettings earlierSettings(SourceTree base) {
        try {
            return RepositorySettings.in(base);
        } catch (CannotRunException e) {
            return RepositorySettings.NONE;
        }
    }

    private static List<ClusterChange> paired(
            Optional<SortedMap<String, Inventory>> base,
            SortedMap<String, Inventory> change,
            SourceTree tree,
            RepositorySettings settings) {
        Map<String, Inventory> old = base.map(TreeMap::new).orElseGet(TreeMap::new);
        Set<Inventory> gone = old.entrySet().stream()
                .filter(each -> !change.containsKey(each.getKey()))
                .map(Map.Entry::getValue)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Set<Inventory> matched = new HashSet<>();
        List<ClusterChange> changes = new ArrayList<>();
        change.forEach((name, now) -> {
            // A cluster under a new name is the one that went and has most in common with it.
            Inventory was = old.getOrDefault(
                    name,
                    gone.stream()
                            .filter(each -> common(each, now) > 0)
                            .max(Comparator.comparingLong(each -> common(each, now)))
                            .orElseGet(Inventory::new));
            matched.add(was);
            changes.add(ClusterChange.of(name, base.map(any -> was), now, tree, settings.severity()));
        });
        old.forEach((name, was) -> {
            if (!matched.contains(was)) {
                changes.add(ClusterChange.of(
                        name, Optional.of(was), remains(was, change.values(), tree), tree, settings.severity()));
            }
        });
        return changes;
    }

    private static long common(Inventory one, Inventory other) {
        return one.objects.keySet().stream().filter(other.objects::containsKey).count();
    }

    /** Of a cluster that is no longer found: nothing, unless its root is still there and may just be broken. */
    private static Inventory remains(Inventory was, Collection<Inventory> others, SourceTree tree) {
        Inventory remains = new Inventory();
        Set<String> followed = others.stream()
                .flatMap(each -> each.objects.values().stream())
                .map(each -> each.root().file())
                .collect(Collectors.toSet());
        was.objects.values().stream()
                .map(each -> each.root().file())
                .distinct()
                .filter(file -> tree.isFile(file) && !followed.contains(file))
                .forEach(file -> remains.unread.add(new Unread(
                        tree.shown(file),
                        1,
                        null,
                        "it was the root of a cluster, and no longer reads as one",
                        "",
                        "",
                        true)));
        return remains;
    }

    private List<ClusterChange> picked(List<ClusterChange> all) {
        List<ClusterChange> picked = all.stream()
                .filter(each -> cluster.isEmpty() || each.name().equals(cluster))
                .toList();
        if (picked.isEmpty()) {
            throw new CannotRunException(Text.line(
                    all.isEmpty()
                            ? "There is no Kubernetes object in " + folder
                                    + "; give --repo the top of a repository, or -f some manifests."
                            : "There is no cluster " + Text.quote(cluster) + "; give --cluster one of " + names(all)
                                    + "."));
        }
        return picked;
    }

    /** The objects of the one cluster that there is, or that was picked. */
    public ClusterChange readOne() {
        List<ClusterChange> all = read();
        if (all.size() > 1) {
            throw new CannotRunException(
                    Text.line(folder + " has several clusters; give --cluster one of " + names(all) + "."));
        }
        return all.get(0);
    }

    private static String names(List<ClusterChange> clusters) {
        return clusters.stream().map(ClusterChange::name).distinct().collect(Collectors.joining(", "));
    }

    /** The programs and caches that both sides share. */
    private final class Rendering {
        private final Fetching fetching = new Fetching(offline);
        private final ChartCache charts = new ChartCache(cache, fetching);
        private final AtomicInteger builds = new AtomicInteger();
        private final Set<String> remotes =
                Checkout.remotes(folder).stream().map(Side::address).collect(Collectors.toSet());
        private final Kustomize kustomize;
        private final Helm helm;
        private final ExecutorService workers;
        private final SourceTree workTree;
        private final Optional<SourceTree> base;

        Rendering(Scratch scratch, ExecutorService workers, SourceTree workTree, Optional<SourceTree> base) {
            RenderCache outputs = new RenderCache(cache);
            this.kustomize = new Kustomize(scratch, fetching, outputs);
            this.helm = new Helm(scratch, outputs);
            this.workers = workers;
            this.workTree = workTree;
            this.base = base;
        }

        SortedMap<String, Inventory> render(SourceTree tree, RepositorySettings settings) {
            Side side = new Side(
                    tree,
                    settings,
                    new HashSet<>(remotes),
                    kustomize,
                    helm,
                    new Charts(charts, local(tree, settings), tree, workTree),
                    new TreeSet<>());
            Roots finder = new Roots(side);
            List<Deployed> roots = finder.find();
            // What the base has shown to be this repository still is, even if the change deletes most of its paths.
            remotes.addAll(side.remotes());
            if (roots.isEmpty()) {
                roots = new PlainRoots(side, follower(side)).find();
            }
            // Only a root that is certain can be followed without the others.
            List<Deployed> wanted = roots.stream()
                    .filter(root -> root.cluster().equals(cluster) && finder.isCertain(root))
                    .toList();
            RootFollower follower = follower(side);
            SortedMap<String, Inventory> clusters = follower.follow(wanted.isEmpty() ? roots : wanted);
            List<Deployed> tops = roots.stream()
                    .filter(root -> finder.isCertain(root) || !follower.isDeployedByAnother(root))
                    .toList();
            if (wanted.isEmpty() && tops.size() < roots.size()) {
                clusters = follower(side).follow(finder.named(tops));
            }
            clusters.values().removeIf(each -> each.objects.isEmpty() && each.unread.isEmpty());
            return clusters;
        }

        private RootFollower follower(Side side) {
            return new RootFollower(side, workers, () -> progress.accept(builds.incrementAndGet()));
        }

        private Map<String, Charts.Folder> local(SourceTree tree, RepositorySettings settings) {
            Map<String, String> inside = new HashMap<>(settings.localCharts());
            Map<String, Charts.Folder> folders = new HashMap<>();
            Path top = folder.toAbsolutePath().normalize();
            localCharts.forEach((name, path) -> {
                Path absolute = path.toAbsolutePath().normalize();
                if (!Files.isRegularFile(path.resolve("Chart.yaml"))) {
                    throw new CannotRunException(
                            Text.line(path + " is no folder with a Chart.yaml; give --local-chart one."));
                } else if (absolute.startsWith(top)) {
                    inside.put(name, top.relativize(absolute).toString());
                } else {
                    inside.remove(name);
                    folders.put(name, Charts.Folder.at(absolute));
                }
            });
            // A folder that only one side has serves both.
            inside.forEach((name, path) -> folders.put(
                    name,
                    new Charts.Folder(
                            Stream.concat(Stream.of(tree, workTree), base.stream())
                                    .filter(each -> each.isFolder(path))
                                    .findFirst()
                                    .orElse(tree),
                            path)));
            return folders;
        }
    }
}
