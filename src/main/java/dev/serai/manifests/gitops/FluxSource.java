package dev.serai.manifests.gitops;

import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a {@code sourceRef} of Flux stands for. */
final class FluxSource {
    static final String GROUP = "source.toolkit.fluxcd.io";

    /** What source-controller leaves out of every source, as far as that can be YAML. */
    private static final String ALWAYS =
            ".github/\n.circleci/\n.travis.yml\n.gitlab-ci.yml\nappveyor.yml\n.drone.yml\ncloudbuild.yaml\n"
                    + "codeship-services.yml\ncodeship-steps.yml\n.goreleaser.yml\n.sops.yaml\n.flux.yaml\n/"
                    + RepositorySettings.FILE;

    private FluxSource() {}

    /** Where a path of that source is in this repository; empty if the source is another, or is pinned. */
    static Optional<String> locate(Side side, Inventory cluster, Deployed user, Ref source, String written) {
        String path = SourceTree.resolve(top(side.tree(), user.root()), written);
        Ref own = user.root().named(user.root().spec().get("sourceRef"), GROUP);
        Json spec = cluster.find(source).map(Deployed::spec).orElse(Json.ABSENT);
        boolean here = side.tree().isFolder(path);
        if (source.kind().name().equals("ExternalArtifact")) {
            return copied(cluster, source, written)
                    .map(from -> SourceTree.resolve(top(side.tree(), user.root()), from))
                    .filter(side.tree()::isFolder);
        } else if (source.equals(own)
                || !spec.exists() && (here && !path.isEmpty() || source.name().equals("flux-system"))) {
            return Optional.of(path);
        }
        String url = Side.address(spec.get("url").text());
        Optional<String> ownUrl = cluster.find(own)
                .map(object -> Side.address(object.spec().get("url").text()));
        Json ref = spec.get("ref");
        boolean pinned = source.kind().name().equals("GitRepository")
                && (Stream.of("tag", "commit", "semver")
                                .anyMatch(key -> ref.get(key).exists())
                        || ref.get("name").text().startsWith("refs/tags/"));
        boolean ours = side.remotes().contains(url)
                || ownUrl.filter(url::equals).isPresent()
                || here && path.contains("/")
                || here && !path.isEmpty() && ownUrl.isEmpty();
        return ours && !pinned ? Optional.of(path) : Optional.empty();
    }

    /** The folder that a root's paths count from. An OCI artifact or a bucket may be made of one below the top. */
    static String top(SourceTree tree, Deployed root) {
        String path = root.spec().get("path").text();
        String top = "";
        if (!root.spec().get("sourceRef", "kind").text().equals("GitRepository")
                && !tree.isFolder(SourceTree.resolve("", path))) {
            for (String above = SourceTree.folderOf(root.file());
                    !above.isEmpty();
                    above = SourceTree.folderOf(above)) {
                top = tree.isFolder(SourceTree.resolve(above, path)) ? above : top;
            }
        }
        return top;
    }

    // An ArtifactGenerator copies folders of a source into an artifact.
    static Optional<String> copied(Inventory cluster, Ref artifact, String written) {
        String path = SourceTree.resolve("", written);
        return cluster.objects.values().stream()
                .filter(object -> object.ref().kind().name().equals("ArtifactGenerator"))
                .flatMap(generator -> generator.spec().get("artifacts").items().stream())
                .filter(each -> each.get("name").text().equals(artifact.name()))
                .flatMap(each -> each.get("copy").items().stream())
                .flatMap(copy -> {
                    String to = SourceTree.resolve("", copy.get("to").text().replaceFirst("^@artifact", ""));
                    String from =
                            copy.get("from").text().replaceFirst("^@[^/]*", "").replaceFirst("/\\*\\*$", "");
                    return SourceTree.isWithin(path, to)
                            ? Stream.of(SourceTree.resolve(from, path.substring(to.length())))
                            : Stream.empty();
                })
                .findFirst();
    }

    /** Whether a file is left out of the source, by {@code .sourceignore} or by its {@code ignore}. */
    static Predicate<String> ignored(SourceTree tree, Json spec) {
        Map<Glob, Boolean> rules = new LinkedHashMap<>();
        add(rules, "", spec.get("ignore").exists() ? "" : ALWAYS);
        tree.below("").stream()
                .filter(file -> SourceTree.nameOf(file).equals(".sourceignore"))
                .sorted(Comparator.comparing(String::length))
                .forEach(file -> add(rules, SourceTree.folderOf(file), tree.text(file)));
        add(rules, "", spec.get("ignore").text());
        return file -> rules.entrySet().stream()
                .filter(rule -> rule.getKey().matches(file))
                .reduce((earlier, later) -> later)
                .map(Map.Entry::getValue)
                .orElse(false);
    }

    private static void add(Map<Glob, Boolean> rules, String folder, String lines) {
        lines.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .forEach(line -> {
                    Glob glob = Glob.ignoring(folder, line.replaceFirst("^!", ""));
                    rules.remove(glob);
                    rules.put(glob, !line.startsWith("!"));
                });
    }
}
