package dev.serai.manifests.gitops;

import dev.serai.manifests.Bundle;
import dev.serai.manifests.Edits;
import dev.serai.manifests.Kustomize;
import dev.serai.manifests.Manifest;
import dev.serai.manifests.RenderException;
import dev.serai.manifests.SourceTree;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers all that one kustomization reads into a bundle. A file from outside a kustomization's folder is copied into
 * it, so that kustomize can run with its load restrictions on. What needs the network, a chart or a plugin is had here
 * or reported as unread, and hides no neighbour.
 */
final class KustomizeInput {
    private static final int MOST_VISITS = 5000;
    private static final String COPIED = "_serai/";
    // Kustomize reads its keys in any case.
    private static final Set<String> LISTS = anyCase("resources", "bases", "components");
    private static final Set<String> PLUGINS = anyCase("generators", "transformers", "validators");
    private static final Set<String> WITH_FILES =
            anyCase("patches", "patchesJson6902", "replacements", "openapi", "configMapGenerator", "secretGenerator");
    private static final Set<String> FILES =
            anyCase("path", "paths", "files", "envs", "env", "crds", "configurations", "patchesStrategicMerge");

    private final Side side;
    private final SourceTree tree;
    private final Output output;
    private final Bundle bundle = new Bundle();
    private final Map<String, String> origins = new HashMap<>();
    private final Deque<String> open = new ArrayDeque<>();
    private int visits;

    KustomizeInput(Side side, Output output) {
        this.side = side;
        this.tree = side.tree();
        this.output = output;
    }

    /**
     * Builds the folder, and adds its objects to the output.
     *
     * @param kustomization stands in for the folder's own
     * @param edit is given the text of each object
     */
    void build(String folder, Json kustomization, UnaryOperator<String> edit) {
        add(folder, Edits.with(kustomization, "buildMetadata", List.of("originAnnotations")));
        for (Manifest manifest :
                output.read("kustomize's output", null, side.kustomize().build(bundle, folder), edit)) {
            String file = origins.get(SourceTree.resolve(folder, manifest.kustomizeOrigin()));
            output.add(
                    manifest.tracedBy(field ->
                            file == null ? output.by.manifest().source() : tree.find(file, manifest.json(), field)),
                    file == null ? output.by.file() : file);
        }
    }

    /** The folder's own kustomization. */
    Json declared(String folder) {
        String file = tree.kustomization(folder)
                .orElseThrow(() -> new RenderException(tree.shown(folder) + " has no kustomization.yaml"));
        output.inputs.add(file);
        return tree.json(file);
    }

    private void add(String folder, Json kustomization) {
        if (open.contains(folder) || ++visits > MOST_VISITS) {
            throw new RenderException(tree.shown(folder)
                    + (visits > MOST_VISITS
                            ? " is one of more than " + MOST_VISITS + " kustomizations in one build"
                            : " includes itself"));
        }
        open.push(folder);
        int unread = output.unread.size();
        String file = tree.kustomization(folder).orElse(output.by.file());
        Map<String, @Nullable Object> copy = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        kustomization.fields().forEach((key, value) -> {
            if (LISTS.contains(key) || PLUGINS.contains(key)) {
                copy.put(
                        key,
                        value.texts().stream()
                                .flatMap(entry -> LISTS.contains(key)
                                        ? resource(
                                                folder,
                                                file,
                                                entry,
                                                key,
                                                kustomization.get("namespace").text(output.only))
                                                .stream()
                                        : plugins(folder, file, entry))
                                .toList());
            } else if (!key.equals("helmCharts") && !key.equals("helmGlobals")) {
                copy.put(
                        key,
                        WITH_FILES.contains(key) || FILES.contains(key)
                                ? withFiles(folder, key, value)
                                : value.value());
            }
        });
        List<String> resources = new ArrayList<>(Json.of(copy.get("resources")).texts());
        for (Json chart : kustomization.get("helmCharts").items()) {
            new KustomizeChart(side, output, folder, file)
                    .render(kustomization, chart)
                    .ifPresent(text -> resources.add(made(folder, file, text)));
        }
        copy.put("resources", resources);
        if (output.unread.size() > unread) {
            aimPatches(folder, kustomization, copy);
        }
        bundle.put(SourceTree.resolve(folder, "kustomization.yaml"), JsonText.write(copy));
        origins.put(SourceTree.resolve(folder, "kustomization.yaml"), file);
        open.pop();
    }

    // A patch that names its object itself fails the build if that is among the unread. One with a target does not.
    private void aimPatches(String folder, Json kustomization, Map<String, @Nullable Object> copy) {
        List<@Nullable Object> patches = new ArrayList<>();
        for (Json entry : appending(
                        Edits.with(
                                kustomization,
                                "all",
                                kustomization.get("patchesStrategicMerge").value()),
                        "all",
                        kustomization.get("patches").items())
                .get("all")
                .items()) {
            if (entry.isObject() && entry.get("target").exists()) {
                patches.add(withFiles(folder, "patches", entry));
                continue;
            }
            String given =
                    entry.isObject() ? entry.get("patch").text(entry.get("path").text()) : entry.text();
            for (Json patch :
                    SourceTree.parse("a patch", given.contains(":") ? given : tree.text(local(folder, given)))) {
                patches.add(Map.of(
                        "patch",
                        patch.toString(),
                        "target",
                        Map.of(
                                "kind",
                                patch.get("kind").text(),
                                "name",
                                patch.get("metadata", "name").text())));
            }
        }
        copy.remove("patchesStrategicMerge");
        copy.put("patches", patches);
    }

    private Optional<String> resource(String folder, String file, String entry, String list, String namespace) {
        if (Kustomize.isRemote(entry)) {
            try {
                if (list.equalsIgnoreCase("components")) {
                    throw new RenderException("a remote component is not fetched");
                }
                return Optional.of(made(folder, file, side.kustomize().fetch(entry)));
            } catch (RenderException e) {
                output.unreadIn(
                        namespace,
                        file,
                        String.valueOf(e.getMessage()),
                        RouteHints.unversioned(entry),
                        RouteHints.inRemote(entry));
                return Optional.empty();
            }
        }
        String path = local(folder, entry);
        if (side.excludes(path)) {
            return Optional.empty();
        } else if (tree.isFolder(path)) {
            add(path, declared(path));
            return Optional.of("./" + Path.of("./" + folder).normalize().relativize(Path.of(path)));
        } else if (Sops.hidesAll(tree.text(path))) {
            output.addFile(path);
            return Optional.empty();
        }
        return Optional.of(copied(folder, path));
    }

    private Stream<String> plugins(String folder, String file, String entry) {
        boolean inline = entry.contains("\n");
        String path = inline ? file : local(folder, entry);
        output.inputs.add(tree.isFolder(path) ? file : path);
        // The settings in a folder of them would be out of this class's sight.
        List<Json> settings = tree.isFolder(path)
                ? declared(path).get("resources").texts().stream()
                        .flatMap(each -> SourceTree.parse(each, tree.text(local(path, each))).stream())
                        .toList()
                : SourceTree.parse(tree.shown(path), inline ? entry : tree.text(path));
        List<String> builtIn = new ArrayList<>();
        for (Json plugin : settings) {
            String kind = plugin.get("kind").text();
            if (!plugin.get("apiVersion").text().equals("builtin") || kind.startsWith("Helm")) {
                output.unreadFile(
                        path,
                        "the plugin " + kind + " is not run",
                        plugin.toString(),
                        !kind.matches("(?i).*(sops|secret).*"));
            } else {
                boolean specs = plugin.get("fieldSpecs").exists();
                builtIn.add(JsonText.write(specs ? plugin.value() : withFiles(folder, "", plugin)));
            }
        }
        return builtIn.stream();
    }

    /** The value with each file that it names copied, and named by its copy. */
    private @Nullable Object withFiles(String folder, String key, Json value) {
        if (value.isList()) {
            return value.items().stream()
                    .map(item -> withFiles(folder, key, item))
                    .toList();
        } else if (value.isObject()) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            value.fields()
                    .forEach((name, member) -> members.put(
                            name,
                            name.matches("options|labels|annotations")
                                    ? member.value()
                                    : withFiles(folder, name, member)));
            return members;
        } else if (FILES.contains(key)
                && value.value() instanceof String text
                && !text.contains("\n")
                && !text.startsWith("{")) {
            int name = key.equalsIgnoreCase("files") ? text.indexOf('=') + 1 : 0;
            return text.substring(0, name) + copied(folder, local(folder, text.substring(name)));
        } else if (FILES.contains(key) && value.value() instanceof String text && Kustomize.isRemote(text)) {
            throw new RenderException("a remote file is fetched only as a resource");
        }
        return value.value();
    }

    private static String local(String folder, String entry) {
        if (entry.startsWith("/") || Kustomize.isRemote(entry)) {
            throw new RenderException(entry + " lies outside the repository");
        }
        return SourceTree.resolve(folder, entry);
    }

    private String copied(String folder, String path) {
        String name =
                SourceTree.nameOf(path).matches("(?i)kustomization(\\.ya?ml)?") || !SourceTree.isWithin(path, folder)
                        ? COPIED + path
                        : path.substring(folder.isEmpty() ? 0 : folder.length() + 1);
        output.inputs.add(path);
        bundle.files().put(SourceTree.resolve(folder, name), tree.bytes(path));
        origins.put(SourceTree.resolve(folder, name), path);
        return "./" + name;
    }

    private String made(String folder, String file, String text) {
        String name = COPIED + JsonText.digest(text) + ".yaml";
        bundle.put(SourceTree.resolve(folder, name), text);
        origins.put(SourceTree.resolve(folder, name), file);
        return "./" + name;
    }

    /** The kustomization with more items at the end of one of its lists. */
    static Json appending(Json kustomization, String list, List<Json> more) {
        return more.isEmpty()
                ? kustomization
                : Edits.with(
                        kustomization,
                        list,
                        Stream.concat(kustomization.get(list).items().stream(), more.stream())
                                .map(Json::value)
                                .toList());
    }

    private static Set<String> anyCase(String... keys) {
        Set<String> set = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        set.addAll(List.of(keys));
        return set;
    }
}
