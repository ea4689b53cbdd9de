package dev.serai.fleet;

import dev.serai.camel.Caught;
import dev.serai.camel.Mode;
import dev.serai.camel.Staged;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Readings;
import dev.serai.resource.Ref;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.camel.Body;
import org.apache.camel.Exchange;
import org.apache.camel.Variable;
import org.jspecify.annotations.Nullable;

/** The bean {@code fleet}: the steps of routes/fleet-sync.camel.yaml. */
public final class FleetSteps {
    private static final String NO_CRD_NEEDED = "files";

    private final Mode mode;
    private final Readings<ConstraintSet> readSets = new Readings<>(ConstraintSet::of);
    private final Readings<Optional<Revision>> readRevisions = new Readings<>(Revision::of);
    private final Readings<Copy> readCopies = new Readings<>(Copy::of);
    private final Readings<MemberReport> readMembers = new Readings<>(MemberReport::of);

    public FleetSteps(Mode mode) {
        this.mode = mode;
    }

    /**
     * @param revisions without them no template is tried first
     * @param syncSets null if they could not be listed, as may be {@code configs}
     */
    public Plan plan(
            @Body Map<String, Object> body,
            @Variable("crd") @Nullable Map<String, Object> crd,
            @Variable("sets") List<Object> sets,
            @Variable("revisions") @Nullable List<Object> revisions,
            @Variable("templates") List<Object> templates,
            @Variable("constraints") List<Object> constraints,
            @Variable("syncSets") @Nullable List<Object> syncSets,
            @Variable("configs") @Nullable List<Object> configs) {
        Json member = Json.of(body);
        Json spec = member.get("spec");
        List<Revision> stored = read(revisions == null ? List.of() : revisions);
        return new Plan(
                holdings(member, templates, constraints, syncSets, configs),
                new Marks(
                        spec.get("hub", "name").text(),
                        spec.get("hub", "namespace").text(),
                        "",
                        spec.get("listedBy").text(),
                        definition(crd)),
                sets.stream()
                        .map(set -> History.of(readSets.of(set), stored, mode == Mode.LIVE && revisions != null))
                        .toList());
    }

    /** Deleting the CRD deletes the sets first, and its own cache may hear of that last. So this takes a live answer. */
    public List<Map<String, Object>> confirmedRemovals(
            @Variable("plan") Plan plan, @Variable("crd") @Nullable Map<String, Object> crd) {
        return definition(crd).equals(plan.definition()) ? plan.removals() : List.of();
    }

    /** For the failure of one object's write or removal. */
    public void noteRefusal(@Body Map<String, Object> body, @Variable("plan") Plan plan, Exchange exchange) {
        Json object = Json.of(body);
        Ref ref = new Ref(
                Gatekeeper.kind(object.get("kind").text()),
                "",
                object.get("metadata", "name").text());
        Caught failure = Caught.in(exchange);
        plan.refused(
                ref,
                failure.unknownField()
                        ? new Trouble("FieldsPruned", failure.message())
                        : Trouble.ofWrite(ref, failure.code(), failure.message()));
    }

    public Map<String, Object> report(@Variable("plan") Plan plan) {
        Map<String, Object> sets = new TreeMap<>();
        plan.progress().forEach((set, progress) -> sets.put(set, progress.toMap()));
        return Map.of("sets", sets);
    }

    /** The ControllerRevisions that the set in the body is to have. Files have no past to keep. */
    public List<Map<String, Object>> revisions(
            @Body Map<String, Object> body,
            @Variable("revisions") List<Object> revisions,
            @Variable("members") List<Object> members,
            Exchange exchange) {
        if (mode == Mode.MANIFESTS) {
            return List.of();
        }
        Json set = Json.of(body);
        Rollout rollout = new Rollout(
                History.of(ConstraintSet.of(set), read(revisions), mode == Mode.LIVE),
                members.stream().map(readMembers::of).toList(),
                Instant.now());
        rollout.patience().ifPresent(left -> Staged.recall(exchange, left));
        return rollout.revisions(set);
    }

    /** Stages Ready and returns the counts; or neither, while they would only dip on their way back after a start. */
    public Map<String, @Nullable Object> tally(
            @Body Map<String, Object> body, @Variable("members") List<Object> members, Exchange exchange) {
        Json set = Json.of(body);
        Tally tally = new Tally(
                ConstraintSet.of(set), members.stream().map(readMembers::of).toList(), mode == Mode.MANIFESTS);
        if (tally.isPremature(set)) {
            return new TreeMap<>();
        }
        Staged.condition(exchange, tally.ready());
        return tally.fields();
    }

    private Holdings holdings(
            Json member,
            List<Object> templates,
            List<Object> constraints,
            @Nullable List<Object> syncSets,
            @Nullable List<Object> configs) {
        Map<Ref, Copy> copies = new LinkedHashMap<>();
        Map<Ref, Object> objects = new HashMap<>();
        Stream.of(constraints, templates, syncSets == null ? List.of() : syncSets)
                .flatMap(List::stream)
                .forEach(object -> {
                    Copy copy = readCopies.of(object);
                    copies.put(copy.ref(), copy);
                    objects.put(copy.ref(), object);
                });
        return new Holdings(
                member.get("metadata", "name").text(),
                Metadata.of(member).labels(),
                copies,
                ref -> Json.of(objects.get(ref)).get("spec"),
                syncSets != null,
                SyncedData.of(syncSets, configs));
    }

    private List<Revision> read(List<Object> revisions) {
        return revisions.stream()
                .map(readRevisions::of)
                .flatMap(Optional::stream)
                .toList();
    }

    private String definition(@Nullable Map<String, Object> crd) {
        Metadata metadata = Metadata.of(Json.of(crd));
        if (mode == Mode.MANIFESTS) {
            return NO_CRD_NEEDED;
        }
        return metadata.terminating() ? "" : metadata.json().get("uid").text();
    }
}
