package dev.serai.fleet;

import static dev.serai.fleet.TestHub.TEMPLATE;
import static dev.serai.fleet.TestHub.constraint;
import static dev.serai.fleet.TestHub.template;
import static dev.serai.testing.RouteDir.eventually;
import static dev.serai.testing.TestCluster.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.resource.MergePatch;
import dev.serai.testing.Audit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A set with no revision, its copies and a member's account, as the first release with a fleet left them. */
class FleetUpgradeIT {
    private static final String ALL = "clusterSelector: {}";
    private static final String OWNER = constraint("owner", "owner");

    private final TestHub hub = new TestHub();
    private final TestMember a = TestMember.two().get(0);

    @BeforeEach
    void leaveAsReleased() {
        String token = a.cluster.serviceAccountToken("serai-system", "released");
        a.cluster.apply("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: released}
                rules:
                  - {apiGroups: ["", apiextensions.k8s.io], resources: [namespaces, customresourcedefinitions], verbs: [list, watch]}
                  - {apiGroups: [templates.gatekeeper.sh, constraints.gatekeeper.sh], resources: ["*"], verbs: ["*"]}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: released}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: released}
                subjects: [{kind: ServiceAccount, namespace: serai-system, name: released}]
                """);
        hub.enrol("a", a.kubeconfig(a.cluster.plane().server(), token), "");
        hub.set("owners", ALL, TEMPLATE, OWNER);
        Json marks = yaml("""
                metadata:
                  labels: {serai.dev/hub: %s, serai.dev/hub-namespace: %2$s}
                  annotations: {serai.dev/constraint-set: owners, serai.dev/listed-by: "secret:%2$s/a", serai.dev/definition: %3$s}
                """.formatted(
                        hub.cluster.get("Namespace", "", "kube-system").get("metadata", "uid"),
                        hub.namespace,
                        hub.cluster
                                .get("CustomResourceDefinition", "", "constraintsets.serai.dev")
                                .get("metadata", "uid")));
        Json template = Json.of(
                MergePatch.apply(yaml(TEMPLATE), yaml("spec: {crd: {spec: {validation: {legacySchema: false}}}}")));
        a.cluster.apply(Json.of(MergePatch.apply(template, marks)));
        eventually()
                .ignoreExceptions()
                .until(() -> a.cluster
                        .apply(Json.of(MergePatch.apply(yaml(OWNER), marks)))
                        .exists());
    }

    @AfterEach
    void clear() {
        a.clear();
    }

    @Test
    void itOpensWithoutAWriteAndBecomesTheRevisionToGoBackTo() {
        Audit audit = a.cluster.audit();
        try (RunningSerai serai = hub.serai()) {
            hub.awaitStatus("owners", "1/1/1 Synced");
            eventually()
                    .until(() -> hub.cluster
                            .list("ControllerRevision", hub.namespace)
                            .toString()
                            .contains("accepted\\\":[\\\""));
            assertThat(audit.writes()).isEmpty();

            hub.set("owners", ALL, template("K8sNeedsLabel", "nonsense"), OWNER);
            hub.awaitStatus("owners", "0/0/1 RejectedByGatekeeper a=RejectedByGatekeeper");
            eventually().untilAsserted(() -> assertThat(a.rego()).contains("package needs"));
        }
    }

    @Test
    void aTemplateThatWasBrokenBeforeAnyRevisionWasKeptIsTakenBackToo() {
        hub.set("owners", ALL, template("K8sNeedsLabel", "nonsense"), OWNER);
        try (RunningSerai serai = hub.serai()) {
            hub.awaitStatus("owners", "0/0/1 RejectedByGatekeeper a=RejectedByGatekeeper");
            eventually().untilAsserted(() -> assertThat(a.rego()).contains("package needs"));
            assertThat(a.constraints()).containsOnlyKeys("owner");
        }
    }
}
