package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** What one member must gain and lose to hold the sets that select it. */
public final class Plan {
    private final Map<String, String> labels;
    private final Marks marks;
    private final List<ConstraintSet> sets;
    private final Map<Ref, Copy> copies = new LinkedHashMap<>();
    private final Map<Ref, Claim> claims = new LinkedHashMap<>();
    private final Map<Ref, Trouble> refusals = new ConcurrentHashMap<>();
    private final List<Map<String, Object>> removals;

    /** The eldest set that gives an object, and how. */
    private record Claim(Wish wish, Marks marks) {}

    /** @param marks without a set; their definition is empty if the ConstraintSet CRD is absent or going */
    Plan(Map<String, String> labels, Marks marks, List<ConstraintSet> sets, List<Copy> held) {
        this.labels = labels;
        this.marks = marks;
        this.sets = marks.definition().isEmpty()
                ? List.of()
                : sets.stream().sorted(ConstraintSet.SENIORITY).toList();
        held.forEach(copy -> copies.put(copy.ref(), copy));
        for (ConstraintSet set : selecting()) {
            Marks its = marks.from(set.name());
            set.wishes(labels).forEach(wish -> claims.putIfAbsent(wish.ref(), new Claim(wish, its)));
        }
        this.removals = held.stream()
                .filter(this::isUnwanted)
                .filter(this::isUnused)
                .map(Copy::toRemoval)
                .toList();
    }

    /** The objects that differ from their copies, templates first. */
    public List<Map<String, Object>> writes() {
        return claims.values().stream()
                .filter(claim -> obstacle(claim.wish.ref()).isEmpty() && !isFulfilled(claim))
                .sorted(Comparator.comparing(claim -> !claim.wish.isTemplate()))
                .map(claim -> claim.marks.on(claim.wish))
                .toList();
    }

    /** Each has a kind, a name and a UID, and a template has in {@code defines} the kind of its constraints. */
    public List<Map<String, Object>> removals() {
        return removals;
    }

    String definition() {
        return marks.definition();
    }

    void refused(Ref object, Trouble trouble) {
        refusals.put(object, trouble);
    }

    /** By the names of the sets that select the member, once the writes have been made or refused. */
    Map<String, Progress> progress() {
        Map<String, Progress> progress = new TreeMap<>();
        selecting().forEach(set -> progress.put(set.name(), progress(set)));
        return progress;
    }

    private Progress progress(ConstraintSet set) {
        List<Trouble> unsynced = new ArrayList<>();
        List<Trouble> rejected = new ArrayList<>();
        boolean accepted = true;
        long violations = 0;
        for (Wish wish : set.wishes(labels)) {
            Optional<Trouble> trouble = trouble(wish);
            Copy copy = copies.get(wish.ref());
            Gatekeeper.Verdict verdict =
                    copy != null && marks.owns(copy.marks()) ? copy.verdict() : Gatekeeper.Verdict.NONE;
            trouble.ifPresent(unsynced::add);
            if (trouble.isEmpty() && !verdict.error().isEmpty()) {
                rejected.add(new Trouble("RejectedByGatekeeper", wish.ref() + ": " + verdict.error()));
            }
            accepted &= verdict.accepted();
            violations += verdict.violations();
        }
        copies.values().stream()
                .filter(copy ->
                        !claims.containsKey(copy.ref()) && copy.marks().set().equals(set.name()))
                .flatMap(copy -> Stream.ofNullable(refusals.get(copy.ref())))
                .forEach(unsynced::add);
        // A constraint waits for its kind because of what happened to its template, so that is told first.
        Trouble first = Stream.concat(unsynced.stream(), rejected.stream())
                .min(Comparator.comparing(trouble -> trouble.reason().equals("KindNotServed")))
                .orElse(null);
        return new Progress(set.version(), unsynced.isEmpty(), unsynced.isEmpty() && accepted, violations, first);
    }

    private Optional<Trouble> trouble(Wish wish) {
        Ref ref = wish.ref();
        Claim claim = Objects.requireNonNull(claims.get(ref));
        if (!claim.wish.isLike(wish)) {
            return Optional.of(new Trouble(
                    "Conflicted", "the older ConstraintSet " + claim.marks.set() + " gives " + ref + " differently"));
        }
        return obstacle(ref)
                .or(() -> Optional.ofNullable(refusals.get(ref)))
                .or(() -> Optional.ofNullable(copies.get(ref))
                        .map(Copy::altered)
                        .filter(Json::exists)
                        .flatMap(wish::lostIn)
                        .map(field -> new Trouble("FieldsPruned", ref + ": the member's schema has no " + field)));
    }

    private Optional<Trouble> obstacle(Ref ref) {
        Copy copy = copies.get(ref);
        if (copy != null && !marks.owns(copy.marks())) {
            return Optional.of(new Trouble(
                    "NameTaken", ref + " exists and was not made by this Serai; delete it or choose another name"));
        }
        return copy != null && copy.terminating()
                ? Optional.of(new Trouble("Terminating", ref + " is being deleted, and comes back once it is gone"))
                : Optional.empty();
    }

    private boolean isFulfilled(Claim claim) {
        Copy copy = copies.get(claim.wish.ref());
        return copy != null && copy.fulfils(claim.wish, claim.marks);
    }

    private List<ConstraintSet> selecting() {
        return sets.stream().filter(set -> set.selects(labels)).toList();
    }

    /** Only what someone did to a set, or to this member's labels, removes a copy. */
    private boolean isUnwanted(Copy copy) {
        Marks its = copy.marks();
        if (claims.containsKey(copy.ref())
                || !marks.owns(its)
                || copy.terminating()
                || definition().isEmpty()) {
            return false;
        }
        ConstraintSet source = sets.stream()
                .filter(set -> set.name().equals(its.set()))
                .findFirst()
                .orElse(null);
        if (source == null) {
            // Its set may have gone with an earlier CRD.
            return its.definition().equals(definition());
        }
        // Another listing of this cluster, with other labels, may have been selected and have vanished since.
        return source.fault().isEmpty()
                && (its.listedBy().equals(marks.listedBy())
                        || source.enforced().stream()
                                .noneMatch(wish -> wish.ref().equals(copy.ref())));
    }

    /** Deleting a template deletes every constraint of its kind. */
    private boolean isUnused(Copy copy) {
        Kind defined = new Kind(copy.defines(), Gatekeeper.CONSTRAINTS);
        return copy.defines().isEmpty()
                || Stream.concat(copies.keySet().stream(), claims.keySet().stream())
                        .noneMatch(ref -> ref.kind().equals(defined));
    }

    @Override
    public String toString() {
        return claims.size() + " objects wanted, " + writes().size() + " to write, " + removals.size() + " to remove";
    }
}
