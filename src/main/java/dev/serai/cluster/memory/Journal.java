package dev.serai.cluster.memory;

import dev.serai.cluster.Event;
import dev.serai.resource.Change;
import dev.serai.resource.Difference;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What routes have done to a manifest cluster. It keeps the sum of the writes to each object and the last Event of each
 * reason, so it neither grows with time nor depends on the order of passes. Not thread-safe.
 */
final class Journal {
    private final Map<Ref, Change> writes = new TreeMap<>();
    private final SortedSet<Event> events = new TreeSet<>(
            Comparator.comparing((Event event) -> event.about().ref()).thenComparing(Event::reason));

    void wrote(Change change) {
        Change earlier = writes.remove(change.ref());
        Resource before = earlier == null ? change.before() : earlier.before();
        if (before != null || change.after() != null) {
            writes.put(change.ref(), new Change(before, change.after()));
        }
    }

    void recorded(Event event) {
        events.remove(event);
        events.add(event);
    }

    void clear() {
        writes.clear();
        events.clear();
    }

    List<Change> writes() {
        return writes.values().stream().filter(Journal::matters).toList();
    }

    List<Event> events() {
        return List.copyOf(events);
    }

    // Not by Change.differences, which hides a Secret's values and so their changes too.
    private static boolean matters(Change change) {
        Resource before = change.before();
        Resource after = change.after();
        return before == null
                || after == null
                || Difference.between(before.json(), after.json()).stream()
                        .anyMatch(difference -> !difference.path().equals("metadata.resourceVersion"));
    }
}
