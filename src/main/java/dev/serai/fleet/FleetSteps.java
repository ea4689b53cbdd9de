package dev.serai.fleet;

import dev.serai.camel.Caught;
import dev.serai.camel.Staged;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Readings;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.camel.Body;
import org.apache.camel.Exchange;
import org.apache.camel.Variable;
import org.jspecify.annotations.Nullable;

/** The bean {@code fleet}: the steps of routes/fleet-sync.camel.yaml. */
public final class FleetSteps {
    private static final String NO_CRD_NEEDED = "files";

    private final boolean manifests;
    private final Readings<ConstraintSet> readSets = new Readings<>(ConstraintSet::of);
    private final Readings<Copy> readCopies = new Readings<>(Copy::of);
    private final Readings<MemberReport> readMembers = new Readings<>(MemberReport::of);

    /** @param manifests whether the routes run on files, which have no Gatekeeper and need not hold the CRD */
    public FleetSteps(boolean manifests) {
        this.manifests = manifests;
    }

    public Plan plan(
            @Body Map<String, Object> body,
            @Variable("crd") @Nullable Map<String, Object> crd,
            @Variable("sets") List<Object> sets,
            @Variable("templates") List<Object> templates,
            @Variable("constraints") List<Object> constraints) {
        Json member = Json.of(body);
        Json spec = member.get("spec");
        return new Plan(
                Metadata.of(member).labels(),
                new Marks(
                        spec.get("hub", "name").text(),
                        spec.get("hub", "namespace").text(),
                        "",
                        spec.get("listedBy").text(),
                        definition(crd)),
                sets.stream().map(readSets::of).toList(),
                Stream.concat(constraints.stream(), templates.stream())
                        .map(readCopies::of)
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
        String kind = object.get("kind").text();
        Ref ref = new Ref(
                kind.equals(Gatekeeper.TEMPLATE.name()) ? Gatekeeper.TEMPLATE : new Kind(kind, Gatekeeper.CONSTRAINTS),
                "",
                object.get("metadata", "name").text());
        Caught failure = Caught.in(exchange);
        plan.refused(ref, Trouble.ofWrite(ref, failure.code(), failure.message()));
    }

    public Map<String, Object> report(@Variable("plan") Plan plan) {
        Map<String, Object> sets = new TreeMap<>();
        plan.progress().forEach((set, progress) -> sets.put(set, progress.toMap()));
        return Map.of("sets", sets);
    }

    /** Stages Ready and returns the counts; or neither, while they would only dip on their way back after a start. */
    public Map<String, Object> tally(
            @Body Map<String, Object> body, @Variable("members") List<Object> members, Exchange exchange) {
        Json set = Json.of(body);
        Tally tally = new Tally(
                ConstraintSet.of(set), members.stream().map(readMembers::of).toList());
        if (tally.isPremature(set)) {
            return Map.of();
        }
        Staged.condition(exchange, tally.ready(manifests));
        return tally.fields(Metadata.of(set).generation());
    }

    private String definition(@Nullable Map<String, Object> crd) {
        Metadata metadata = Metadata.of(Json.of(crd));
        if (manifests) {
            return NO_CRD_NEEDED;
        }
        return metadata.terminating() ? "" : metadata.json().get("uid").text();
    }
}
