package dev.serai.cluster;

import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The objects of one kind in order, with an index for each field that has been asked about. Not thread-safe. */
final class Store {
    private final Kind kind;
    private final NavigableMap<Ref, Resource> objects = new TreeMap<>();
    private final Map<String, Map<String, Set<Ref>>> indexes = new HashMap<>();

    Store(Kind kind) {
        this.kind = kind;
    }

    @Nullable
    Resource get(Ref ref) {
        return objects.get(ref);
    }

    Collection<Resource> all() {
        return objects.values();
    }

    /** Stores or, given null, removes. */
    void set(Ref ref, @Nullable Resource object) {
        Resource old = object == null ? objects.remove(ref) : objects.put(ref, object);
        indexes.forEach((field, index) -> {
            if (old != null) {
                for (String value : Query.valuesAt(field, old)) {
                    index.computeIfPresent(value, (unused, refs) -> refs.remove(ref) && refs.isEmpty() ? null : refs);
                }
            }
            if (object != null) {
                index(field, index, object);
            }
        });
    }

    List<Resource> find(Query query) {
        boolean clusterScoped =
                !objects.isEmpty() && objects.firstKey().namespace().isEmpty();
        String namespace = clusterScoped ? "" : query.namespace();
        if (!query.name().isEmpty()) {
            Resource found = objects.get(new Ref(kind, namespace, query.name()));
            return found == null ? List.of() : List.of(found);
        }
        return candidates(query, namespace).stream()
                .filter(query.selector()::matches)
                .toList();
    }

    private Collection<Resource> candidates(Query query, String namespace) {
        if (!query.field().isEmpty()) {
            return indexOf(query.field()).getOrDefault(query.value(), Set.of()).stream()
                    .filter(ref -> namespace.isEmpty() || ref.namespace().equals(namespace))
                    .map(ref -> Objects.requireNonNull(objects.get(ref)))
                    .toList();
        }
        return namespace.isEmpty()
                ? objects.values()
                : objects.subMap(new Ref(kind, namespace, ""), new Ref(kind, namespace + '\0', ""))
                        .values();
    }

    private Map<String, Set<Ref>> indexOf(String field) {
        return indexes.computeIfAbsent(field, unused -> {
            Map<String, Set<Ref>> index = new HashMap<>();
            objects.values().forEach(object -> index(field, index, object));
            return index;
        });
    }

    private static void index(String field, Map<String, Set<Ref>> index, Resource object) {
        for (String value : Query.valuesAt(field, object)) {
            index.computeIfAbsent(value, unused -> new TreeSet<>()).add(object.ref());
        }
    }
}
