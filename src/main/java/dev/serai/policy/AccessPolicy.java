package dev.serai.policy;

import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One Istio AuthorizationPolicy. Without rules it matches nothing. */
record AccessPolicy(Ref ref, Action action, boolean dryRun, List<AccessRule> rules) {
    enum Action {
        ALLOW,
        DENY,
        CUSTOM,
        AUDIT
    }

    static AccessPolicy of(Json object, Json spec) {
        Json action = spec.get("action");
        return new AccessPolicy(
                Ref.of(object),
                Stream.of(Action.values())
                        .filter(each -> each.name().equals(action.text("ALLOW")))
                        .findFirst()
                        .orElseThrow(() -> action.malformed("must be ALLOW, DENY, CUSTOM or AUDIT")),
                // Istio reads it as Go reads a boolean.
                Metadata.of(object).annotation("istio.io/dry-run").matches("1|t|T|true|True|TRUE"),
                spec.get("rules").items().stream().map(AccessRule::of).toList());
    }

    boolean isIgnored() {
        return dryRun && action != Action.CUSTOM;
    }

    /** On a connection, an ALLOW rule that needs a request is dropped, and any other rule loses those fields. */
    AccessRule.Answer matches(@Nullable Probe probe, int port, boolean anonymous) {
        return rules.stream()
                .filter(rule -> probe != null || action != Action.ALLOW || !rule.needsHttp())
                .map(rule -> rule.matches(probe, port, anonymous))
                .reduce(AccessRule.Answer.NO, AccessRule.Answer::or);
    }
}
