package dev.serai.faults;

import static dev.serai.faults.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What cannot be read removes no protection. The rig's {@link Guard} looks at each write. */
class UnknownIsNotAbsentIT {
    private final Rig rig = new Rig();
    private final String type = rig.site.types.get(0);

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    @Execution(CONCURRENT)
    void aClassKeepsItsVerdictWhileItsParametersAnswer500() {
        rig.witnessed();
        failAndRetry("contourdeployments", "gateway-class");
        assertThat(rig.site
                        .home
                        .condition("GatewayClass", "", "witness", "Accepted")
                        .get("status")
                        .text())
                .isEqualTo("True");

        rig.heal();
        rig.guard.excuse("ContourDeployment");
        rig.site.shop("witness").deployment("loud");
        assertThat(rig.converge().get("GatewayClass witness")).asString().startsWith("False InvalidParameters");
    }

    @Test
    @Execution(CONCURRENT)
    void aPolicyKeepsItsVerdictAndEffectWhileGatewaysAnswer500() {
        rig.witnessed();
        failAndRetry("gateways", "tls-policy", "tls-hand-over", "topology");
        Map<String, Object> facts = Facts.of(rig.site.written());
        assertThat(facts.get("GatewayTLSPolicy witness/strict")).asString().startsWith("True");
        assertThat(((Json) facts.get("gateway-tls witness.witness"))
                        .get("listeners", "web", "mTLS")
                        .bool())
                .isTrue();

        rig.heal();
        eventually().until(() -> rig.serai().component().workloads().stream().allMatch(load -> load.retrying() == 0));
        rig.converge();
    }

    @Test
    @Execution(CONCURRENT)
    void aTerminatingConstraintKeepsItsFinalizerWhileTheUserClusterAnswers500() {
        rig.constraints.constraint("leaving", type, "");
        rig.witnessed();
        rig.user.inject(Fault.refuse(500, call -> true));
        deleteLeaving();
        rig.awaitFailures("constraint-sync");
        assertThat(Metadata.of(rig.site.home.get("Constraint", Site.NAMESPACE, "leaving"))
                        .finalizers())
                .hasSize(1);

        rig.heal();
        assertThat(rig.converge()).doesNotContainKey("Constraint serai-system/leaving");
    }

    @Test
    @Execution(CONCURRENT)
    void aRestartWithoutTheRightToReadAKindDoesNotDropIt() {
        rig.witnessed();
        rig.kill();
        int before = rig.writes().size();
        rig.home.inject(Fault.refuseAll(403, "authpolicies"));
        rig.home.inject(Fault.refuseAll(403, "referencegrants"));
        rig.start();
        List.of("topology", "tls-policy", "tls-hand-over").forEach(rig::awaitFailures);
        assertThat(rig.writes()).hasSize(before);
    }

    /** Serai starts in the gap, so it has no earlier knowledge to fall back on. */
    @ParameterizedTest(name = "{0}, and {1} for CRDs")
    @CsvSource({"UNSERVED, 200", "UNSERVED, 503", "UNDISCOVERED, 503", "UNDISCOVERED, 403", "UNLISTED, 403"})
    @Execution(CONCURRENT)
    void aGapInDiscoveryIsNotAnAbsence(Fault.Gap gap, int crds) {
        rig.constraints.constraint("leaving", type, "");
        rig.witnessed();
        rig.kill();
        deleteLeaving();
        for (String group : List.of(Shop.GATEWAY_API, "projectcontour.io", "kuadrant.io", Site.GATEKEEPER)) {
            rig.inject(Fault.gap(gap, group));
        }
        if (crds != 200) {
            rig.inject(Fault.refuseAll(crds, Call.CRDS));
        }
        startAndTryEverything();
        rig.heal();
        assertThat(rig.converge()).doesNotContainKey("Constraint serai-system/leaving");
    }

    @Test
    @Execution(CONCURRENT)
    void failingDiscoveryIsNotAnAbsence() {
        rig.constraints.constraint("leaving", type, "");
        rig.witnessed();
        rig.kill();
        deleteLeaving();
        rig.inject(Fault.refuseAll(403, Call.CRDS));
        rig.inject(Fault.refuse(
                500, call -> call.isDiscovery() && call.uri().contains(".") && !call.isIn("kubermatic.k8c.io")));
        startAndTryEverything();
        rig.heal();
        assertThat(rig.converge()).doesNotContainKey("Constraint serai-system/leaving");
    }

    private void startAndTryEverything() {
        rig.start();
        rig.serai().awaitRest();
        assertThat(rig.serai().passes("constraint-sync")).isNotEmpty();
        assertThat(rig.serai().passes("tls-hand-over")).isNotEmpty();
    }

    private void failAndRetry(String plural, String... routes) {
        rig.home.inject(Fault.refuseAll(500, plural));
        eventually()
                .until(() -> rig.serai().component().clusters().followed().stream()
                        .anyMatch(each -> each.cache().state().code() == 500));
        rig.serai().component().rerun("", object -> true, "the test");
        List.of(routes).forEach(rig::awaitFailures);
    }

    private void deleteLeaving() {
        rig.guard.release("leaving", "");
        rig.site.home.delete("Constraint", Site.NAMESPACE, "leaving");
    }
}
