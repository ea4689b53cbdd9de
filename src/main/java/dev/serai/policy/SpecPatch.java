package dev.serai.policy;

import dev.serai.resource.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges a policy over its parent: by RFC 7386, but for the lists and fields that its kind's entry names. */
record SpecPatch(Merging merging, boolean strategic) {
    private static final String KEEP_BOTH = "*";

    static Json merge(Policy child, Json parent, Json patch) {
        SpecPatch rules = new SpecPatch(child.entry().merging(), child.block().mode() == Block.Mode.STRATEGIC_MERGE);
        return Json.of(rules.merge("", parent, patch));
    }

    private @Nullable Object merge(String path, Json parent, Json patch) {
        if (parent.isObject() && patch.isObject()) {
            Map<String, @Nullable Object> merged = new LinkedHashMap<>();
            Stream.of(parent, patch)
                    .flatMap(side -> side.fields().keySet().stream())
                    .distinct()
                    .forEach(name -> {
                        String below = path.isEmpty() ? name : path + "." + name;
                        merged.put(name, merge(below, inherited(below, parent.get(name)), patch.get(name)));
                    });
            merged.values().removeIf(Objects::isNull);
            return merged;
        }
        String key = merging.listKeys().get(path);
        if (strategic && key != null && parent.isList() && patch.isList()) {
            return mergeLists(path, key, parent.items(), patch.items());
        }
        return patch.exists() ? patch.value() : parent.value();
    }

    private Json inherited(String path, Json value) {
        String field = merging.notInherited().get(path);
        if (field == null) {
            return value;
        }
        FieldPath kept = new FieldPath(List.of(field));
        return value.isList()
                ? Json.of(value.items().stream()
                        .filter(kept::isSetIn)
                        .map(Json::value)
                        .toList())
                : Json.ABSENT;
    }

    private List<@Nullable Object> mergeLists(String path, String key, List<Json> parent, List<Json> patch) {
        List<Json> rest = new ArrayList<>(parent);
        List<@Nullable Object> merged = new ArrayList<>();
        for (Json item : patch) {
            Json twin = rest.stream()
                    .filter(old -> !key.equals(KEEP_BOTH)
                            && old.isObject()
                            && item.isObject()
                            && old.get(key).equals(item.get(key)))
                    .findFirst()
                    .orElse(Json.ABSENT);
            rest.remove(twin);
            merged.add(merge(path + ".*", twin, item));
        }
        rest.forEach(item -> merged.add(item.value()));
        return merged;
    }
}
