package dev.serai.manifests;

import dev.serai.resource.Json;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Edited versions of read-only objects. They share all that stays. */
public final class Edits {
    private Edits() {}

    /** @param value null removes the key */
    public static Json with(Json object, String key, @Nullable Object value) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        object.fields().forEach((name, member) -> members.put(name, member.value()));
        members.compute(key, (name, old) -> value);
        return Json.of(members);
    }

    /** Without one entry of a map, and without the map if that was its last. */
    public static Json without(Json object, String map, String key) {
        Json rest = with(object.get(map), key, null);
        return with(object, map, rest.fields().isEmpty() ? null : rest.value());
    }
}
