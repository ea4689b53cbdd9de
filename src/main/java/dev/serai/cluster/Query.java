package dev.serai.cluster;

import dev.serai.resource.Json;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A look-up in a cache. Empty parts do not narrow it, but a name stands for exactly one object.
 *
 * @param field a dotted path, such as {@code spec.targetRef.name}, that must hold {@code value}; it passes through
 *     lists. {@code a|b} is {@code a}, or {@code b} where that is missing; {@code a,b} joins both values by a comma.
 */
public record Query(String namespace, String name, Selector selector, String field, String value) {
    public static final Query ALL = new Query("", "", Selector.ALL, "", "");

    public static Query named(String namespace, String name) {
        return new Query(namespace, name, Selector.ALL, "", "");
    }

    public boolean matches(Resource object) {
        String home = object.ref().namespace();
        return (namespace.isEmpty() || home.isEmpty() || namespace.equals(home))
                && (name.isEmpty() || name.equals(object.ref().name()))
                && (field.isEmpty() || valuesAt(field, object).contains(value))
                && selector.matches(object);
    }

    /** The keys of a dotted path. A label's or an annotation's key is the whole rest, since it has dots of its own. */
    public static List<String> keys(String field) {
        boolean keyed = field.startsWith("metadata.labels.") || field.startsWith("metadata.annotations.");
        return List.of(field.split("\\.", keyed ? 3 : -1));
    }

    /** A field of the wrong type holds nothing here; the object's own pass reports it. */
    public static Set<String> valuesAt(String field, Resource object) {
        int comma = field.indexOf(',');
        if (comma >= 0) {
            Set<String> rests = valuesAt(field.substring(comma + 1), object);
            return valuesAt(field.substring(0, comma), object).stream()
                    .flatMap(first -> rests.stream().map(rest -> first + "," + rest))
                    .collect(Collectors.toSet());
        }
        int bar = field.indexOf('|');
        if (bar < 0) {
            return valuesAlong(field, object);
        }
        Set<String> given = valuesAlong(field.substring(0, bar), object);
        given.remove("");
        return given.isEmpty() ? valuesAt(field.substring(bar + 1), object) : given;
    }

    private static Set<String> valuesAlong(String path, Resource object) {
        List<Json> level = List.of(object.json());
        for (String key : keys(path.strip())) {
            level = level.stream()
                    .filter(Json::isObject)
                    .map(parent -> parent.get(key))
                    .flatMap(member -> member.isList() ? member.items().stream() : Stream.of(member))
                    .toList();
        }
        Set<String> values = new HashSet<>();
        level.stream().filter(Json::exists).forEach(found -> values.add(String.valueOf(found.value())));
        return values;
    }

    @Override
    public String toString() {
        String whole = namespace.isEmpty() ? "everywhere" : "in " + namespace;
        return (name.isEmpty() ? whole : namespace.isEmpty() ? name : namespace + "/" + name)
                + (selector.equals(Selector.ALL) ? "" : " with " + selector)
                + (field.isEmpty() ? "" : " where " + field + "=" + value);
    }
}
