package dev.serai.manifests;

import dev.serai.resource.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The objects of a file that kustomize has read, as they are written there. */
final class Originals {
    private final Map<String, List<Original>> byKind = new HashMap<>();

    record Original(Document document, String namespace, String name) {}

    Originals(NamedPath file) {
        for (Document document : file.documents()) {
            Json object = document.json();
            if (object.isObject() && object.get("metadata").isObject()) {
                Json metadata = object.get("metadata");
                byKind.computeIfAbsent(String.valueOf(object.get("kind").value()), kind -> new ArrayList<>())
                        .add(new Original(
                                document,
                                String.valueOf(metadata.get("namespace").value()),
                                String.valueOf(metadata.get("name").value())));
            }
        }
    }

    /** Kustomize may have given it another namespace, a prefix and a suffix. */
    Optional<Original> of(Json rendered) {
        String name = rendered.get("metadata", "name").text();
        String namespace = rendered.get("metadata", "namespace").text();
        return byKind.getOrDefault(rendered.get("kind").text(), List.of()).stream()
                .max(Comparator.comparingInt((Original each) -> name.contains(each.name) ? each.name.length() : -1)
                        .thenComparing(each -> each.namespace.equals(namespace)));
    }
}
