package dev.serai.cli.check;

import dev.serai.resource.Ref;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps one change to a Gateway from printing a line for each of its routes. */
final class Grouping {
    private static final int MOST = 10;
    private static final int EXAMPLES = 3;

    private Grouping() {}

    /**
     * A line for each entry, but only a few and a count for many with one cause. Groups come in the order of their first entries.
     *
     * @param shared the lines below a group, from its first entry
     */
    static <T> Stream<String> fold(
            List<T> entries,
            Function<T, Object> cause,
            Function<T, Ref> object,
            Function<T, String> line,
            Function<T, Stream<String>> shared) {
        return entries.stream()
                .collect(Collectors.groupingBy(cause, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(group -> {
                    List<T> shown = group.size() > MOST ? group.subList(0, EXAMPLES) : group;
                    List<Ref> rest =
                            group.stream().skip(shown.size()).map(object).toList();
                    return Stream.of(
                                    shown.stream().map(line),
                                    rest.isEmpty() ? Stream.<String>empty() : Stream.of(count(rest)),
                                    shared.apply(group.get(0)))
                            .flatMap(part -> part);
                });
    }

    private static String count(List<Ref> objects) {
        List<String> namespaces = objects.stream()
                .map(Ref::namespace)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        String where = namespaces.size() > EXAMPLES ? namespaces.size() + " namespaces" : String.join(", ", namespaces);
        return "  and " + objects.size() + " more alike" + (where.isEmpty() ? "" : ", in " + where)
                + "; -o json lists them";
    }
}
