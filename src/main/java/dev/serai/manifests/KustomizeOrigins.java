package dev.serai.manifests;

import dev.serai.manifests.Originals.Original;
import dev.serai.resource.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds where a field of kustomize's output was written: in the last patch that set it, or else in its object's file. */
final class KustomizeOrigins {
    static final String ANNOTATION = "config.kubernetes.io/origin";

    private final Kustomization root;
    private final Path builtIn;
    private final Map<NamedPath, Originals> originals = new HashMap<>();
    private @Nullable List<KustomizePatch> patches;

    /** @param builtIn the folder that the annotations' paths start from */
    KustomizeOrigins(Kustomization root, Path builtIn) {
        this.root = root;
        this.builtIn = builtIn;
    }

    /** The content of an object's annotation; absent if it has none. */
    static Json originOf(Json object) {
        byte[] text = object.get("metadata", "annotations", ANNOTATION).text().getBytes(StandardCharsets.UTF_8);
        return NamedPath.documentsOf(Input.of(ANNOTATION, text)).stream()
                .map(Document::json)
                .findFirst()
                .orElse(Json.ABSENT);
    }

    static String pathOf(Json origin) {
        return origin.get("path").text(origin.get("configuredIn").text());
    }

    /** What a remote base or a generator made is put down to its kustomization. */
    Source find(Field field) {
        Json origin = originOf(field.object());
        NamedPath file = origin.get("repo").exists() || !origin.exists()
                ? root.file()
                : root.folder()
                        .resolve(root.folder()
                                .actual()
                                .relativize(builtIn.resolve(pathOf(origin)).normalize())
                                .toString());
        Optional<Original> original =
                originals.computeIfAbsent(file, Originals::new).of(field.object());
        if (patches == null) {
            patches = root.tree().stream()
                    .flatMap(each -> each.patches().stream())
                    .toList();
        }
        return patches.stream()
                .flatMap(patch ->
                        patch.setting(field, original.map(Original::name).orElse("")).stream())
                .findFirst()
                .or(() -> original.map(Original::document)
                        .map(document -> document.source(
                                field.in(document.json(), 0).value().path())))
                .orElseGet(() -> (file.isFile() ? file : root.file()).line(1));
    }
}
