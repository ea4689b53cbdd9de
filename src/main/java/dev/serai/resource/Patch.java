package dev.serai.resource;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One operation of RFC 6902. In a list, a key is an index, or {@code -} for a new last item.
 *
 * @param value null for a removal
 */
public record Patch(Op op, List<String> path, @Nullable Object value) {
    private static final String END = "-";

    public enum Op {
        /** Sets an object's member, whether or not it is there, or appends to a list. */
        ADD,
        /** Sets a list's item, where an add would insert one. */
        REPLACE,
        REMOVE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Patch(List<String> path, Object value) {
        this(Op.ADD, path, value);
    }

    public static Patch remove(List<String> path) {
        return new Patch(Op.REMOVE, path, null);
    }

    /** Sets a field with one operation at the first level that is missing or null, so that it applies to this object. */
    public static Patch set(Json object, List<String> path, Object value) {
        int depth = 1;
        Json parent = object;
        for (; depth < path.size() && child(parent, path.get(depth - 1)).exists(); depth++) {
            parent = child(parent, path.get(depth - 1));
        }
        Object nested = value;
        for (int i = path.size() - 1; i >= depth; i--) {
            nested = path.get(i).equals(END) ? List.of(nested) : Map.of(path.get(i), nested);
        }
        String key = path.get(depth - 1);
        boolean item = parent.isList() && !key.equals(END);
        if (item && index(parent, key) < 0) {
            throw new IllegalArgumentException(parent.path() + " is a list without an item " + Text.quote(key)
                    + "; write an index, or - to append");
        }
        return new Patch(item ? Op.REPLACE : Op.ADD, List.copyOf(path.subList(0, depth)), nested);
    }

    /** What stands at that path; absent if anything on the way is, or is a scalar. */
    public static Json at(Json object, List<String> path) {
        Json level = object;
        for (String key : path) {
            level = level.isObject() || level.isList() ? child(level, key) : Json.ABSENT;
        }
        return level;
    }

    private static Json child(Json parent, String key) {
        if (!parent.isList()) {
            return parent.get(key);
        }
        return index(parent, key) < 0 ? Json.ABSENT : parent.items().get(index(parent, key));
    }

    private static int index(Json list, String key) {
        return key.matches("0|[1-9]\\d{0,8}")
                        && Integer.parseInt(key) < list.items().size()
                ? Integer.parseInt(key)
                : -1;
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

    /** Whether that object has the outcome already. */
    public boolean holdsIn(Json object) {
        return at(object, path).equals(Json.of(value));
    }

    /** Changes the given object. */
    @SuppressWarnings("unchecked")
    public void applyTo(Map<String, Object> object) {
        Object parent = at(Json.of(object), path.subList(0, path.size() - 1)).value();
        String key = path.get(path.size() - 1);
        Object copy = Json.of(value).copy();
        if (parent instanceof Map<?, ?> members) {
            ((Map<String, @Nullable Object>) members).compute(key, (same, former) -> copy);
        } else if (parent instanceof List<?> list && (key.equals(END) || index(Json.of(list), key) >= 0)) {
            List<@Nullable Object> items = (List<@Nullable Object>) list;
            switch (op) {
                case ADD -> items.add(copy);
                case REPLACE -> items.set(Integer.parseInt(key), copy);
                case REMOVE -> items.remove(Integer.parseInt(key));
            }
        } else {
            throw new MalformedException(pointer(), "cannot be set, because what should hold it is not an object");
        }
    }

    public Map<String, Object> toMap() {
        Map<String, Object> operation = new LinkedHashMap<>();
        operation.put("op", op.toString());
        operation.put("path", pointer());
        if (value != null) {
            operation.put("value", value);
        }
        return operation;
    }

    @Override
    public String toString() {
        return op + " " + pointer() + (value == null ? "" : " " + JsonText.write(value));
    }
}
