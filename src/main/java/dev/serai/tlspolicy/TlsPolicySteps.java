package dev.serai.tlspolicy;

import dev.serai.camel.Staged;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Snapshot;
import java.util.List;
import java.util.Map;
import org.apache.camel.Body;
import org.apache.camel.Exchange;
import org.apache.camel.Variable;
import org.jspecify.annotations.Nullable;

/** The steps of {@code tls-policy.camel.yaml}. */
public final class TlsPolicySteps {
    private final TlsRules rules;

    public TlsPolicySteps(boolean requireGrant, boolean fromManifests) {
        this.rules = new TlsRules(requireGrant, fromManifests);
    }

    public boolean isNotTerminating(@Body Map<String, Object> policy) {
        return !Metadata.of(Json.of(policy)).terminating();
    }

    /** What the policy in the body names, with the namespace filled in. */
    public Ref target(Exchange exchange) {
        return TlsPolicy.target(body(exchange));
    }

    /** Stages {@code Accepted}, given the variables {@code gateway}, {@code rivals} and {@code grants}. */
    public void judge(Exchange exchange) {
        Staged.condition(
                exchange,
                rules.verdict(
                        body(exchange),
                        variable(exchange, "gateway"),
                        variable(exchange, "rivals").items(),
                        variable(exchange, "grants").items()));
    }

    /** JSON texts by {@code namespace.gateway}, given the last ones in variables {@code published} and {@code publishedParts}. */
    public Map<String, String> effective(@Body Snapshot snapshot, Exchange exchange) {
        Json published = HandOverLayout.published(
                variable(exchange, "published"),
                variable(exchange, "publishedParts").items());
        return HandOver.entries(rules, snapshot, published);
    }

    public HandOverLayout layOut(
            @Body Map<String, String> entries,
            @Variable("published") @Nullable Map<String, Object> published,
            @Variable("publishedParts") @Nullable List<Map<String, Object>> publishedParts) {
        return HandOverLayout.of(
                entries, Json.of(published), Json.of(publishedParts).items());
    }

    private static Json variable(Exchange exchange, String name) {
        return Json.of(exchange.getVariable(name));
    }

    private static Json body(Exchange exchange) {
        return Json.of(exchange.getMessage().getBody());
    }
}
