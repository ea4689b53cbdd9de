package dev.serai.policy;

import dev.serai.resource.AddressRange;
import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Envoy Gateway's {@code authorization}: the first rule that matches decides, or else the default. */
record AccessRules(List<AccessRule> rules, boolean allowsTheRest) {
    /**
     * @param byAddressAlone whether it asks nothing of the sender but its address
     * @param narrowed whether it is for some requests only
     */
    private record AccessRule(boolean allows, List<AddressRange> ranges, boolean byAddressAlone, boolean narrowed) {
        static AccessRule of(Json rule) {
            Json principal = rule.get("principal");
            List<String> written = Placeholder.texts(principal.get("clientCIDRs"));
            List<AddressRange> ranges = AddressRange.allOf(written.stream());
            boolean allows = rule.get("action").text().equals("Allow");
            // A range that is a placeholder may refuse anyone, and surely admits nobody.
            return new AccessRule(
                    allows,
                    allows || ranges.size() == written.size() ? ranges : List.of(),
                    principal.fields().size() == 1,
                    !Set.of("name", "action", "principal")
                            .containsAll(rule.fields().keySet()));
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

    /** Whether it can deny, and yet its Allow rules name a whole family. */
    boolean admitsAll(AddressRange.Family family) {
        List<AddressRange> allowed = ranges(rule -> rule.allows && rule.byAddressAlone);
        return AddressRange.allPass(family, allowed, address -> address.isIn(allowed)) && canDeny();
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
                    ? rule.byAddressAlone && !rule.narrowed && address.isIn(rule.ranges)
                    : rule.ranges.isEmpty() || address.isIn(rule.ranges)) {
                return rule.allows;
            }
        }
        return allowsTheRest;
    }
}
