package dev.serai.resource;

import java.util.LinkedHashMap;
import java.util.Map;

/** RFC 7386: objects merge, anything else replaces, and null removes. */
public final class MergePatch {
    private MergePatch() {}

    public static Map<String, Object> apply(Json target, Json patch) {
        Map<String, Object> merged = target.isObject() ? target.toMap() : new LinkedHashMap<>();
        patch.fields().forEach((key, member) -> {
            if (member.exists()) {
                merged.put(key, member.isObject() ? apply(Json.of(merged.get(key)), member) : member.copy());
            } else {
                merged.remove(key);
            }
        });
        return merged;
    }

    /** The patch that turns one object into the other. */
    public static Map<String, Object> between(Json before, Json after) {
        Map<String, Object> patch = new LinkedHashMap<>();
        before.fields().keySet().stream()
                .filter(key -> !after.get(key).exists())
                .forEach(key -> patch.put(key, null));
        after.fields().forEach((key, member) -> {
            Json old = before.get(key);
            if (!old.equals(member)) {
                patch.put(key, old.isObject() && member.isObject() ? between(old, member) : member.value());
            }
        });
        return patch;
    }
}
