package dev.serai.resource;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Every object of several kinds at one moment: the body of a batch watch.
 *
 * @param objects by kind, each list in {@link Ref} order; a kind that is not installed has an empty list. An object
 *     that has not changed is the same {@link Resource} instance as in the last snapshot.
 * @param unreadable the kinds whose objects are unknown; they are not in {@code objects}
 * @param labelled the kinds whose CRD carries the watch's {@code crdLabel}; for Gateway API's policy label, also the
 *     readable kinds that have a policy's target
 * @param firstListed the installed kinds that no earlier successful pass has seen; their objects are not in {@code
 *     changes}
 * @param changes since the last successful pass
 */
public record Snapshot(
        Map<Kind, List<Resource>> objects,
        Map<Kind, UnreadableException> unreadable,
        Set<Kind> labelled,
        Set<Kind> firstListed,
        List<Change> changes) {

    public static Snapshot of(Collection<Resource> resources, Set<Kind> labelled) {
        Map<Kind, List<Resource>> objects = new TreeMap<>();
        resources.stream()
                .sorted((a, b) -> a.ref().compareTo(b.ref()))
                .forEach(object -> objects.computeIfAbsent(object.ref().kind(), kind -> new ArrayList<>())
                        .add(object));
        return new Snapshot(objects, Map.of(), labelled, objects.keySet(), List.of());
    }

    /** @throws UnreadableException if the kind could not be read */
    public List<Resource> list(Kind kind) {
        UnreadableException failure = unreadable.get(kind);
        if (failure != null) {
            throw failure;
        }
        return objects.getOrDefault(kind, List.of());
    }

    @Override
    public String toString() {
        int count = objects.values().stream().mapToInt(List::size).sum();
        return count + " objects of " + objects.size() + " kinds, " + changes.size() + " changed";
    }
}
