package dev.serai.policy.istio;

import dev.serai.model.Request;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One AuthorizationPolicy. Without rules it matches nothing. */
public record AuthorizationPolicy(Ref ref, Action action, boolean dryRun, List<AuthorizationRule> rules) {
    enum Action {
        ALLOW,
        DENY,
        CUSTOM,
        AUDIT
    }

    public static AuthorizationPolicy of(Json object, Json spec) {
        Json action = spec.get("action");
        return new AuthorizationPolicy(
                Ref.of(object),
                Stream.of(Action.values())
                        .filter(each -> each.name().equals(action.text("ALLOW")))
                        .findFirst()
                        .orElseThrow(() -> action.malformed("must be ALLOW, DENY, CUSTOM or AUDIT")),
                // Istio reads it as Go reads a boolean.
                Set.of("1", "t", "T", "true", "True", "TRUE")
                        .contains(Metadata.of(object).annotation("istio.io/dry-run")),
                spec.get("rules").items().stream().map(AuthorizationRule::of).toList());
    }

    public boolean isIgnored() {
        return dryRun && action != Action.CUSTOM;
    }

    /** On a connection, an ALLOW rule that needs a request is dropped, and any other rule loses those fields. */
    AuthorizationRule.Holds holds(@Nullable Request request, int port, AuthorizationRule.Client client) {
        AuthorizationRule.Holds any = AuthorizationRule.Holds.NO;
        for (AuthorizationRule rule : rules) {
            if (request != null || action != Action.ALLOW || !rule.needsHttp()) {
                any = any.or(rule.holds(request, port, client));
            }
        }
        return any;
    }
}
