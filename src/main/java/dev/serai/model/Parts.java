package dev.serai.model;

import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parts of a model, by object and by key. Immutable. */
record Parts(SharedMap<Ref, Part> byRef, SharedMap<Key, List<Part>> byKey, Set<Object> listed) {
    static final Parts NONE = new Parts(new SharedMap<>(), new SharedMap<>(), Set.of());

    private static final Comparator<Part> BY_REF = Comparator.comparing(Part::ref);

    /** In {@link Ref} order. */
    List<Part> find(Key key) {
        return Objects.requireNonNullElse(byKey.get(key), List.of());
    }

    /** @param edits null removes */
    Parts with(Map<Ref, @Nullable Part> edits) {
        Map<Key, List<Part>> added = new HashMap<>();
        Map<Key, List<Part>> removed = new HashMap<>();

        edits.forEach((ref, part) -> {
            file(byRef.get(ref), removed);
            file(part, added);
        });
        Map<Key, @Nullable List<Part>> lists = new HashMap<>();
        for (Map<Key, List<Part>> side : List.of(added, removed)) {
            for (Key key : side.keySet()) {
                if (!lists.containsKey(key)) {
                    lists.put(
                            key,
                            edited(
                                    find(key),
                                    removed.getOrDefault(key, List.of()),
                                    added.getOrDefault(key, List.of())));
                }
            }
        }
        Set<Object> values = new HashSet<>(listed);
        lists.forEach((key, list) -> {
            if (key.role().equals(Key.LISTED)) {
                values.remove(key.value());
                Optional.ofNullable(list).ifPresent(some -> values.add(key.value()));
            }
        });
        return new Parts(byRef.with(edits), byKey.with(lists), values);
    }

    private static void file(@Nullable Part part, Map<Key, List<Part>> lists) {
        if (part != null) {
            lists.computeIfAbsent(Key.kind(part.ref().kind()), key -> new ArrayList<>())
                    .add(part);
            for (Key key : part.keys()) {
                List<Part> list = lists.computeIfAbsent(key, same -> new ArrayList<>(1));
                if (list.isEmpty() || list.get(list.size() - 1) != part) {
                    list.add(part);
                }
            }
        }
    }

    // Runs are copied whole, so one edit to a list of 50,000 compares a few dozen parts.
    private static @Nullable List<Part> edited(List<Part> old, List<Part> removed, List<Part> added) {
        List<Part> kept = new ArrayList<>(old.size());
        int from = 0;
        for (Part gone : sorted(removed)) {
            int at = Collections.binarySearch(old, gone, BY_REF);
            kept.addAll(old.subList(from, at));
            from = at + 1;
        }
        kept.addAll(old.subList(from, old.size()));
        List<Part> next = new ArrayList<>(kept.size() + added.size());
        from = 0;
        for (Part come : sorted(added)) {
            int at = -Collections.binarySearch(kept, come, BY_REF) - 1;
            next.addAll(kept.subList(from, at));
            next.add(come);
            from = at;
        }
        next.addAll(kept.subList(from, kept.size()));
        return next.isEmpty() ? null : next.size() == 1 ? List.of(next.get(0)) : Collections.unmodifiableList(next);
    }

    private static List<Part> sorted(List<Part> parts) {
        if (parts.size() > 1) {
            parts.sort(BY_REF);
        }
        return parts;
    }
}
