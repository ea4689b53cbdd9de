package dev.serai.fleet;

import static dev.serai.fleet.TestHub.TEMPLATE;
import static dev.serai.fleet.TestHub.constraint;
import static dev.serai.fleet.TestHub.template;
import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.testing.Audit;
import dev.serai.testing.Relay;
import dev.serai.testing.Request;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** No slip in a set takes protection from a member, and the status never says more than is known. */
class FleetSlipsIT {
    private static final String ALL = "clusterSelector: {}";
    private static final String OWNER = constraint("owner", "owner");

    private final TestHub hub = new TestHub();
    private final TestMember a = TestMember.two().get(0);
    private final TestMember b = TestMember.two().get(1);

    @BeforeEach
    void enrol() {
        hub.enrol("a", a.kubeconfig(), "wave: '1'");
        hub.enrol("b", b.kubeconfig(), "wave: '2'");
        hub.set("owners", ALL, TEMPLATE, OWNER);
    }

    @AfterEach
    void clear() {
        a.clear();
        b.clear();
    }

    @Test
    void aMisspeltFieldGoesNowhereAndWhatIsInForceIsStillRepaired() {
        try (RunningSerai serai = synced()) {
            Audit audit = a.cluster.audit();
            hub.set("owners", ALL, TEMPLATE, OWNER.replace("label:", "lable:"));
            awaitInvalid("spec.objects[1].spec.parameters.lable is not a field");
            hub.set(
                    "owners",
                    ALL,
                    TEMPLATE,
                    constraint("renamed", "x").replace("spec: {", "spec: {match: {excludedNamespace: [x]}, "));
            awaitInvalid("spec.objects[1].spec.match.excludedNamespace is not a field");
            // This schema would prune the constraint that is in force.
            hub.set("owners", ALL, TEMPLATE.replace("{label:", "{key:"), OWNER);
            awaitInvalid("spec.objects[1].spec.parameters.label is not a field");

            a.cluster.delete(TestMember.KIND, "", "owner");
            eventually().untilAsserted(() -> assertThat(a.constraints()).containsOnly(entry("owner", "deny owner")));
            assertThat(audit.writes()).extracting(Request::verb).containsExactly("create");
        }
    }

    @Test
    void aRenamedConstraintStaysUntilItsSuccessorIsStored() {
        hub.set("owners", ALL, TEMPLATE);
        hub.set("rules", ALL, OWNER);
        try (RunningSerai serai = synced()) {
            hub.awaitStatus("rules", "2/2/2 Synced");
            hub.set("rules", ALL, constraint("renamed", "x").replace("label:", "lable:"));
            hub.awaitStatus("rules", "0/0/2 FieldsPruned a=FieldsPruned b=FieldsPruned");
            assertThat(a.constraints()).containsOnly(entry("owner", "deny owner"));

            hub.set("rules", ALL, constraint("renamed", "x"));
            eventually().untilAsserted(() -> assertThat(a.constraints()).containsOnlyKeys("renamed"));
        }
    }

    @Test
    void aTemplateThatDoesNotCompileReachesOneMemberAndIsTakenBack() {
        String cel = TEMPLATE.replace(
                "rego: package needs",
                "code: [{engine: K8sNativeValidation, source: {validations: [{expression: 'size('}]}}]");
        Audit onB;
        try (RunningSerai serai = synced()) {
            onB = b.cluster.audit();
            for (String broken : List.of(template("K8sNeedsLabel", "nonsense"), cel)) {
                hub.set("owners", ALL, broken, constraint("owner", "team"));
                hub.awaitStatus("owners", "0/0/2 RejectedByGatekeeper a=RejectedByGatekeeper");
                eventually().untilAsserted(() -> assertThat(a.rego()).contains("package needs"));
                assertThat(a.constraints()).containsOnly(entry("owner", "deny owner"));
            }
            eventually().untilAsserted(() -> assertThat(revisions()).containsExactly("1 [a, b]"));
        }
        Audit onA = a.cluster.audit();
        try (RunningSerai serai = hub.serai()) {
            eventually().until(() -> serai.component().traces().count("report-member") >= 2);
            serai.awaitRest();
            assertThat(onA.writes()).isEmpty();
            assertThat(onB.writes()).isEmpty();

            hub.set("owners", ALL, template("K8sNeedsLabel", "package mended"), constraint("owner", "team"));
            hub.awaitStatus("owners", "2/2/2 Synced");
            assertThat(b.rego()).contains("mended");
            assertThat(b.constraints()).containsOnly(entry("owner", "deny team"));
        }
    }

    @Test
    void neitherASilentGatekeeperNorADeadMemberStallsATrial() throws IOException {
        try (Relay relay = new Relay(a.cluster.plane().server())) {
            hub.enrol("a", a.kubeconfig(relay.address(), a.token()), "");
            try (RunningSerai serai = synced()) {
                a.stopGatekeeper(true);
                hub.set("owners", ALL, template("K8sNeedsLabel", "package second"), OWNER);
                eventually().until(() -> a.rego().contains("second"));
                assertThat(b.rego()).contains("needs");
                hub.awaitStatus("owners", "1/2/2 AwaitingGatekeeper");

                relay.cut();
                hub.set("owners", ALL, template("K8sNeedsLabel", "package third"), OWNER);
                hub.awaitStatus("owners", "1/1/2 Unreachable a=Unreachable");
                assertThat(b.rego()).contains("third");
            }
        }
    }

    @Test
    void anEditGoesOutWaveByWaveWhileTheRestKeepAndRepairThePreviousRevision() {
        String waves = ALL + ", updateSelector: {matchExpressions: [{key: wave, operator: In, values: [%s]}]}";
        try (RunningSerai serai = synced()) {
            hub.set("owners", waves.formatted("'1'"), TEMPLATE, constraint("team", "team"));
            hub.awaitStatus("owners", "2/2/2 Staged");
            assertThat(revisions()).containsExactly("2 [a]", "1 [b]");
            eventually().untilAsserted(() -> assertThat(a.constraints()).containsOnly(entry("team", "deny team")));
        }
        b.cluster.delete(TestMember.KIND, "", "owner");
        try (RunningSerai serai = hub.serai()) {
            eventually().untilAsserted(() -> assertThat(b.constraints()).containsOnly(entry("owner", "deny owner")));

            hub.set("owners", waves.formatted("'1', '2'"), TEMPLATE, constraint("team", "team"));
            hub.awaitStatus("owners", "2/2/2 Synced");
            serai.awaitRest();
            hub.set("owners", waves.formatted("'1'"), TEMPLATE, constraint("team", "squad"));
            hub.awaitStatus("owners", "2/2/2 Staged");
            assertThat(revisions()).containsExactly("4 [a]", "2 [b]");
            assertThat(b.constraints()).containsOnly(entry("team", "deny team"));

            hub.delete("ConstraintSet", "owners");
            eventually()
                    .until(() -> hub.cluster
                            .list("ControllerRevision", hub.namespace)
                            .isEmpty());
        }
    }

    @Test
    void onlyAPodThatServesAdmissionEnforcesAndOnlyAnAuditCounts() {
        try (RunningSerai serai = synced()) {
            assertThat(hub.status("owners").get("violations").exists()).isFalse();
            assertThat(metrics(serai))
                    .contains("serai_set_ready{reason=\"Synced\",set=\"owners\"} 1")
                    .doesNotContain("serai_set_violations{");

            b.stopGatekeeper(true);
            b.cluster.patchStatus(
                    TestMember.KIND,
                    "",
                    "owner",
                    "status: {totalViolations: 0, byPod: [{id: audit, observedGeneration: 1, enforced: true, operations: [audit, status]}]}");
            hub.awaitStatus("owners", "1/2/2 AwaitingGatekeeper");
            assertThat(hub.status("owners").toString()).contains("no pod that serves admission", "\"audited\":1");
            assertThat(hub.status("owners").get("violations").exists()).isFalse();

            a.cluster.patchStatus(TestMember.KIND, "", "owner", "status: {totalViolations: 0}");
            eventually().until(() -> hub.status("owners").get("violations").integer(-1) == 0);
            assertThat(metrics(serai))
                    .contains(
                            "serai_set_ready{reason=\"AwaitingGatekeeper\",set=\"owners\"} 0",
                            "serai_set_members{set=\"owners\",state=\"enforced\"} 1",
                            "serai_set_violations{set=\"owners\"} 0");
        }
    }

    @Test
    void aTemplateWithoutItsDataSaysSoUntilASyncSetOrTheConfigNamesIt() {
        String reader = TEMPLATE.replace("metadata: {", """
                metadata: {annotations: {metadata.gatekeeper.sh/requires-sync-data:
                  '"[[{"groups": [""], "versions": ["v1"], "kinds": ["Service"]}]]"'},\s""");
        String services = "[{version: v1, kind: Service}]";
        b.cluster.apply(
                "{apiVersion: config.gatekeeper.sh/v1alpha1, kind: Config, metadata: {namespace: default, name: config}, spec: {sync: {syncOnly: %s}}}"
                        .formatted(services));
        hub.set("owners", ALL, reader, OWNER);
        try (RunningSerai serai = hub.serai()) {
            hub.awaitStatus("owners", "1/2/2 DataNotSynced a=DataNotSynced");
            assertThat(hub.status("owners").toString()).contains("reads v1 Service");

            hub.set(
                    "owners",
                    ALL,
                    reader,
                    OWNER,
                    "{apiVersion: syncset.gatekeeper.sh/v1alpha1, kind: SyncSet, metadata: {name: data}, spec: {gvks: %s}}"
                            .formatted(services));
            hub.awaitStatus("owners", "2/2/2 Synced");

            hub.delete("ConstraintSet", "owners");
            eventually().until(() -> a.cluster.list("SyncSet", "").isEmpty());
        } finally {
            b.cluster.delete("Config.config.gatekeeper.sh", "default", "config");
        }
    }

    private RunningSerai synced() {
        RunningSerai serai = hub.serai();
        try {
            hub.awaitStatus("owners", "2/2/2 Synced");
            return serai;
        } catch (RuntimeException e) {
            serai.close();
            throw e;
        }
    }

    private void awaitInvalid(String words) {
        hub.awaitStatus("owners", "0/0/2 Invalid");
        assertThat(hub.status("owners").toString()).contains(words);
    }

    private List<String> revisions() {
        return hub.status("owners").get("revisions").items().stream()
                .map((Json each) ->
                        each.get("revision") + " " + each.get("names").texts())
                .toList();
    }

    private static String metrics(RunningSerai serai) {
        return serai.admin("/observe/metrics").body();
    }
}
