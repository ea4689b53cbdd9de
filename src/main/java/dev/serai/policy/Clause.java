package dev.serai.policy;

import dev.serai.model.State;
import dev.serai.resource.AddressRange;
import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One way in which a policy gives a protection.
 *
 * @param any one of these must be set; if there are none, the clause always holds
 * @param with all of these must be set too
 * @param unless none of these may be set
 * @param except within an item that a {@code *} found: if set, that item does not count
 * @param narrowedBy within such an item: if set, it counts for some requests only
 * @param when if set, the whole clause holds for some requests only
 * @param skipsPreflight if set, it holds for no OPTIONS request
 * @param controllers if any, it holds under these alone
 */
record Clause(
        List<FieldPath> any,
        List<FieldPath> with,
        List<FieldPath> unless,
        List<FieldPath> except,
        List<FieldPath> narrowedBy,
        List<FieldPath> when,
        List<FieldPath> skipsPreflight,
        List<String> controllers,
        Set<Check> tests) {
    /** What a path of fields cannot say. */
    enum Check {
        /** Envoy Gateway's {@code authorization}: the default is to deny, or a rule does. */
        CAN_DENY,
        /** The same can deny, and yet has Allow rules for all such addresses. */
        ADMITS_IPV4,
        ADMITS_IPV6,
        /** The route carries requests, and not connections. */
        HTTP,
        HTTPS,
        TERMINATES_TLS;

        boolean passes(Json found, Site site) {
            return switch (this) {
                case CAN_DENY -> AccessRules.of(found).canDeny();
                case ADMITS_IPV4 -> AccessRules.of(found).admitsAll(AddressRange.Family.IPv4);
                case ADMITS_IPV6 -> AccessRules.of(found).admitsAll(AddressRange.Family.IPv6);
                case HTTP -> site.carriesRequests();
                case HTTPS -> site.protocol().equals("HTTPS");
                case TERMINATES_TLS -> site.terminatesTls();
            };
        }
    }

    /** The places that give the protection, each with how far it does. It is unknown where a placeholder decides. */
    Map<List<String>, State> judge(Json spec, Site site) {
        List<FieldPath.Hit> vetoes = hits(unless, spec).stream()
                .filter(hit -> !Placeholder.isIn(hit.value().value()))
                .toList();
        if (!vetoes.stream().allMatch(this::isNarrowed)
                || !with.stream().allMatch(path -> path.isSetIn(spec))
                || !controllers.isEmpty() && !controllers.contains(site.controller())) {
            return Map.of();
        }
        boolean gated = !vetoes.isEmpty() || FieldPath.anySetIn(when, spec);
        Map<List<String>, State> found = new LinkedHashMap<>();
        for (FieldPath.Hit hit : any.isEmpty() ? List.of(new FieldPath.Hit(List.of(), spec, spec)) : hits(any, spec)) {
            boolean unknown = isUnknown(unless, spec) || isUnknown(except, hit.item());
            if ((!FieldPath.anySetIn(except, hit.item()) || isUnknown(except, hit.item()))
                    && tests.stream().allMatch(test -> test.passes(hit.value(), site))) {
                found.put(
                        hit.steps(), unknown ? State.UNKNOWN : gated || isNarrowed(hit) ? State.CONDITIONAL : State.ON);
            }
        }
        for (FieldPath path : any) {
            if (path.test() != FieldPath.Test.SET) {
                path.unknownIn(spec).forEach(hit -> found.put(hit.steps(), State.UNKNOWN));
            }
        }
        return found;
    }

    private static boolean isUnknown(List<FieldPath> paths, Json spec) {
        return paths.stream().anyMatch(path -> !path.unknownIn(spec).isEmpty());
    }

    private boolean isNarrowed(FieldPath.Hit hit) {
        return FieldPath.anySetIn(narrowedBy, hit.item());
    }

    private static List<FieldPath.Hit> hits(List<FieldPath> paths, Json spec) {
        return paths.stream().flatMap(path -> path.in(spec).stream()).toList();
    }
}
