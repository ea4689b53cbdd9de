package dev.serai.manifests.gitops;

import dev.serai.manifests.Edits;
import dev.serai.manifests.RenderException;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The roots of a repository with neither Flux nor Argo CD: its top kustomizations, its charts, and the files that none
 * of those reads. Roots that define one object differently are overlays, and each name of a folder is then a cluster.
 */
record PlainRoots(Side side, RootFollower follower) {
    static final String CLUSTER = "default";

    private static final String HERE = "here";

    List<Deployed> find() {
        side.remotes().add(HERE);
        List<String> files = side.files("").stream()
                .filter(file -> !("/" + file).contains("/."))
                .toList();
        List<String> charts = files.stream()
                .filter(file -> SourceTree.nameOf(file).equals("Chart.yaml"))
                .toList();
        List<Deployed> roots = new ArrayList<>();
        for (String file : files) {
            String folder = SourceTree.folderOf(file);
            boolean inChart = charts.stream()
                    .anyMatch(chart -> !chart.equals(file) && SourceTree.isWithin(file, SourceTree.folderOf(chart)));
            boolean builds = charts.contains(file)
                    || side.tree().kustomization(folder).filter(file::equals).isPresent();
            if (!inChart && builds && !holds(file, "(?m)^(kind: *\"?Component|type: *\"?library)")) {
                roots.add(root(file, Map.of("path", "./" + folder)));
            }
        }
        RootFollower.requireFew(roots.size());
        List<Output> built = follower.render(roots);
        Map<String, Long> readers = built.stream()
                .flatMap(output -> output.inputs.stream().filter(file -> !file.equals(output.by.file())))
                .collect(Collectors.groupingBy(file -> file, Collectors.counting()));
        List<Output> tops = new ArrayList<>(built.stream()
                .filter(output -> !readers.containsKey(output.by.file()))
                .toList());
        List<Deployed> loose = files.stream()
                .filter(file -> (Side.isYaml(file) || file.endsWith(".json"))
                        && !readers.containsKey(file)
                        && !file.equals(RepositorySettings.FILE))
                .filter(file -> !isBuilt(file, charts) && holds(file, "apiVersion\\W*:") && holds(file, "kind\\W*:"))
                .map(file -> root(
                        file,
                        Map.of(
                                "path",
                                "./" + SourceTree.folderOf(file),
                                "directory",
                                Map.of("include", SourceTree.nameOf(file).replaceAll("[*?\\[{]", "?")))))
                .toList();
        tops.addAll(follower.render(loose));
        return clustered(tops);
    }

    // A file beside a kustomization that does not list it is not deployed.
    private boolean isBuilt(String file, List<String> charts) {
        return side.tree().kustomization(SourceTree.folderOf(file)).isPresent()
                || charts.stream().anyMatch(chart -> SourceTree.isWithin(file, SourceTree.folderOf(chart)));
    }

    private boolean holds(String file, String pattern) {
        try {
            return Pattern.compile(pattern).matcher(side.tree().text(file)).find();
        } catch (RenderException e) {
            return pattern.contains("\\W");
        }
    }

    private Deployed root(String file, Map<String, Object> source) {
        Json here = Edits.with(Json.of(source), "repoURL", HERE);
        String folder = SourceTree.nameOf(SourceTree.folderOf(file));
        Json named = file.endsWith("Chart.yaml")
                ? Edits.with(
                        here,
                        "helm",
                        Map.of(
                                "releaseName",
                                folder.matches("[a-z0-9]([a-z0-9-]{0,50}[a-z0-9])?") ? folder : "release-name"))
                : here;
        return Roots.in(
                CLUSTER,
                Roots.assume(
                        "argoproj.io/v1alpha1",
                        "Application",
                        "argocd",
                        file,
                        Map.of("source", named.toMap()),
                        file,
                        side));
    }

    private static List<Deployed> clustered(List<Output> tops) {
        Map<Ref, Deployed> first = new HashMap<>();
        Set<String> overlays = new HashSet<>();
        for (Output output : tops) {
            for (Deployed object : output.objects) {
                Deployed earlier = Objects.requireNonNullElse(first.putIfAbsent(object.ref(), object), object);
                String folder = SourceTree.folderOf(earlier.root().file());
                boolean oneBase = earlier.file().equals(object.file());
                if (!folder.equals(SourceTree.folderOf(output.by.file()))
                        && RouteHints.isRouting(object.ref().kind())
                        && (oneBase || !earlier.spec().equals(object.spec()))) {
                    overlays.addAll(List.of(SourceTree.nameOf(folder), name(output)));
                }
            }
        }
        List<Deployed> roots = new ArrayList<>();
        for (Output output : tops) {
            Collection<String> clusters = overlays.isEmpty()
                    ? List.of(CLUSTER)
                    : overlays.contains(name(output)) ? List.of(name(output)) : overlays;
            clusters.forEach(cluster -> roots.add(Roots.in(cluster.isEmpty() ? CLUSTER : cluster, output.by)));
        }
        return roots;
    }

    private static String name(Output output) {
        return SourceTree.nameOf(SourceTree.folderOf(output.by.file()));
    }
}
