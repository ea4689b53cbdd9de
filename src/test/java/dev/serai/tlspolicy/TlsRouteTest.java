package dev.serai.tlspolicy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.serai.resource.Finding;
import dev.serai.resource.Finding.Severity;
import dev.serai.testing.RouteFileSupport;
import java.util.Map;
import org.apache.camel.spi.Registry;
import org.junit.jupiter.api.Test;

class TlsRouteTest extends RouteFileSupport {
    private static final String GATEWAY = """
            apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {namespace: shop, name: edge}
            spec: {listeners: [{name: https, port: 443, protocol: HTTPS, tls: {mode: Terminate}}]}
            """;
    private static final String POLICY = """
            ---
            apiVersion: gateway.flomesh.io/v1alpha1
            kind: GatewayTLSPolicy
            metadata: {namespace: shop, name: %s}
            spec:
              targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: %s}
              ports: [{port: 443, config: {mTLS: %s}}]
            """;

    TlsRouteTest() {
        super("tls-policy");
    }

    @Override
    protected void bindToRegistry(Registry beans) {
        beans.bind("tlsPolicy", new TlsPolicySteps(true, true));
    }

    @Test
    void aConflictIsAnErrorAnAbsentGatewayAWarningAndTheWinnerIsPublished() throws InterruptedException {
        run(GATEWAY
                + POLICY.formatted("weak", "edge", false)
                + POLICY.formatted("strict", "edge", true)
                + POLICY.formatted("stray", "elsewhere", true));

        assertThat(component.findings())
                .extracting(finding -> finding.object().name(), Finding::severity, Finding::reason)
                .containsExactly(
                        tuple("weak", Severity.ERROR, "Conflicted"),
                        tuple("stray", Severity.WARNING, "TargetNotFound"));
        assertThat(get("ConfigMap", "serai-system", "gateway-tls").get("data").textFields())
                .isEqualTo(Map.of(
                        "shop.edge",
                        "{\"listeners\":{\"https\":{\"port\":443,\"mTLS\":true,\"policy\":\"shop/strict\"}}}"));
    }
}
