package dev.serai.resource;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An RFC 6902 {@code add} of an object's member, which also replaces one that is there. */
public record Patch(List<String> path, Object value) {
    /** Sets a field with one add at the first level that is missing or null, so that it applies to this object. */
    public static Patch set(Json object, List<String> path, Object value) {
        int depth = 1;
        for (Json level = object.get(path.get(0)); depth < path.size() && level.exists(); depth++) {
            level = level.get(path.get(depth));
        }
        Object nested = value;
        for (int i = path.size() - 1; i >= depth; i--) {
            nested = Map.of(path.get(i), nested);
        }
        return new Patch(List.copyOf(path.subList(0, depth)), nested);
    }

    /** The keys of a JSON pointer such as {@code /metadata/labels/serai.dev~1tier}. */
    public static List<String> keys(String pointer) {
        if (!pointer.startsWith("/")) {
            throw new IllegalArgumentException(Text.quote(pointer) + " is not a JSON pointer such as /spec/version");
        }
        List<String> keys = new ArrayList<>();
        for (String key : pointer.substring(1).split("/", -1)) {
            keys.add(key.replace("~1", "/").replace("~0", "~"));
        }
        return keys;
    }

    public String pointer() {
        StringBuilder pointer = new StringBuilder();
        path.forEach(key -> pointer.append('/').append(key.replace("~", "~0").replace("/", "~1")));
        return pointer.toString();
    }

    /** Changes the given object. */
    @SuppressWarnings("unchecked")
    public void applyTo(Map<String, Object> object) {
        Map<String, Object> parent = object;
        for (String key : path.subList(0, path.size() - 1)) {
            if (!(parent.get(key) instanceof Map<?, ?> child)) {
                throw new MalformedException(pointer(), "cannot be set, because " + key + " is not an object");
            }
            parent = (Map<String, Object>) child;
        }
        parent.put(path.get(path.size() - 1), Json.of(value).copy());
    }

    public Map<String, Object> toMap() {
        Map<String, Object> operation = new LinkedHashMap<>();
        operation.put("op", "add");
        operation.put("path", pointer());
        operation.put("value", value);
        return operation;
    }

    @Override
    public String toString() {
        return "add " + pointer() + " " + JsonText.write(value);
    }
}
