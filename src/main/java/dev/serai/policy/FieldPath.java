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
        // Most paths of a kind are not in a given policy.
        if (!steps.isEmpty()
                && !steps.get(0).equals(EACH)
                && !(root.value() instanceof Map<?, ?> members && members.containsKey(steps.get(0)))) {
            return List.of();
        }
        List<Hit> hits = new ArrayList<>(1);
        collect(root, root, new ArrayList<>(), hits);
        return hits;
    }

    private void collect(Json value, Json item, List<String> taken, List<Hit> hits) {
        if (taken.size() == steps.size()) {
            if (holds(value.value())) {
                hits.add(new Hit(List.copyOf(taken), value, item));
            }
            return;
        }
        String step = steps.get(taken.size());
        children(value, step).forEach((name, child) -> {
            taken.add(name);
            collect(child, step.equals(EACH) ? child : item, taken, hits);
            taken.remove(taken.size() - 1);
        });
    }

    public boolean isSetIn(Json root) {
        return !in(root).isEmpty();
    }

    static boolean anySetIn(List<FieldPath> paths, Json root) {
        for (FieldPath path : paths) {
            if (path.isSetIn(root)) {
                return true;
            }
        }
        return false;
    }

    /** The value at a path without {@code *}. */
    public Json get(Json root) {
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
