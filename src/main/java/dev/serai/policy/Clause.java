package dev.serai.policy;

import dev.serai.model.State;
import dev.serai.resource.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One way in which a policy gives a protection.
 *
 * @param any one of these must be set; if there are none, the clause always holds
 * @param unless none of these may be set
 * @param except within an item that a {@code *} found: if set, that item does not count
 * @param narrowedBy within such an item: if set, it counts for some requests only
 * @param when if set, the whole clause holds for some requests only
 */
record Clause(
        List<FieldPath> any,
        List<FieldPath> unless,
        List<FieldPath> except,
        List<FieldPath> narrowedBy,
        List<FieldPath> when,
        Set<Check> tests) {
    /** What a path of fields cannot say. */
    enum Check {
        /** Envoy Gateway's {@code authorization}: the default is to deny, or a rule does. */
        CAN_DENY,
        /** The route carries requests, and not connections. */
        HTTP,
        HTTPS,
        TERMINATES_TLS;

        boolean passes(Json found, Site site) {
            return switch (this) {
                case CAN_DENY ->
                    !found.get("defaultAction").text().equals("Allow")
                            || found.get("rules").items().stream()
                                    .anyMatch(rule -> rule.get("action").text().equals("Deny"));
                case HTTP -> site.carriesRequests();
                case HTTPS -> site.protocol().equals("HTTPS");
                case TERMINATES_TLS -> site.terminatesTls();
            };
        }
    }

    /** The places that give the protection, each with how far it does. */
    Map<List<String>, State> judge(Json spec, Site site) {
        List<FieldPath.Hit> vetoes = hits(unless, spec);
        if (!vetoes.stream().allMatch(this::isNarrowed)) {
            return Map.of();
        }
        boolean gated = !vetoes.isEmpty() || FieldPath.anySetIn(when, spec);
        Map<List<String>, State> found = new LinkedHashMap<>();
        for (FieldPath.Hit hit : any.isEmpty() ? List.of(new FieldPath.Hit(List.of(), spec, spec)) : hits(any, spec)) {
            if (!FieldPath.anySetIn(except, hit.item())
                    && tests.stream().allMatch(test -> test.passes(hit.value(), site))) {
                found.put(hit.steps(), gated || isNarrowed(hit) ? State.CONDITIONAL : State.ON);
            }
        }
        return found;
    }

    private boolean isNarrowed(FieldPath.Hit hit) {
        return FieldPath.anySetIn(narrowedBy, hit.item());
    }

    private static List<FieldPath.Hit> hits(List<FieldPath> paths, Json spec) {
        return paths.stream().flatMap(path -> path.in(spec).stream()).toList();
    }
}
