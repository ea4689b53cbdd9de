package dev.serai.tlspolicy;

import static dev.serai.testing.TestCluster.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Snapshot;
import dev.serai.resource.UnreadableException;
import dev.serai.testing.CaseFiles;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TlsRulesTest {
    private static final TlsRules RULES = new TlsRules(true, false);

    static List<Named<Json>> verdictsAndHandOver() throws IOException {
        return CaseFiles.in("tls-policy");
    }

    @ParameterizedTest
    @MethodSource
    void verdictsAndHandOver(Json given) {
        TlsRules rules = new TlsRules(
                !given.get("waiveGrants").bool(), given.get("fromManifests").bool());
        Scene scene = Scene.of(given);
        Map<String, String> reasons = new HashMap<>();
        Map<String, String> messages = new HashMap<>();

        for (Json policy : scene.policies()) {
            if (!Metadata.of(policy).terminating()) {
                Condition verdict = verdictOrFault(scene, rules, policy);
                assertThat(verdict.status() == Condition.Status.TRUE)
                        .isEqualTo(verdict.reason().equals("Accepted"));
                reasons.put(Ref.of(policy).qualifiedName(), verdict.reason());
                messages.put(Ref.of(policy).qualifiedName(), verdict.message());
            }
        }

        assertThat(reasons).isEqualTo(given.get("verdicts").textFields());
        assertThat(messages).containsAllEntriesOf(given.get("messages").textFields());
        assertThat(scene.handOver(rules, given.get("published"))).isEqualTo(given.get("handOver"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GatewayTLSPolicy.gateway.flomesh.io",
                "Gateway.gateway.networking.k8s.io",
                "ReferenceGrant.gateway.networking.k8s.io"
            })
    void aKindThatCannotBeReadIsNotTakenAsEmpty(String kind) {
        UnreadableException outage = new UnreadableException("the server answered 500", false);
        Snapshot snapshot = new Snapshot(Map.of(), Map.of(Kind.parse(kind), outage), Set.of(), Set.of(), List.of());

        assertThatThrownBy(() -> HandOver.entries(RULES, snapshot, Json.ABSENT)).isSameAs(outage);
    }

    @Test
    void aPublishedTextThatIsNoJsonIsReplaced() {
        Scene scene = Scene.of(yaml("policies: {a/p1: {spec: {ports: [{port: 443, config: {mTLS: true}}]}}}"));

        assertThat(HandOver.entries(RULES, scene.snapshot(), yaml("{a.gw: oops, stray: x}")))
                .isEqualTo(
                        Map.of("a.gw", "{\"listeners\":{\"https\":{\"port\":443,\"mTLS\":true,\"policy\":\"a/p1\"}}}"));
    }

    @Test
    void keysTooLongForAConfigMapAreShortenedAndStayApart() {
        Scene scene = Scene.of(yaml("""
                gateways: {a/%1$s1: {}, a/%1$s2: {}}
                policies: {a/p1: {spec: {targetRef: {name: %1$s1}}}, a/p2: {spec: {targetRef: {name: %1$s2}}}}
                """.formatted("g".repeat(252))));

        assertThat(scene.handOver(RULES, Json.ABSENT).fields().keySet())
                .hasSize(2)
                .allSatisfy(key -> assertThat(key).hasSize(253).matches("a\\.g+_[0-9a-f]+"));
    }

    private static Condition verdictOrFault(Scene scene, TlsRules rules, Json policy) {
        try {
            return scene.verdict(rules, policy);
        } catch (MalformedException e) {
            return Condition.unmet("Accepted", "Malformed", e.getMessage());
        }
    }
}
