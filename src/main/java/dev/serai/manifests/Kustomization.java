package dev.serai.manifests;

import dev.serai.resource.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A kustomization file, read only to learn which folders and patches it draws on. */
record Kustomization(NamedPath folder, NamedPath file) {
    static final List<String> NAMES = List.of("kustomization.yaml", "kustomization.yml", "Kustomization");

    static Optional<Kustomization> in(NamedPath folder) {
        return NAMES.stream()
                .map(folder::resolve)
                .filter(NamedPath::isFile)
                .findFirst()
                .map(file -> new Kustomization(folder, file));
    }

    /** This one and the local ones below it, in the opposite order to that in which their patches are applied. */
    List<Kustomization> tree() {
        Map<Path, Kustomization> found = new LinkedHashMap<>();
        addTo(found);
        return List.copyOf(found.values());
    }

    private void addTo(Map<Path, Kustomization> found) {
        try {
            if (found.putIfAbsent(folder.actual().toRealPath(), this) != null) {
                return;
            }
        } catch (IOException e) {
            return;
        }
        for (Document document : file.documents()) {
            for (Json entry : entries(document, "components", "resources", "bases")) {
                if (entry.value() instanceof String path) {
                    in(folder.resolve(path)).ifPresent(below -> below.addTo(found));
                }
            }
        }
    }

    /** Whether it names something that is not on disk. */
    boolean fetches() {
        return file.documents().stream()
                .flatMap(document -> entries(document, "components", "resources", "bases", "helmCharts").stream())
                .anyMatch(entry -> entry.value() instanceof String path
                        ? Kustomize.isRemote(path)
                        : entry.isObject() && entry.get("repo").exists());
    }

    /** The last that is applied comes first. */
    List<KustomizePatch> patches() {
        List<KustomizePatch> patches = new ArrayList<>();
        for (Document document : file.documents()) {
            for (Json entry : entries(document, "patchesJson6902", "patches", "patchesStrategicMerge")) {
                Json target = entry.isObject() ? entry.get("target") : Json.ABSENT;
                Json given =
                        !entry.isObject() ? entry : entry.get(entry.get("path").exists() ? "path" : "patch");
                String text = given.text();
                if (given.path().endsWith(".patch") || text.contains("\n")) {
                    // A block of text starts below its key.
                    int above = document.source(given.path()).line() - (text.contains("\n") ? 0 : 1);
                    NamedPath.documentsOf(Input.of(file.shown().toString(), text.getBytes(StandardCharsets.UTF_8)))
                            .forEach(patch -> patches.add(new KustomizePatch(target, patch, patch.json(), above)));
                } else {
                    folder.resolve(text)
                            .documents()
                            .forEach(patch -> patches.add(new KustomizePatch(target, patch, patch.json(), 0)));
                }
            }
        }
        return patches;
    }

    /** The items of each list, from its end. */
    private static List<Json> entries(Document document, String... lists) {
        List<Json> entries = new ArrayList<>();
        Json root = document.json();
        for (String list : lists) {
            if (root.isObject() && root.get(list).isList()) {
                List<Json> items = new ArrayList<>(root.get(list).items());
                Collections.reverse(items);
                entries.addAll(items);
            }
        }
        return entries;
    }
}
