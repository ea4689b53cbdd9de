package dev.serai.resource;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a value in a user's file may be, as JSON Schema. The file's reader takes its keys from here, and so does an editor. */
public record Shape(Map<String, Object> schema) {
    public static final Shape ANY = new Shape(Map.of());
    public static final Shape TEXT = new Shape(Map.of("type", "string"));
    public static final Shape SCALAR = new Shape(Map.of("type", List.of("string", "number", "boolean")));

    /** Without any key, until {@link #key} gives it some. */
    public static final Shape MAPPING = new Shape(Map.of("type", "object", "additionalProperties", false));

    public static Shape among(Collection<?> values) {
        return new Shape(Map.of(
                "enum",
                values.stream()
                        .map(value -> value instanceof Enum<?> ? value.toString() : value)
                        .toList()));
    }

    public static Shape either(Shape... shapes) {
        return new Shape(Map.of("anyOf", Stream.of(shapes).map(Shape::schema).toList()));
    }

    public Shape list() {
        return new Shape(Map.of("type", "array", "items", schema));
    }

    /** A list, or one item that stands for a list of it. */
    public Shape oneOrMore() {
        return either(this, list());
    }

    /** A mapping from any names to such values. */
    public Shape byName() {
        return new Shape(Map.of("type", "object", "additionalProperties", schema));
    }

    /** This mapping with one more key. */
    public Shape key(String name, Shape value, String description) {
        Map<String, Object> keys = Json.of(schema.get("properties")).toMap();
        keys.put(name, description.isEmpty() ? value.schema : value.with("description", description).schema);
        return with("properties", keys);
    }

    public Shape requiring(String... keys) {
        return with("required", List.of(keys));
    }

    /** In the order in which they were given. */
    public List<String> keys() {
        return List.copyOf(Json.of(schema.get("properties")).fields().keySet());
    }

    private Shape with(String keyword, Object value) {
        Map<String, Object> more = new LinkedHashMap<>(schema);
        more.put(keyword, value);
        return new Shape(more);
    }
}
