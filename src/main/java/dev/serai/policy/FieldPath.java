package dev.serai.policy;

import dev.serai.resource.AddressRange;
import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A place in a policy, as the catalogue writes it: {@code jwt.optional}, {@code limits.*} for each member or item, {@code
 * (a.io/key)} for a name with dots, {@code plugin=acl|jwt} for a field with one of some values, {@code percent<100}, or
 * {@code allow covers IPv4 IPv6} for a list that holds all such addresses.
 */
public record FieldPath(List<String> steps, Test test, List<String> values) {
    private static final String EACH = "*";
    private static final String STEP = "\\*|[\\w-]+|\\([^()]+\\)";
    private static final Pattern STEPS = Pattern.compile(STEP);
    private static final Pattern WRITTEN = Pattern.compile(
            "((?:%s)(?:\\.(?:%<s))*)(?:=(.*)|<(\\d{1,9})| covers (IPv4|IPv6|IPv4 IPv6))?".formatted(STEP));

    public enum Test {
        SET,
        ONE_OF,
        BELOW,
        COVERS
    }

    FieldPath(List<String> steps) {
        this(steps, Test.SET, List.of());
    }

    /** @param item what the last {@code *} stood for; the whole policy if there is none */
    public record Hit(List<String> steps, Json value, Json item) {}

    static FieldPath of(Json written) {
        Matcher parts = WRITTEN.matcher(written.text());
        if (!parts.matches()) {
            throw written.malformed("must be a path such as jwt.optional, limits.* or mode=Strict");
        }
        List<String> steps = STEPS.matcher(parts.group(1))
                .results()
                .map(MatchResult::group)
                .map(step -> step.startsWith("(") ? step.substring(1, step.length() - 1) : step)
                .toList();
        if (parts.group(2) != null) {
            return new FieldPath(
                    steps,
                    Test.ONE_OF,
                    Stream.of(parts.group(2).split("\\|", -1))
                            .map(String::strip)
                            .toList());
        } else if (parts.group(3) != null) {
            return new FieldPath(steps, Test.BELOW, List.of(parts.group(3)));
        }
        return parts.group(4) == null
                ? new FieldPath(steps)
                : new FieldPath(steps, Test.COVERS, List.of(parts.group(4).split(" ", -1)));
    }

    /** Where a placeholder stands for the value that it asks about. */
    List<Hit> unknownIn(Json root) {
        return test == Test.COVERS ? List.of() : find(root, Placeholder::isIn);
    }

    /** What is set there. False, zero, an empty text and an empty list are not set; an empty object is. */
    public List<Hit> in(Json root) {
        return find(root, this::holds);
    }

    private List<Hit> find(Json root, Predicate<Object> wanted) {
        // Most paths of a kind are not in a given policy.
        if (!steps.isEmpty()
                && !steps.get(0).equals(EACH)
                && !(root.value() instanceof Map<?, ?> members && members.containsKey(steps.get(0)))) {
            return List.of();
        }
        List<Hit> hits = new ArrayList<>(1);
        collect(root, root, new ArrayList<>(), wanted, hits);
        return hits;
    }

    private void collect(Json value, Json item, List<String> taken, Predicate<Object> wanted, List<Hit> hits) {
        if (taken.size() == steps.size()) {
            Object found = value.value();
            if (found != null && wanted.test(found)) {
                hits.add(new Hit(List.copyOf(taken), value, item));
            }
            return;
        }
        String step = steps.get(taken.size());
        children(value, step).forEach((name, child) -> {
            taken.add(name);
            collect(child, step.equals(EACH) ? child : item, taken, wanted, hits);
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
        if (value.isList()) {
            value.items().forEach(item -> items.put(String.valueOf(items.size()), item));
            items.keySet().removeIf(place -> !step.equals(EACH) && !step.equals(place));
        }
        return items;
    }

    private boolean holds(Object value) {
        return switch (test) {
            case SET ->
                value instanceof Number number
                        ? number.doubleValue() != 0
                        : !List.of(false, "", List.of()).contains(value);
            case ONE_OF -> values.contains(value.toString());
            case BELOW -> value instanceof Number number && number.doubleValue() < Integer.parseInt(values.get(0));
            case COVERS -> {
                List<AddressRange> ranges = AddressRange.allOf(
                        value instanceof List<?> items ? items.stream().map(String::valueOf) : Stream.empty());
                yield values.stream()
                        .map(AddressRange.Family::valueOf)
                        .allMatch(family -> AddressRange.allPass(family, ranges, address -> address.isIn(ranges)));
            }
        };
    }

    @Override
    public String toString() {
        return String.join(".", steps);
    }
}
