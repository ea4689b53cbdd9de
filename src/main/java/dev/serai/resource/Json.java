package dev.serai.resource;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A read-only view of a JSON value held as maps, lists and scalars.
 *
 * <p>Absent and null read alike, as empty. A value of the wrong type is never read as empty: it throws {@link
 * MalformedException} with the path of the field.
 */
public final class Json {
    public static final Json ABSENT = of(null);

    private final @Nullable Object value;
    private final @Nullable Json parent;
    private final Object step;

    private Json(@Nullable Object value, @Nullable Json parent, Object step) {
        this.value = value;
        this.parent = parent;
        this.step = step;
    }

    /** Wraps the value without copying it. */
    public static Json of(@Nullable Object value) {
        return new Json(value, null, "");
    }

    public Json get(String key) {
        return new Json(value == null ? null : as(Map.class, "an object").get(key), this, key);
    }

    public Json get(String... keys) {
        Json found = this;
        for (String key : keys) {
            found = found.get(key);
        }
        return found;
    }

    /** What stands at a {@link #path}; absent if nothing does. */
    public Json at(String path) {
        Json found = this;
        for (String part : path.split("\\.|(?=\\[)", -1)) {
            if (part.matches("\\[\\d{1,9}]")) {
                int index = Integer.parseInt(part.substring(1, part.length() - 1));
                found = found.isList() && index < found.items().size()
                        ? found.items().get(index)
                        : ABSENT;
            } else {
                found = found.isObject() ? found.get(part) : ABSENT;
            }
        }
        return found;
    }

    public boolean exists() {
        return value != null;
    }

    public String text() {
        return text("");
    }

    public String text(String whenAbsent) {
        return value == null ? whenAbsent : as(String.class, "a string");
    }

    public boolean bool() {
        return value != null && as(Boolean.class, "true or false");
    }

    public long integer(long whenAbsent) {
        if (value == null) {
            return whenAbsent;
        }
        Number number = as(Number.class, "a whole number");
        if (number.doubleValue() != (double) number.longValue()) {
            throw malformed("must be a whole number, but is " + number);
        }
        return number.longValue();
    }

    public List<Json> items() {
        if (value == null) {
            return List.of();
        }
        List<?> list = as(List.class, "a list");
        List<Json> items = new ArrayList<>(list.size());
        for (Object item : list) {
            items.add(new Json(item, this, items.size()));
        }
        return items;
    }

    public List<String> texts() {
        return items().stream().map(Json::text).toList();
    }

    /** The members of an object, in their order. */
    public Map<String, Json> fields() {
        Map<String, Json> fields = new LinkedHashMap<>();
        if (value != null) {
            Map<?, ?> map = as(Map.class, "an object");
            map.forEach((key, member) -> fields.put(key.toString(), new Json(member, this, key)));
        }
        return fields;
    }

    /** An object of strings, such as labels. */
    public Map<String, String> textFields() {
        Map<String, String> texts = new LinkedHashMap<>();
        fields().forEach((key, member) -> texts.put(key, member.text()));
        return texts;
    }

    public boolean isObject() {
        return value instanceof Map;
    }

    public boolean isList() {
        return value instanceof List;
    }

    /** The value itself, for printing or comparing. It must not be changed. */
    public @Nullable Object value() {
        return value;
    }

    /** A deep copy that the caller may change. */
    public @Nullable Object copy() {
        return copy(value);
    }

    /** A deep copy of an object that the caller may change; empty if absent. */
    public Map<String, Object> toMap() {
        return copyMembers(value == null ? Map.of() : as(Map.class, "an object"));
    }

    private static @Nullable Object copy(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return copyMembers(map);
        }
        if (value instanceof List<?> items) {
            List<@Nullable Object> copies = new ArrayList<>(items.size());
            items.forEach(item -> copies.add(copy(item)));
            return copies;
        }
        return value;
    }

    private static Map<String, Object> copyMembers(Map<?, ?> map) {
        Map<String, Object> copies = new LinkedHashMap<>();
        map.forEach((key, member) -> copies.put(key.toString(), copy(member)));
        return copies;
    }

    /** Where this value stands in its document, such as {@code spec.ports[0].port}. */
    public String path() {
        if (parent == null) {
            return "";
        }
        String above = parent.path();
        if (step instanceof Integer) {
            return above + "[" + step + "]";
        }
        return above.isEmpty() ? step.toString() : above + "." + step;
    }

    public MalformedException malformed(String complaint) {
        return new MalformedException(path(), complaint);
    }

    private <T> T as(Class<T> type, String expected) {
        if (!type.isInstance(value)) {
            throw malformed("must be " + expected + ", but is " + typeName());
        }
        return type.cast(value);
    }

    // Names the type and not the value, which may be a Secret's.
    private String typeName() {
        if (isObject() || isList()) {
            return isList() ? "a list" : "an object";
        }
        if (value instanceof Number) {
            return "a number";
        }
        return value instanceof Boolean ? "a boolean" : "a string";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Json json && Objects.equals(value, json.value);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(value);
    }

    /** Compact JSON text. */
    @Override
    public String toString() {
        return JsonText.write(value);
    }
}
