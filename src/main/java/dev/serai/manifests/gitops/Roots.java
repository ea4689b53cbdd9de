package dev.serai.manifests.gitops;

import dev.serai.manifests.Manifest;
import dev.serai.manifests.RenderException;
import dev.serai.manifests.RenderedText;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what someone applied by hand: Flux's bootstrap, and the Kustomizations and Applications that no other deploys. */
final class Roots {
    static final String ASSUMED = "assumed";

    private static final Pattern TELLING = Pattern.compile(
            "kustomize\\.toolkit\\.fluxcd\\.io/v|argoproj\\.io/v1alpha1|FluxInstance|(?m)^ *instance:\\s*$");
    private static final Pattern ASIDE =
            Pattern.compile("(^|.*/)(\\.[^/]+|docs?|examples?|tests?|testdata|\\.?archived?)/.*");

    private final Side side;
    private final Map<String, Deployed> flux = new TreeMap<>();
    private final List<Deployed> candidates = new ArrayList<>();
    private boolean bootstrapped;

    Roots(Side side) {
        this.side = side;
        side.files("").stream()
                .filter(file -> Side.isYaml(file) && !file.endsWith("gotk-components.yaml"))
                .parallel()
                .map(file -> Map.entry(file, documents(file)))
                .toList()
                .forEach(file -> file.getValue().ifPresent(text -> scan(file.getKey(), text)));
    }

    private Optional<String> documents(String file) {
        try {
            return Optional.of(side.tree().text(file))
                    .filter(text -> Stream.of("toolkit.fluxcd", "argoproj.io", "FluxInstance", "instance:")
                                    .anyMatch(text::contains)
                            && TELLING.matcher(text).find());
        } catch (RenderException reportedIfARootReachesIt) {
            return Optional.empty();
        }
    }

    private void scan(String file, String text) {
        List<Manifest> manifests = RenderedText.read(side.tree().shown(file), text, UnaryOperator.identity())
                .manifests();
        try {
            for (Manifest manifest : manifests) {
                Kind kind = manifest.ref().kind();
                Json spec = manifest.json().get("spec");
                Deployed object = new Deployed(
                        manifest.ref().namespace().isEmpty()
                                ? manifest.in(kind.group().startsWith("argo") ? "argocd" : "flux-system")
                                : manifest,
                        file,
                        "",
                        null,
                        Set.of());
                if (kind.equals(FluxKustomization.KIND)
                        && manifest.ref().name().equals("flux-system")
                        && (spec.get("sourceRef").exists() || spec.get("path").exists())) {
                    // Without a source it is the patch that gives one cluster its path.
                    String path = spec.get("path").text();
                    bootstrap(
                            path,
                            spec.get("sourceRef").exists()
                                    ? object
                                    : assumed(path, "GitRepository", "flux-system", file));
                } else if (kind.equals(FluxKustomization.KIND)
                                && spec.get("sourceRef").exists()
                        || (kind.equals(ArgoApplication.KIND) || kind.equals(ArgoApplicationSet.KIND))
                                && !text.contains("{{-")) {
                    candidates.add(object);
                } else if (kind.name().equals("FluxInstance") || kind.equals(FluxRelease.KIND)) {
                    synced(
                            kind.equals(FluxRelease.KIND) ? spec.get("values", "instance", "sync") : spec.get("sync"),
                            file);
                }
            }
            if (manifests.isEmpty()) {
                synced(side.tree().json(file).get("instance", "sync"), file);
            }
        } catch (RenderException | MalformedException reportedIfARootReachesIt) {
            return;
        }
    }

    private void synced(Json sync, String file) {
        if (sync.get("path").exists()) {
            side.remotes().add(Side.address(sync.get("url").text()));
            String path = sync.get("path").text();
            // A variable in the path stands for each cluster's folder.
            Glob pattern = Glob.of(SourceTree.resolve("", path.replaceAll("\\$\\{[^}]*}", "*")), false);
            (path.contains("${")
                            ? side.files("").stream()
                                    .map(SourceTree::folderOf)
                                    .distinct()
                                    .filter(pattern::matches)
                            : Stream.of(path))
                    .forEach(each -> bootstrap(
                            each,
                            assumed(
                                    each,
                                    sync.get("kind").text("GitRepository"),
                                    sync.get("name").text("flux-system"),
                                    file)));
        }
    }

    private void bootstrap(String path, Deployed root) {
        String folder = SourceTree.resolve(FluxSource.top(side.tree(), root), path);
        if (side.tree().isFolder(folder) && !side.excludes(folder)) {
            flux.putIfAbsent(folder, root);
        }
    }

    private Deployed assumed(String path, String kind, String source, String file) {
        return assume(
                "kustomize.toolkit.fluxcd.io/v1",
                "Kustomization",
                "flux-system",
                source,
                Map.of("path", path, "sourceRef", Map.of("kind", kind, "name", source)),
                file,
                side);
    }

    static Deployed assume(
            String apiVersion,
            String kind,
            String namespace,
            String name,
            Map<String, Object> spec,
            String file,
            Side side) {
        String text = JsonText.write(Map.of(
                "apiVersion",
                apiVersion,
                "kind",
                kind,
                "metadata",
                Map.of("name", name, "namespace", namespace),
                "spec",
                spec,
                ASSUMED,
                true));
        Manifest manifest = RenderedText.read(side.tree().shown(file), text, UnaryOperator.identity())
                .manifests()
                .get(0);
        return new Deployed(manifest, file, "", null, Set.of());
    }

    /** Each with the name of its cluster. Empty if the repository is neither Flux's nor Argo CD's. */
    List<Deployed> find() {
        learnOwnUrls();
        List<Deployed> roots = new ArrayList<>();
        if (!side.settings().clusters().isEmpty()) {
            side.settings()
                    .clusters()
                    .forEach((name, folder) -> roots.add(in(
                            name,
                            flux.getOrDefault(
                                    folder,
                                    assumed(folder, "GitRepository", "flux-system", RepositorySettings.FILE)))));
            bootstrapped = true;
            return roots;
        }
        if (flux.values().stream().anyMatch(Roots::isLive)
                || candidates.stream().anyMatch(Roots::isLive)) {
            flux.values().removeIf(root -> !isLive(root));
            candidates.removeIf(root -> !isLive(root));
        }
        bootstrapped = !flux.isEmpty();
        List<Deployed> tops = tops();
        // Where the bootstrap is in no file, it points at the folder of the first Kustomizations.
        for (Deployed top : tops) {
            String folder = SourceTree.folderOf(top.file());
            if (!bootstrapped
                    && isFlux(top)
                    && isLocal(top)
                    && tops.stream()
                            .map(other -> SourceTree.folderOf(other.file()))
                            .noneMatch(above -> !above.equals(folder) && SourceTree.isWithin(folder, above))) {
                flux.putIfAbsent(
                        folder, folder.isEmpty() ? top : assumed(folder, "GitRepository", "flux-system", top.file()));
            }
        }
        flux.forEach((folder, root) -> roots.add(in(ClusterNames.ofFlux(folder, flux.keySet()), root)));
        tops.stream()
                .filter(top -> !isFlux(top) && !(bootstrapped && isInKustomization(top)))
                .forEach(roots::add);
        return named(roots);
    }

    /** The same roots, with Argo CD's in the clusters that they make among themselves. */
    List<Deployed> named(List<Deployed> roots) {
        List<Deployed> argo = roots.stream().filter(root -> !isFlux(root)).toList();
        return roots.stream()
                .map(root -> isFlux(root) || root.isAssumed() ? root : in(ClusterNames.ofArgo(root, argo), root))
                .toList();
    }

    /** Whether a root is one by the word of the repository, and not only for want of anything that is seen to deploy it. */
    boolean isCertain(Deployed root) {
        return isFlux(root) ? bootstrapped : root.isAssumed();
    }

    /** What lies among a repository's docs, examples or archives counts only if there is nothing else. */
    private static boolean isLive(Deployed root) {
        return !ASIDE.matcher(root.file()).matches();
    }

    private boolean isLocal(Deployed kustomization) {
        return SourceFolders.of(kustomization)
                        .anyMatch(path -> !path.isEmpty() && side.tree().isFolder(path))
                || kustomization
                        .spec()
                        .get("sourceRef")
                        .toString()
                        .matches(".*(ExternalArtifact|\"name\":\"flux-system\").*");
    }

    private static boolean isFlux(Deployed object) {
        return object.ref().kind().equals(FluxKustomization.KIND);
    }

    private boolean isInKustomization(Deployed object) {
        return side.tree().kustomization(SourceTree.folderOf(object.file())).isPresent();
    }

    // A checkout may have no remote, or a fork's. Then it is the URL of which most paths exist here.
    private void learnOwnUrls() {
        Map<String, Integer> votes = new TreeMap<>();
        for (Deployed candidate : candidates) {
            SourceFolders.places(candidate)
                    .forEach(place -> votes.merge(
                            place.getKey(),
                            side.tree().isFolder(place.getValue())
                                    ? (place.getValue().isEmpty() ? 1 : 4)
                                    : -2,
                            Integer::sum));
        }
        votes.remove("");
        int most = votes.values().stream().max(Integer::compare).orElse(0);
        boolean known = votes.keySet().stream().anyMatch(side.remotes()::contains);
        votes.forEach((url, count) -> {
            if (count > 0 && (count == most && !known || count > 4)) {
                side.remotes().add(url);
            }
        });
    }

    /** The candidates that lie in no folder that another deploys from, unless they deploy that other in turn. */
    private List<Deployed> tops() {
        List<Deployed> all =
                Stream.concat(flux.values().stream(), candidates.stream()).toList();
        Map<String, List<Deployed>> deployers = new HashMap<>();
        for (Deployed each : all) {
            SourceFolders.places(each).stream()
                    .filter(place -> place.getKey().isEmpty()
                            ? !place.getValue().isEmpty() || flux.containsValue(each)
                            : side.remotes().contains(place.getKey()))
                    .forEach(place -> deployers
                            .computeIfAbsent(place.getValue(), folder -> new ArrayList<>())
                            .add(each));
        }
        Map<Deployed, Set<Deployed>> above = new HashMap<>();
        all.forEach(each -> above.put(each, above(each, deployers)));
        return candidates.stream()
                .filter(each -> above.getOrDefault(each, Set.of()).stream()
                        .allMatch(other ->
                                above.getOrDefault(other, Set.of()).contains(each) && !flux.containsValue(other)))
                .toList();
    }

    private static Set<Deployed> above(Deployed start, Map<String, List<Deployed>> deployers) {
        Set<Deployed> found = new HashSet<>();
        Deque<Deployed> open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            String folder = open.pop().file();
            do {
                folder = SourceTree.folderOf(folder);
                deployers.getOrDefault(folder, List.of()).stream()
                        .filter(found::add)
                        .forEach(open::push);
            } while (!folder.isEmpty());
        }
        return found;
    }

    static Deployed in(String cluster, Deployed root) {
        return new Deployed(root.manifest(), root.file(), cluster, null, root.inputs());
    }
}
