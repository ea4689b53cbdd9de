package dev.serai.constraint;

import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Which targets belong to a Constraint. The answer is kept in its annotations, since it must outlast a crash between
 * any two writes.
 *
 * <p>The annotations are written before the finalizer. So a finalizer without them is Kubermatic's, and the target
 * that Kubermatic wrote is ours, while our own finalizer gives no right to anything. A target that we have written
 * stays ours even if someone strips its mark, or replacing it would be a way round the constraint.
 */
final class Claims {
    /** What Kubermatic's own syncer leaves on a Constraint. The route's finalizer may have this name or another. */
    static final String KUBERMATIC_FINALIZER = "kubermatic.k8c.io/cleanup-gatekeeper-constraints";

    private static final String KINDS = "serai.dev/target-kinds";
    private static final String HELD = "serai.dev/held-kind";

    private final Constraint constraint;
    private final boolean recorded;
    private final SortedSet<String> kinds = new TreeSet<>();

    /** The one kind whose target is ours without our mark; empty if there is none. */
    private final String held;

    Claims(Constraint constraint) {
        this(constraint, List.of());
    }

    /** @param namesakes the objects of the Constraint's name, of any kind, which stand in for a lost record */
    Claims(Constraint constraint, List<Json> namesakes) {
        this.constraint = constraint;
        Metadata metadata = constraint.metadata();
        recorded = metadata.json().get("annotations", KINDS).exists();
        held = !recorded && hasKubermaticFinalizer() ? constraint.namedKind().orElse("") : metadata.annotation(HELD);
        Arrays.stream(metadata.annotation(KINDS).split(","))
                .map(String::strip)
                .filter(Constraint::isKind)
                .forEach(kinds::add);
        constraint.namedKind().ifPresent(kinds::add);
        namesakes.stream()
                .filter(this::owns)
                .forEach(target -> kinds.add(target.get("kind").text()));
    }

    /** As after {@code kubectl replace}. A Constraint that was never edited has had no other type. */
    boolean areLost() {
        return !recorded && constraint.metadata().generation() > 1;
    }

    boolean hasKubermaticFinalizer() {
        return constraint.metadata().finalizers().contains(KUBERMATIC_FINALIZER);
    }

    /** Whether this object of the Constraint's name is ours to change and delete. */
    boolean owns(Json target) {
        if (!target.exists()) {
            return false;
        }
        String mark = Metadata.of(target).labels().getOrDefault(Target.MARK, "");
        return mark.isEmpty()
                ? target.get("kind").text().equals(held)
                : mark.equals(constraint.ref().namespace());
    }

    /**
     * The change to the Constraint that must be stored before its target is written.
     *
     * @param found what stands in the target's place; absent if nothing does
     * @throws CannotSyncException if that is someone else's
     */
    Map<String, Object> claim(Json found, boolean adopt) {
        if (found.exists() && !owns(found) && !adopt) {
            throw new CannotSyncException(constraint.kind() + " "
                    + constraint.ref().name()
                    + " exists in the user cluster and was not made from this Constraint, so it is left alone; "
                    + "delete it, rename the Constraint, or set constraint-sync.adopt=true");
        }
        return annotated(String.join(",", kinds), held);
    }

    /** The kinds that may still hold a target, and should not. */
    List<String> unwanted() {
        String wanted = constraint.isActive() ? constraint.kind() : "";
        return kinds.stream().filter(kind -> !kind.equals(wanted)).toList();
    }

    /** The change to the Constraint once its target, if any, bears our mark and the {@link #unwanted} ones are gone. */
    Map<String, Object> settle() {
        if (constraint.isActive()) {
            return annotated(constraint.kind(), constraint.kind());
        }
        return recorded || hasKubermaticFinalizer() ? annotated("", "") : merged(new LinkedHashMap<>());
    }

    private Map<String, Object> annotated(String claimedKinds, String heldKind) {
        Map<String, Object> annotations = new LinkedHashMap<>();
        annotations.put(KINDS, claimedKinds);
        annotations.put(HELD, heldKind.isEmpty() ? null : heldKind);
        return merged(new LinkedHashMap<>(Map.of("annotations", annotations)));
    }

    // The UID keeps the change off a later Constraint of the same name.
    private Map<String, Object> merged(Map<String, Object> metadata) {
        metadata.put("namespace", constraint.ref().namespace());
        metadata.put("name", constraint.ref().name());
        metadata.put("uid", constraint.metadata().json().get("uid").text());
        return Map.of("kind", constraint.ref().kind().name(), "metadata", metadata);
    }
}
