package dev.serai.routetest;

import dev.serai.resource.Json;
import dev.serai.resource.Shape;
import dev.serai.resource.Spelling;
import dev.serai.resource.Text;
import java.util.List;

/** Refuses what would let a test pass without testing: a key that nothing reads, or one that says nothing. */
final class StrictKeys {
    private StrictKeys() {}

    static Json only(Json mapping, Shape shape) {
        List<String> keys = shape.keys();
        if (mapping.fields().isEmpty()) {
            throw mapping.malformed("is empty; give it some of " + String.join(", ", keys));
        }
        mapping.fields().forEach((key, value) -> {
            if (!keys.contains(key)) {
                throw value.malformed("is not known; "
                        + keys.stream()
                                .filter(near -> Spelling.close(Text.cut(key, 100), near))
                                .findFirst()
                                .map(near -> "write " + near)
                                .orElse("the keys here are " + String.join(", ", keys)));
            }
            if (isEmpty(value)) {
                throw value.malformed(
                        "is empty; fill it in or remove it" + (Happening.isKey(key) ? ", or write none" : ""));
            }
        });
        return mapping;
    }

    /** A list, or one item that stands for a list of it. */
    static List<Json> oneOrMore(Json value) {
        List<Json> items = value.isList() || !value.exists() ? value.items() : List.of(value);
        items.stream().filter(StrictKeys::isEmpty).findFirst().ifPresent(empty -> {
            throw empty.malformed("is empty; fill it in or remove it");
        });
        return items;
    }

    static void require(Json mapping, String key) {
        if (!mapping.get(key).exists()) {
            throw mapping.malformed("needs the key " + key);
        }
    }

    private static boolean isEmpty(Json value) {
        return !value.exists()
                || value.value() instanceof String text && text.isBlank()
                || value.isList() && value.items().isEmpty()
                || value.isObject() && value.fields().isEmpty();
    }
}
