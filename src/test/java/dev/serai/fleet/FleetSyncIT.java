package dev.serai.fleet;

import static dev.serai.fleet.TestHub.TEMPLATE;
import static dev.serai.fleet.TestHub.constraint;
import static dev.serai.fleet.TestHub.template;
import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.awaitility.Awaitility.await;

import dev.serai.cli.Commands;
import dev.serai.cli.RunningSerai;
import dev.serai.resource.JsonText;
import dev.serai.resource.Resource;
import dev.serai.sandbox.SandboxFleet;
import dev.serai.testing.Audit;
import dev.serai.testing.Relay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job on a real hub and two real members. */
class FleetSyncIT {
    private static final String ALL = "clusterSelector: {}";
    private static final String PROD = "clusterSelector: {matchLabels: {env: prod}}";

    private final TestHub hub = new TestHub();
    private final TestMember a = TestMember.two().get(0);
    private final TestMember b = TestMember.two().get(1);

    @AfterEach
    void clear() {
        a.clear();
        b.clear();
    }

    @Test
    void aSetIsRolledOutInStagesKeptAndWithdrawn() {
        hub.enrol("a", a.kubeconfig(), "env: prod, wave: '1'");
        hub.enrol("b", b.kubeconfig(), "env: prod");
        hub.set(
                "owners",
                PROD + ", enforceSelector: {matchLabels: {wave: '1'}}",
                constraint("owner", "owner"),
                TEMPLATE);
        try (RunningSerai serai = hub.serai()) {
            hub.awaitStatus("owners", "2/2/2 Synced");
            assertThat(a.constraints()).containsOnly(entry("owner", "deny owner"));
            assertThat(b.constraints()).containsOnly(entry("owner", "dryrun owner"));
            assertThat(serai.passes("fleet-sync").stream().flatMap(pass -> pass.writes().stream()))
                    .hasSize(4);

            a.cluster.patchStatus(TestMember.KIND, "", "owner", "status: {totalViolations: 12, auditTimestamp: '0'}");
            eventually()
                    .untilAsserted(() -> assertThat(hub.cluster.kubectl("-n", hub.namespace, "get", "constraintsets"))
                            .contains("2/2 synced, 12 violations"));
            long passes = serai.component().traces().count("plan-member");
            a.cluster.patchStatus(TestMember.KIND, "", "owner", "status: {auditTimestamp: '1'}");
            await().during(Duration.ofSeconds(1))
                    .until(() -> serai.component().traces().count("plan-member") == passes);

            a.cluster.patch(
                    TestMember.KIND,
                    "",
                    "owner",
                    "{metadata: {labels: null}, spec: {match: {excludedNamespaces: [mine]}}}");
            b.cluster.delete(TestMember.KIND, "", "owner");
            eventually()
                    .until(() -> !a.constraint("owner").get("spec", "match").exists()
                            && b.constraint("owner").exists());

            b.cluster.apply(constraint("theirs", "team"));
            hub.enrol("b", b.kubeconfig(), "env: dev");
            hub.awaitStatus("owners", "1/1/1 Synced");
            eventually().untilAsserted(() -> assertThat(b.constraints()).containsOnlyKeys("theirs"));
            hub.delete("ConstraintSet", "owners");
            eventually().until(() -> !a.template("k8sneedslabel").exists());
            assertThat(b.constraints()).containsOnlyKeys("theirs");
            b.cluster.delete(TestMember.KIND, "", "theirs");
            eventually().until(() -> !b.template("k8sneedslabel").exists());
        }
    }

    @Test
    void aRestartWritesNothingAndNothingThatVanishesRemovesAConstraint() {
        hub.enrol("a", a.kubeconfig(), "env: prod");
        hub.enrol("b", b.kubeconfig(), "env: prod");
        hub.set("owners", PROD, TEMPLATE, constraint("owner", "owner"));
        try (RunningSerai serai = hub.serai()) {
            hub.awaitStatus("owners", "2/2/2 Synced");
        }
        Audit onHub = hub.cluster.audit();
        Audit onA = a.cluster.audit();
        Audit onB = b.cluster.audit();
        try (RunningSerai serai = hub.serai()) {
            eventually().until(() -> serai.component().traces().count("report-member") >= 2);
            await().during(Duration.ofSeconds(3))
                    .until(() -> onHub.writes("constraintsets/status").isEmpty());

            hub.enrol("twin", a.kubeconfig(), "env: dev");
            eventually()
                    .until(() ->
                            serai.admin("/observe/metrics").body().contains("serai_members{state=\"Duplicate\"} 1"));
            hub.delete("Secret", "a");
            hub.delete("Secret", "b");
            hub.awaitStatus("owners", "0/0/0 NoMembers");
            hub.enrol("b", b.kubeconfig(), "env: prod");
            hub.awaitStatus("owners", "1/1/1 Synced");

            hub.cluster.removeCrd("ConstraintSet");
            hub.cluster.apply(SandboxFleet.definition());
            hub.set("other", ALL);
            hub.awaitStatus("other", "2/2/2 Synced");
            assertThat(onA.writes()).isEmpty();
            assertThat(onB.writes()).isEmpty();

            hub.set("owners", PROD, TEMPLATE);
            eventually()
                    .until(() -> a.constraints().isEmpty() && b.constraints().isEmpty());
        }
    }

    @Test
    void whatIsRefusedIsToldAndHoldsUpNothingElse() {
        hub.enrol("a", a.kubeconfig(), "");
        hub.set("base", ALL, TEMPLATE, constraint("shared", "one"));
        try (RunningSerai serai = hub.serai()) {
            hub.awaitStatus("base", "1/1/1 Synced");
            a.cluster.apply(constraint("theirs", "team"));
            hub.set("clash", ALL, constraint("shared", "two"));
            hub.set("namesake", ALL, constraint("theirs", "mine"), constraint("after-namesake", "x"));
            hub.set("invalid", ALL, constraint("number", "7"), constraint("after-invalid", "x"));
            hub.set(
                    "rego",
                    ALL,
                    template("K8sBad", "nonsense"),
                    constraint("waits", "x").replace("K8sNeedsLabel", "K8sBad"));
            hub.set("pruned", ALL, constraint("typo", "x").replace("label:", "lable:"));
            hub.set("stray", ALL, "{apiVersion: v1, kind: ConfigMap, metadata: {name: x}}");

            hub.awaitStatus("clash", "0/0/1 Conflicted a=Conflicted");
            hub.awaitStatus("namesake", "0/0/1 NameTaken a=NameTaken");
            hub.awaitStatus("invalid", "0/0/1 Refused a=Refused");
            hub.awaitStatus("rego", "0/0/1 RejectedByGatekeeper a=RejectedByGatekeeper");
            hub.awaitStatus("pruned", "0/0/1 FieldsPruned a=FieldsPruned");
            hub.awaitStatus("stray", "0/0/1 Invalid");
            hub.awaitStatus("base", "1/1/1 Synced");
            assertThat(hub.status("invalid").toString()).contains("must be of type string");
            assertThat(hub.status("pruned").toString()).contains("would drop spec.parameters.lable;");
            assertThat(hub.status("rego").toString()).contains("package expected");
            assertThat(a.constraints())
                    .containsOnlyKeys("shared", "theirs", "after-namesake", "after-invalid")
                    .contains(entry("shared", "deny one"), entry("theirs", "deny team"));

            hub.set(
                    "rego",
                    ALL,
                    template("K8sBad", "package good"),
                    constraint("waits", "x").replace("K8sNeedsLabel", "K8sBad"));
            hub.awaitStatus("rego", "1/1/1 Synced");
        }
    }

    @Test
    void silentMembersHoldNoWorkerAndCatchUpWithRemovals() throws IOException {
        try (Relay relay = new Relay(b.cluster.plane().server());
                RunningSerai serai = hub.serai()) {
            hub.enrol("a", a.kubeconfig(), "");
            hub.enrol("b", b.kubeconfig(relay.address(), b.token()), "");
            hub.set("owners", ALL, TEMPLATE, constraint("old", "x"));
            hub.awaitStatus("owners", "2/2/2 Synced");

            relay.cut();
            hub.set("owners", ALL, TEMPLATE, constraint("new", "x"));
            eventually().untilAsserted(() -> assertThat(a.constraints()).containsOnlyKeys("new"));
            hub.awaitStatus("owners", "1/1/2 Unreachable b=Unreachable");
            assertThat(serai.passes("fleet-sync"))
                    .anyMatch(pass -> pass.object().name().equals("b")
                            && pass.outcome().toString().equals("waiting"));
            assertThat(b.constraints()).containsOnlyKeys("old");
            assertThat(serai.isReady()).isTrue();

            relay.mend();
            hub.awaitStatus("owners", "2/2/2 Synced");
            assertThat(b.constraints()).containsOnlyKeys("new");
        }
    }

    @Test
    void eachSourceIsReadPausesAreObeyedAndNoCredentialIsShown() throws IOException {
        String ns = hub.namespace;
        String authority = Base64.getEncoder()
                .encodeToString(Files.readAllBytes(a.cluster.plane().certificate()));
        Consumer<String> argo = token -> hub.secret(
                ns,
                "cluster-1",
                "argocd.argoproj.io/secret-type: cluster",
                Map.of(
                        "name", "eu one",
                        "server", a.cluster.plane().server().toString(),
                        "config",
                                JsonText.write(
                                        Map.of("bearerToken", token, "tlsClientConfig", Map.of("caData", authority)))));
        argo.accept("expired-token-of-a");
        hub.cluster.apply(
                "{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {namespace: %s, name: capi}, spec: {paused: true}}"
                        .formatted(ns));
        hub.secret(ns, "capi-kubeconfig", "cluster.x-k8s.io/cluster-name: capi", Map.of("value", b.kubeconfig()));
        hub.set("owners", ALL, TEMPLATE, constraint("owner", "x"));
        try (RunningSerai serai = hub.serai("--fleet=argocd,capi", "--fleet-namespace=" + ns)) {
            hub.awaitStatus("owners", "0/0/2 Paused capi=Paused eu one=Unauthorized");
            assertThat(b.template("k8sneedslabel").exists()).isFalse();

            argo.accept(a.token());
            hub.cluster.patch("Cluster.cluster.x-k8s.io", ns, "capi", "spec: {paused: false}");
            hub.awaitStatus("owners", "2/2/2 Synced");
            assertThat(serai.passes("fleet-sync")
                            + serai.admin("/observe/metrics").body()
                            + serai.component().clusters().directory().roster().members().stream()
                                    .map(Resource::json)
                                    .toList())
                    .contains("eu one")
                    .doesNotContain(a.token(), b.token(), "expired-token-of-a");
        }
    }

    @Test
    void theDerivedRolesSufficeAndAFailedListingRemovesNothing() {
        String[] flags = {"--fleet=secrets", "--jobs=fleet-sync", "--operator-namespace=" + hub.namespace};
        a.cluster.namespace(hub.namespace);
        a.cluster.apply(Commands.output("routes rbac --only=member", flags));
        hub.cluster.apply(Commands.output("routes rbac --only=base,home", flags));
        hub.enrol(
                "a",
                a.kubeconfig(a.cluster.plane().server(), a.cluster.serviceAccountToken(hub.namespace, "serai")),
                "");
        hub.set("owners", ALL, TEMPLATE, constraint("owner", "x"));
        String account =
                "--kubeconfig=" + hub.cluster.kubeconfig(hub.cluster.serviceAccountToken(hub.namespace, "serai"));
        Audit audit = a.cluster.audit();
        try (RunningSerai serai = hub.serai(account)) {
            hub.awaitStatus("owners", "1/1/1 Synced");
        }
        try (RunningSerai serai = hub.serai(account, "--fleet=argocd")) {
            hub.awaitStatus("owners", "0/0/0 ListingFailed (argocd)=ListingFailed");
        }
        assertThat(a.constraints()).containsOnlyKeys("owner");
        try (RunningSerai serai = hub.serai(account)) {
            hub.delete("ConstraintSet", "owners");
            eventually().until(() -> !a.template("k8sneedslabel").exists());
        }
        assertThat(audit.requests()).isNotEmpty().noneMatch(request -> request.code() == 403);
    }

    @Test
    void whatAMembersRouteReportsHoldsItsConditions(@TempDir Path routes) throws IOException {
        Files.writeString(routes.resolve("survey.yaml"), """
                - route:
                    id: judge
                    from:
                      uri: cluster:members
                      steps:
                        - to:
                            uri: cluster:condition
                            parameters: {type: Current, status: "False", reason: TooOld, message: Upgrade it}
                        - to: cluster:status
                - route:
                    id: publish
                    from:
                      uri: cluster:members
                      steps:
                        - to:
                            uri: cluster:list
                            parameters: {cluster: fleet, kind: Member.serai.dev}
                        - setBody:
                            jq: '{metadata: {name: "survey"}, data: (.[0].status.routes.judge.conditions[0] // {})}'
                        - to:
                            uri: cluster:apply
                            parameters: {kind: ConfigMap, namespace: %s}
                """.formatted(hub.namespace));
        hub.enrol("a", a.kubeconfig(), "env: prod");
        try (RunningSerai serai = hub.serai("--routes=" + routes, "--jobs=survey")) {
            eventually()
                    .untilAsserted(() -> assertThat(hub.cluster
                                    .get("ConfigMap", hub.namespace, "survey")
                                    .get("data")
                                    .toMap())
                            .containsOnly(
                                    entry("type", "Current"),
                                    entry("status", "False"),
                                    entry("reason", "TooOld"),
                                    entry("message", "Upgrade it")));
        }
    }

    @Test
    void aUsersRouteOwnsObjectsOnMembersAndADryRunWritesNone(@TempDir Path routes) throws IOException {
        Path example = Files.copy(
                Path.of("examples/fleet-routes/fleet-policy.camel.yaml"), routes.resolve("fleet-policy.camel.yaml"));
        assertThat(Files.readAllLines(example))
                .filteredOn(line -> !line.startsWith("# yaml-language-server"))
                .hasSizeLessThan(30);
        String[] flags = {"--routes=" + routes, "--jobs=fleet-policy"};
        hub.enrol("a", a.kubeconfig(), "env: prod");
        Audit audit = a.cluster.audit();
        try (RunningSerai serai = hub.serai(flags[0], flags[1], "--dry-run")) {
            eventually()
                    .until(() -> serai.passes("fleet-policy").stream()
                            .anyMatch(pass -> pass.writes().size() == 2));
            assertThat(audit.writes()).isEmpty();
        }
        try (RunningSerai serai = hub.serai(flags)) {
            eventually()
                    .until(() -> serai.passes("fleet-policy").stream()
                            .anyMatch(pass -> pass.outcome().toString().equals("done")));
            assertThat(a.cluster
                            .get("ValidatingAdmissionPolicy", "", "few-replicas")
                            .toString())
                    .contains("a allows 50");
        }
        TestHub other = new TestHub();
        other.enrol("a", a.kubeconfig(), "env: dev");
        Audit later = a.cluster.audit();
        try (RunningSerai first = hub.serai(flags);
                RunningSerai second = other.serai(flags)) {
            for (RunningSerai serai : List.of(first, second)) {
                eventually()
                        .until(() -> serai.passes("fleet-policy").stream()
                                .anyMatch(pass -> pass.outcome().toString().equals("done")));
            }
            assertThat(later.writes()).isEmpty();
            hub.enrol("a", a.kubeconfig(), "env: dev");
            eventually()
                    .until(() -> a.cluster.list("ValidatingAdmissionPolicy", "").isEmpty()
                            && a.cluster
                                    .list("ValidatingAdmissionPolicyBinding", "")
                                    .isEmpty());
        }
    }

    @Test
    void membersThatSendTooMuchOrNothingAreCutOffAndDelayNoOther() {
        try (LightFleet light = new LightFleet(a.cluster.plane().certificate(), 0)) {
            for (String name : List.of("echo", "endless", "huge")) {
                hub.enrol(name, a.kubeconfig(light.address(name), "token-of-the-member"), "env: prod");
            }
            for (int i = 0; i < 40; i++) {
                hub.enrol("silent-" + i, a.kubeconfig(light.address("silent-" + i), "unused"), "");
            }
            hub.enrol("sound", a.kubeconfig(), "env: prod");
            hub.set("owners", PROD, TEMPLATE, constraint("owner", "x"));
            hub.set("all", ALL);
            try (RunningSerai serai = hub.serai()) {
                hub.awaitStatus("owners", "1/1/4 Unreachable echo=Unreachable endless=Unreachable huge=Unreachable");
                assertThat(hub.status("owners").toString())
                        .contains("who is (hidden)?", "more than 16 MiB", "more than 8 MiB in one piece")
                        .doesNotContain("token-of-the-member");
                eventually()
                        .untilAsserted(
                                () -> assertThat(hub.status("all").toString()).contains("42 more failing"));
                assertThat(hub.status("all").get("failing").items()).hasSize(10);
                assertThat(serai.admin("/observe/metrics").body())
                        .contains("serai_members")
                        .doesNotContain("silent");
            }
        }
    }
}
