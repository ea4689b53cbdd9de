package dev.serai.policy;

import dev.serai.resource.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place in a policy, as the catalogue writes it: {@code jwt.optional}, {@code limits.*} for each member or item, or
 * {@code plugin=acl|ip-restriction} for a field with one of some values.
 */
public record FieldPath(List<String> steps, List<String> values) {
    private static final String EACH = "*";

    /** @param item what the last {@code *} stood for; the whole policy if there is none */
    record Hit(List<String> steps, Json value, Json item) {}

    static FieldPath of(Json written) {
        String[] sides = written.text().split("=", 2);
        List<String> steps = List.of(sides[0].split("\\.", -1));
        if (!steps.stream().allMatch(step -> step.matches("\\*|[\\w-]+"))) {
            throw written.malformed("must be a path such as jwt.optional, limits.* or mode=Strict");
        }
        return new FieldPath(
                steps,
                sides.length == 1
                        ? List.of()
                        : Stream.of(sides[1].split("\\|", -1))
                                .map(String::strip)
                                .toList());
    }

    /** What is set there. False, zero, an empty text and an empty list are not set; an empty object is. */
    List<Hit> in(Json root) {
        List<Hit> hits = List.of(new Hit(List.of(), root, root));
        for (String step : steps) {
            List<Hit> next = new ArrayList<>();
            for (Hit hit : hits) {
                children(hit.value, step)
                        .forEach((name, child) -> next.add(new Hit(
                                Stream.concat(hit.steps.stream(), Stream.of(name))
                                        .toList(),
                                child,
                                step.equals(EACH) ? child : hit.item)));
            }
            hits = next;
        }
        return hits.stream().filter(hit -> holds(hit.value.value())).toList();
    }

    public boolean isSetIn(Json root) {
        return !in(root).isEmpty();
    }

    static boolean anySetIn(List<FieldPath> paths, Json root) {
        return paths.stream().anyMatch(path -> path.isSetIn(root));
    }

    /** The value at a path without {@code *}. */
    Json get(Json root) {
        return root.get(steps.toArray(String[]::new));
    }

    private static Map<String, Json> children(Json value, String step) {
        if (value.isObject()) {
            return step.equals(EACH) ? value.fields() : Map.of(step, value.get(step));
        }
        Map<String, Json> items = new LinkedHashMap<>();
        if (value.isList() && step.equals(EACH)) {
            value.items().forEach(item -> items.put(String.valueOf(items.size()), item));
        }
        return items;
    }

    private boolean holds(@Nullable Object value) {
        if (value == null) {
            return false;
        }
        if (!values.isEmpty()) {
            return values.contains(value.toString());
        }
        return value instanceof Number number
                ? number.doubleValue() != 0
                : !List.of(false, "", List.of()).contains(value);
    }

    @Override
    public String toString() {
        return String.join(".", steps);
    }
}
