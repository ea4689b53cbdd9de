package dev.serai.cluster.memory;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Metadata;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What {@code kubectl apply} makes of an object: the file wins, what the file dropped goes, and the rest stays. */
final class ThreeWayMerge {
    private ThreeWayMerge() {}

    /** @param applied the object as it was last declared, or absent if it was not */
    static Json of(Json held, Json applied, Json declared) {
        Json before = applied.exists() ? applied : lastApplied(held);
        Json pruned = Json.of(MergePatch.apply(held, Json.of(MergePatch.between(before, declared))));
        Map<String, Object> merged = MergePatch.apply(pruned, declared);
        Registry.copyServerFields(held, merged);
        Map<String, Object> metadata = Json.of(merged).get("metadata").toMap();
        // A file that drops its last label or annotation does not drop those of others.
        for (String key : List.of("labels", "annotations")) {
            Map<String, Object> entries = held.get("metadata", key).toMap();
            entries.keySet().removeAll(before.get("metadata", key).fields().keySet());
            entries.putAll(declared.get("metadata", key).textFields());
            Registry.set(metadata, key, entries.isEmpty() ? null : entries);
        }
        Set<String> finalizers = new LinkedHashSet<>(Metadata.of(held).finalizers());
        finalizers.addAll(Metadata.of(declared).finalizers());
        Registry.set(metadata, "finalizers", finalizers.isEmpty() ? null : List.copyOf(finalizers));
        merged.put("metadata", metadata);
        return Json.of(merged);
    }

    // Without kubectl's record all content counts as declared, so that a field which the file lacks is seen to go.
    private static Json lastApplied(Json held) {
        String recorded = Metadata.of(held).annotation(Metadata.LAST_APPLIED);
        if (!recorded.isEmpty()) {
            return JsonText.parse(recorded);
        }
        Map<String, Object> content = held.toMap();
        content.put("metadata", Map.of());
        return Json.of(content);
    }
}
