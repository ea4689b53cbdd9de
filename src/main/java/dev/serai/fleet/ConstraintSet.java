package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Selector;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A ConstraintSet's spec.
 *
 * @param clusters null if it selects no member, as when a selector is unsound
 * @param problems those of its selectors, and then those of its contents
 */
record ConstraintSet(
        String name,
        String uid,
        long generation,
        Instant created,
        @Nullable Selector clusters,
        Selector enforcing,
        Selector updating,
        Contents contents,
        List<Problem> problems) {

    static final Comparator<ConstraintSet> SENIORITY =
            Comparator.comparing(ConstraintSet::created).thenComparing(ConstraintSet::name);

    private static final int PROBLEMS_TOLD = 5;

    static ConstraintSet of(Json object) {
        Json spec = object.get("spec");
        List<Problem> problems = new ArrayList<>(SchemaCheck.against("set", spec));
        Selector clusters = null;
        Selector enforcing = Selector.ALL;
        Selector updating = Selector.ALL;
        try {
            if (problems.isEmpty()) {
                enforcing = Selector.of(spec.get("enforceSelector"));
                updating = Selector.of(spec.get("updateSelector"));
                clusters = spec.get("clusterSelector").exists() ? Selector.of(spec.get("clusterSelector")) : null;
            }
        } catch (MalformedException e) {
            problems.add(Problem.of(e));
        }
        Contents contents = Contents.of(spec.isObject() ? spec.get("objects") : Json.ABSENT);
        problems.addAll(contents.problems());
        Metadata metadata = Metadata.of(object);
        return new ConstraintSet(
                metadata.json().get("name").text(),
                metadata.json().get("uid").text(),
                metadata.generation(),
                metadata.created(),
                clusters,
                enforcing,
                updating,
                contents,
                problems.stream().distinct().toList());
    }

    /** Tells one generation of one set from every other. */
    String version() {
        return uid + "/" + generation;
    }

    /** Empty if the set is sound. */
    String fault() {
        return problems.stream().limit(PROBLEMS_TOLD).map(Problem::sentence).collect(Collectors.joining(". "))
                + (problems.size() > PROBLEMS_TOLD ? ". " + (problems.size() - PROBLEMS_TOLD) + " more" : "");
    }

    boolean selects(Map<String, String> labels) {
        return clusters != null && clusters.matches(labels);
    }
}
