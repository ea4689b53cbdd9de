package dev.serai.gatewayapi;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The rules of a route, and what each is called. Internal. */
public final class RuleNames {
    private RuleNames() {}

    /** The CRD gives an HTTPRoute without rules one that matches everything. */
    public static List<Json> rules(Kind route, Json spec) {
        return !spec.get("rules").exists() && route.equals(GatewayApi.HTTP_ROUTE)
                ? List.of(Json.ABSENT)
                : spec.get("rules").items();
    }

    /**
     * A rule's own name, or else {@code rule-} and its place. Where that is another rule's name, {@code ~} and the
     * place are added, which no valid name holds.
     */
    public static List<String> of(List<Json> rules) {
        Set<String> written = new HashSet<>();
        rules.forEach(rule -> written.add(rule.get("name").text()));
        Set<String> names = new LinkedHashSet<>();
        for (Json rule : rules) {
            int place = names.size() + 1;
            String own = rule.get("name").text();
            String name = own.isEmpty() ? "rule-" + place : own;
            while (names.contains(name) || !name.equals(own) && written.contains(name)) {
                name += "~" + place;
            }
            names.add(name);
        }
        return List.copyOf(names);
    }
}
