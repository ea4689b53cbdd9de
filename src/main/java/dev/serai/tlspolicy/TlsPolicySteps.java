package dev.serai.tlspolicy;

import dev.serai.camel.Headers;
import dev.serai.camel.Staged;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Snapshot;
import java.util.Map;
import org.apache.camel.Body;
import org.apache.camel.Exchange;

/** The steps of {@code tls-policy.camel.yaml}. */
public final class TlsPolicySteps {
    private final TlsRules rules;

    public TlsPolicySteps(boolean requireGrant, boolean fromManifests) {
        this.rules = new TlsRules(requireGrant, fromManifests);
    }

    /** Whether the policy in the body is neither gone nor going. */
    public boolean isStaying(Exchange exchange) {
        return !"DELETED".equals(exchange.getMessage().getHeader(Headers.ACTION, String.class))
                && !Metadata.of(body(exchange)).terminating();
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

    /** JSON texts by {@code namespace.gateway}, given the ConfigMap of the last ones in variable {@code published}. */
    public Map<String, String> effective(@Body Snapshot snapshot, Exchange exchange) {
        return HandOver.entries(rules, snapshot, variable(exchange, "published").get("data"));
    }

    private static Json variable(Exchange exchange, String name) {
        return Json.of(exchange.getVariable(name));
    }

    private static Json body(Exchange exchange) {
        return Json.of(exchange.getMessage().getBody());
    }
}
