package dev.serai.tlspolicy;

import static dev.serai.testing.TestCluster.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;

@PropertyDefaults(tries = 200)
class TlsPropertiesTest {
    private static final TlsRules RULES = new TlsRules(true, false);

    @Property
    void theOrderOfPoliciesDoesNotMatter(@ForAll("scenes") Scene scene, @ForAll Random random) {
        List<Json> shuffled = new ArrayList<>(scene.policies());
        Collections.shuffle(shuffled, random);
        Scene other = new Scene(shuffled, scene.gateways(), scene.grants());

        for (Json policy : scene.policies()) {
            assertThat(other.verdict(RULES, policy)).isEqualTo(scene.verdict(RULES, policy));
        }
    }

    @Property
    void whatAnAcceptedPolicyAsksForIsInForce(@ForAll("scenes") Scene scene) {
        GatewayTls tls = RULES.effective(scene.snapshot()).values().iterator().next();

        for (Json policy : scene.policies()) {
            Condition verdict = scene.verdict(RULES, policy);
            assertThat(tls.verdicts()).containsEntry(Ref.of(policy), verdict);
            if (verdict.status() == Condition.Status.TRUE) {
                Map.of("https", 443, "alt", 8443)
                        .forEach((listener, port) -> TlsPolicy.of(policy)
                                .setting(port)
                                .ifPresent(asked -> assertThat(
                                                tls.listeners().get(listener).mtls())
                                        .isEqualTo(asked)));
            }
        }
    }

    @Property
    void breakingAnyPolicyTurnsNoMtlsOff(@ForAll("scenes") Scene scene, @ForAll Random random) {
        Json before = scene.handOver(RULES, Json.ABSENT);
        List<Json> policies = new ArrayList<>(scene.policies());
        Map<String, Object> broken =
                policies.remove(random.nextInt(policies.size())).toMap();
        Map<String, Object> spec = Json.of(broken).get("spec").toMap();
        spec.put("ports", "443");
        broken.put("spec", spec);
        policies.add(Json.of(broken));

        Json after = new Scene(policies, scene.gateways(), scene.grants()).handOver(RULES, before);

        assertThat(withMtls(after)).containsAll(withMtls(before));
    }

    private static List<String> withMtls(Json handOver) {
        Map<String, Json> listeners = handOver.get("a.gw").fields();
        listeners.values().removeIf(listener -> !listener.get("mTLS").bool());
        return List.copyOf(listeners.keySet());
    }

    @Provide
    Arbitrary<Scene> scenes() {
        Arbitrary<String> config = Arbitraries.of("null", "{}", "{mTLS: true}", "{mTLS: false}");
        Arbitrary<List<String>> ports = Combinators.combine(Arbitraries.of(443, 8443, 9443), config)
                .as("{port: %d, config: %s}"::formatted)
                .list()
                .ofMaxSize(3)
                .uniqueElements(entry -> entry.split(",")[0]);
        return Combinators.combine(Arbitraries.integers().between(1, 3), config, ports)
                .as(
                        "{metadata: {creationTimestamp: '202%d-01-01T00:00:00Z'}, spec: {config: %s, ports: %s}}"
                                ::formatted)
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .map(TlsPropertiesTest::scene);
    }

    private static Scene scene(List<String> patches) {
        Map<String, Object> policies = new LinkedHashMap<>();
        patches.forEach(
                patch -> policies.put("a/p" + policies.size(), yaml(patch).value()));
        return Scene.of(Json.of(Map.of("policies", policies)));
    }
}
