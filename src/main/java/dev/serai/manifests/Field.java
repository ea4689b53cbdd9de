package dev.serai.manifests;

import dev.serai.resource.Json;
import java.util.List;
import java.util.stream.Stream;

/**
 * A part of an object, and the way to it.
 *
 * @param trail the object, each value on the way, and the part itself
 * @param steps a key, or an {@code Integer} for an item, between each two of those
 */
record Field(List<Json> trail, List<Object> steps) {
    Json object() {
        return trail.get(0);
    }

    Json value() {
        return trail.get(steps.size());
    }

    /** @param whole whether it is the field itself, and not only something that should hold it */
    record Counterpart(Json value, boolean whole) {}

    /**
     * What stands for this field in another version of its object. Items are matched by content, since patches move them.
     *
     * @param other stands for the value that the first {@code depth} steps lead to
     */
    Counterpart in(Json other, int depth) {
        if (depth == steps.size()) {
            return new Counterpart(other, true);
        }
        Json next = Json.ABSENT;
        if (steps.get(depth) instanceof Integer index) {
            next = other.isList() ? item(other.items(), trail.get(depth + 1), index) : next;
        } else if (other.isObject()) {
            next = other.get(steps.get(depth).toString());
        }
        return next.exists() ? in(next, depth + 1) : new Counterpart(other, false);
    }

    private static Json item(List<Json> items, Json wanted, int index) {
        Json placed = index < items.size() ? items.get(index) : Json.ABSENT;
        return Stream.concat(Stream.of(placed), items.stream())
                .filter(item -> item.exists() && isPartOf(item, wanted))
                .findFirst()
                .or(() -> items.stream()
                        .filter(item -> item.isObject()
                                && wanted.isObject()
                                && item.get("name").exists()
                                && item.get("name").equals(wanted.get("name")))
                        .findFirst())
                .orElse(placed);
    }

    /** Whether {@code whole} has all that {@code part} has. */
    static boolean isPartOf(Json part, Json whole) {
        return part.isObject() && whole.isObject()
                ? part.fields().entrySet().stream()
                        .allMatch(member -> isPartOf(member.getValue(), whole.get(member.getKey())))
                : part.equals(whole);
    }
}
