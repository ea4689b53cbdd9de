package dev.serai.policy;

import dev.serai.resource.AddressRange;
import dev.serai.resource.Json;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Envoy Gateway's {@code authorization}: the first rule that matches decides, or else the default. */
record AccessRules(List<AccessRule> rules, boolean allowsTheRest) {
    /** @param byAddressAlone whether it asks for nothing but its ranges */
    private record AccessRule(boolean allows, List<AddressRange> ranges, boolean byAddressAlone) {
        static AccessRule of(Json rule) {
            Json principal = rule.get("principal");
            List<String> written = principal.get("clientCIDRs").texts();
            List<AddressRange> ranges = AddressRange.allOf(written.stream());
            boolean allows = rule.get("action").text().equals("Allow");
            // A range that is a placeholder may refuse anyone, and surely admits nobody.
            return new AccessRule(
                    allows,
                    allows || ranges.size() == written.size() ? ranges : List.of(),
                    Set.of("name", "action", "principal")
                                    .containsAll(rule.fields().keySet())
                            && principal.fields().size() == 1);
        }
    }

    static AccessRules of(Json authorization) {
        return new AccessRules(
                authorization.get("rules").items().stream().map(AccessRule::of).toList(),
                authorization.get("defaultAction").text().equals("Allow"));
    }

    boolean canDeny() {
        List<AddressRange> ranges = ranges(rule -> true);
        return !Stream.of(AddressRange.Family.values())
                .allMatch(family -> AddressRange.allPass(family, ranges, this::admits));
    }

    /** Whether it can deny, and yet its Allow rules name and admit a whole family. */
    boolean admitsAll(AddressRange.Family family) {
        return ranges(AccessRule::allows).stream().anyMatch(range -> range.family() == family)
                && AddressRange.allPass(family, ranges(rule -> true), this::admits)
                && canDeny();
    }

    private List<AddressRange> ranges(Predicate<AccessRule> which) {
        return rules.stream()
                .filter(which)
                .flatMap(rule -> rule.ranges.stream())
                .toList();
    }

    private boolean admits(AddressRange address) {
        for (AccessRule rule : rules) {
            if (rule.allows
                    ? rule.byAddressAlone && address.isIn(rule.ranges)
                    : rule.ranges.isEmpty() || address.isIn(rule.ranges)) {
                return rule.allows;
            }
        }
        return allowsTheRest;
    }
}
