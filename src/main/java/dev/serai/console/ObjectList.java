package dev.serai.console;

import dev.serai.resource.Finding.Severity;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The first of the cached objects that a search finds, those with findings before the others, and what the filters offer.
 *
 * @param all how many there are without the search
 * @param kinds names by locator
 */
record ObjectList(int total, int all, List<Row> objects, List<String> namespaces, Map<String, String> kinds) {
    static final int MOST = 100;

    record Row(Named object, String severity) {}

    static ObjectList of(ConsoleSources sources, Search search) {
        Map<Ref, Severity> marks = sources.marks();
        Set<Ref> all = sources.cached()
                .map(Resource::ref)
                .filter(ref -> !ref.kind().equals(Kind.CRD))
                .collect(Collectors.toSet());
        List<Ref> found = sources.cached()
                .filter(object -> all.contains(object.ref()) && search.finds(object.ref()))
                .map(Resource::ref)
                .distinct()
                .sorted(order(marks))
                .toList();
        Map<String, String> kinds = new TreeMap<>();
        all.stream().map(Ref::kind).distinct().forEach(kind -> kinds.put(kind.locator(), kind.name()));
        return new ObjectList(
                found.size(),
                all.size(),
                found.stream()
                        .limit(MOST)
                        .map(ref -> new Row(Named.of(ref), Objects.toString(marks.get(ref), "")))
                        .toList(),
                all.stream()
                        .map(Ref::namespace)
                        .filter(namespace -> !namespace.isEmpty())
                        .distinct()
                        .sorted()
                        .toList(),
                kinds);
    }

    static Comparator<Ref> order(Map<Ref, Severity> marks) {
        return Comparator.<Ref, Severity>comparing(marks::get, Comparator.nullsLast(Comparator.naturalOrder()))
                .thenComparing(Comparator.naturalOrder());
    }
}
