package dev.serai.gatewayapi;

import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * One condition from an object's own status: what its controller says, as against what Serai works out.
 *
 * @param about the parent or ancestor that it is for; empty if it is for the whole object
 * @param stale whether it is about an older generation
 */
public record ReportedCondition(
        String type, String status, String reason, String message, Optional<ParentRef> about, boolean stale) {
    /** A status that cannot be read is itself reported, as it must not stop an explanation. */
    public static List<ReportedCondition> of(Resource object) {
        return of(object.json(), object.ref());
    }

    public static List<ReportedCondition> of(Json object, Ref ref) {
        try {
            return read(object, ref.namespace());
        } catch (MalformedException e) {
            return List.of(new ReportedCondition(
                    "Status",
                    "Unknown",
                    Reason.Malformed.name(),
                    String.valueOf(e.getMessage()),
                    Optional.empty(),
                    false));
        }
    }

    private static List<ReportedCondition> read(Json object, String home) {
        Json status = object.get("status");
        long generation = Metadata.of(object).generation();
        long observed = status.get("observedGeneration").integer(generation);
        List<ReportedCondition> reports = new ArrayList<>();
        BiConsumer<Json, Optional<ParentRef>> collect = (holder, about) -> holder.get("conditions")
                .items()
                .forEach(condition -> reports.add(new ReportedCondition(
                        condition.get("type").text(),
                        condition.get("status").text(),
                        condition.get("reason").text(),
                        condition.get("message").text(),
                        about,
                        condition.get("observedGeneration").integer(observed) < generation)));
        collect.accept(status, Optional.empty());
        for (Json parent : status.get("parents").items()) {
            collect.accept(parent, Optional.of(ParentRef.of(parent.get("parentRef"), home)));
        }
        for (Json ancestor : status.get("ancestors").items()) {
            collect.accept(ancestor, Optional.of(ParentRef.of(ancestor.get("ancestorRef"), home)));
        }
        return reports;
    }

    public boolean says(String type, boolean met) {
        return this.type.equals(type) && status.equals(met ? "True" : "False");
    }

    /** Such as {@code Accepted=False (NotAllowedByListeners) for Gateway infra/edge}. */
    public String headline() {
        return type + "=" + status
                + (reason.isEmpty() || reason.equals(type) ? "" : " (" + reason + ")")
                + about.map(parent ->
                                " for " + parent.parent() + (parent.section().isEmpty() ? "" : "#" + parent.section()))
                        .orElse("")
                + (stale ? ", of an older generation" : "");
    }

    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("type", type);
        json.put("status", status);
        json.put("reason", reason);
        json.put("message", message);
        about.ifPresent(parent -> json.put("for", parent.parent().locator()));
        json.put("stale", stale);
        return json;
    }
}
