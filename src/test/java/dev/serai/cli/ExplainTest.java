package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code explain} and {@code topology} on files. */
class ExplainTest {
    private static final String SHOP = "examples/shop";

    @Test
    void printsWhatTheManualShows() throws IOException {
        List<MatchResult> examples = Pattern.compile("(?s)\\$ serai (explain [^\n]*)\n(.*?)```")
                .matcher(
                        Files.readString(Path.of("docs/explain.md")) + Files.readString(Path.of("docs/protections.md")))
                .results()
                .toList();

        assertThat(examples).hasSize(3).allSatisfy(example -> {
            Invocation run = Invocation.of((Object[]) example.group(1).split(" "));
            // A line of three dots stands for lines that the manual leaves out.
            assertThat(run.out())
                    .matches(Stream.of(example.group(2).split("(?m)^\\.{3}\n", -1))
                            .map(Pattern::quote)
                            .collect(Collectors.joining("(?:.*\n)+?")));
            assertThat(run).isEqualTo(new Invocation(0, run.out(), ""));
        });
    }

    @Test
    void jsonNamesWinnersLosersAndConditionsByLocator() {
        Json json = Invocation.of("explain", "httproutes/checkout", "-n", "shop", "-f", SHOP, "-o", "json")
                .json();

        assertThat(json.get("object").text()).isEqualTo("httproute.gateway.networking.k8s.io:shop/checkout");
        Json path = json.get("paths").items().get(0);
        assertThat(path.get("nodes").texts())
                .containsExactly(
                        "gatewayclass.gateway.networking.k8s.io:envoy",
                        "gateway.gateway.networking.k8s.io:edge/public",
                        "gateway.gateway.networking.k8s.io:edge/public#partners",
                        "httproute.gateway.networking.k8s.io:shop/checkout",
                        "httproute.gateway.networking.k8s.io:shop/checkout#rule-1");
        assertThat(path.get("policies").items().get(2)).isEqualTo(TestCluster.yaml("""
                kind: RateLimitPolicy
                merged: true
                rules:
                  - key: limits.per-client
                    value: {counters: [{expression: source.address}], rates: [{limit: 20, window: 1m}]}
                    from: ratelimitpolicy.kuadrant.io:shop/slow-checkout
                  - key: limits.total
                    value: {rates: [{limit: 5000, window: 1s}]}
                    from: ratelimitpolicy.kuadrant.io:edge/fair-use
                shadowed:
                  - key: limits.per-client
                    from: ratelimitpolicy.kuadrant.io:edge/fair-use
                    because: it is a default, and the lower-ranked RateLimitPolicy shop/slow-checkout sets the same key
                caveats: []
                """));
        assertThat(json.get("conditions", "gatewaytlspolicy.gateway.flomesh.io:edge/partner-trial")
                        .items())
                .map(condition -> condition.get("reason").text())
                .containsExactly("Conflicted");
        assertThat(json.get("listeners").items())
                .map(listener -> listener.get("mTLS").bool())
                .containsExactly(true, false);
    }

    @Test
    void theTopologyOfOneObjectHasItsNodesEdgesAndFindings() {
        Json json = Invocation.of("topology", "httproute/reviews", "-f", SHOP, "-o", "json")
                .json();

        assertThat(json.get("nodes").items()).hasSize(4).contains(TestCluster.yaml("""
                locator: service:shop/reviews#http
                kind: ServicePort
                namespace: shop
                name: reviews
                section: http
                class: targetable
                """));
        assertThat(json.get("edges").items())
                .hasSize(3)
                .contains(Json.of(Map.of("from", "service:shop/reviews", "to", "service:shop/reviews#http")));
        assertThat(json.get("findings").items())
                .map(finding -> finding.get("reason").text())
                .containsExactly("NoMatchingListenerHostname");
    }

    @Test
    void aFieldOfTheWrongTypeIsNamedByFileAndLine(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("route.yaml"), """
                apiVersion: gateway.networking.k8s.io/v1
                kind: HTTPRoute
                metadata: {name: cart}
                spec:
                  hostnames: cart.example.com
                """);

        Invocation printed = Invocation.of("topology", "-f", file.toString());

        assertThat(printed.status()).isEqualTo(2);
        assertThat(printed.out()).isEmpty();
        assertThat(printed.err()).contains("route.yaml:5", "spec.hostnames must be a list");
    }
}
