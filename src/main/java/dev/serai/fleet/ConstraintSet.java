package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Selector;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A ConstraintSet's spec.
 *
 * @param version tells one generation of one set from every other
 * @param clusters null if it selects no member
 * @param fault what is wrong with it; empty if nothing is. The sound objects of such a set go out, but nothing is removed.
 */
record ConstraintSet(
        String name,
        String version,
        Instant created,
        @Nullable Selector clusters,
        Selector enforcing,
        List<Wish> enforced,
        List<Wish> audited,
        String fault) {

    static final Comparator<ConstraintSet> SENIORITY =
            Comparator.comparing(ConstraintSet::created).thenComparing(ConstraintSet::name);

    static ConstraintSet of(Json object) {
        Json spec = object.get("spec");
        Map<Ref, Wish> wishes = new LinkedHashMap<>();
        List<String> faults = new ArrayList<>();
        Selector clusters = null;
        Selector enforcing = Selector.ALL;
        try {
            enforcing = Selector.of(spec.get("enforceSelector"));
            spec.get("objects").items().forEach(item -> add(item, wishes, faults));
            clusters = spec.get("clusterSelector").exists() ? Selector.of(spec.get("clusterSelector")) : null;
        } catch (MalformedException e) {
            faults.add(0, String.valueOf(e.getMessage()));
        }
        Metadata metadata = Metadata.of(object);
        return new ConstraintSet(
                metadata.json().get("name").text(),
                metadata.json().get("uid").text() + "/" + metadata.generation(),
                metadata.created(),
                clusters,
                enforcing,
                List.copyOf(wishes.values()),
                wishes.values().stream().map(Wish::asDryRun).toList(),
                faults.isEmpty() ? "" : faults.get(0));
    }

    private static void add(Json item, Map<Ref, Wish> wishes, List<String> faults) {
        try {
            Wish wish = Wish.of(item);
            Wish earlier = wishes.putIfAbsent(wish.ref(), wish);
            if (earlier != null && !earlier.isLike(wish)) {
                throw item.malformed("gives " + wish.ref() + " a second time, and differently");
            }
        } catch (MalformedException e) {
            faults.add(String.valueOf(e.getMessage()));
        }
    }

    boolean selects(Map<String, String> labels) {
        return clusters != null && clusters.matches(labels);
    }

    /** For a member that it selects. */
    List<Wish> wishes(Map<String, String> labels) {
        return enforcing.matches(labels) ? enforced : audited;
    }
}
