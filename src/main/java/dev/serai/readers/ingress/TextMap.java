package dev.serai.readers.ingress;

import dev.serai.resource.FieldRef;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The annotations of an Ingress, or the keys of a ConfigMap. @param place where the object has them */
public record TextMap(FieldRef place, Map<String, String> values) {
    /** Empty if it is absent. */
    public String get(String name) {
        return values.getOrDefault(name, "").strip();
    }

    public boolean has(String name) {
        return !get(name).isEmpty();
    }

    /** As Go reads one. */
    public boolean flag(String name, boolean usual) {
        return switch (get(name)) {
            case "1", "t", "T", "true", "True", "TRUE" -> true;
            case "0", "f", "F", "false", "False", "FALSE" -> false;
            default -> usual;
        };
    }

    public int number(String name, int usual) {
        return has(name) && get(name).matches("-?\\d{1,9}") ? Integer.parseInt(get(name)) : usual;
    }

    /** The items between commas. */
    public List<String> list(String name) {
        return Stream.of(get(name).split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    public FieldRef field(String name) {
        return place.child(name);
    }
}
