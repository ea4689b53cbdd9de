package dev.serai.constraint;

import static dev.serai.testing.TestCluster.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.testing.Audit;
import dev.serai.testing.Request;
import dev.serai.testing.RouteDir;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two API servers. Targets are cluster-scoped, so each test names its Constraint after its namespace. */
class ConstraintSyncIT {
    private static final String CONSTRAINT = "Constraint";
    private static final String LABELS = "K8sRequiredLabels";
    private static final String LIMITS = "SyncLimits";
    private static final String FAILED = "ConstraintReconcileFailed";

    private final TestCluster home = TestCluster.shared();
    private final TestCluster user = TestCluster.sharedUser();
    private final String name = home.newNamespace();

    @BeforeAll
    static void installTemplate() {
        TestCluster.sharedUser().installConstraintCrd(LIMITS, "{type: object, properties: {limit: {type: integer}}}");
    }

    @AfterEach
    void deleteTargets() {
        user.delete(kind(LABELS), "", "");
        user.delete(kind(LIMITS), "", "");
    }

    @Test
    void theTargetFollowsItsSourceAndIsRepaired() {
        constraint("{constraintType: %s, parameters: {message: hi}, match: {scope: Cluster}}".formatted(LABELS));
        try (RunningSerai serai = start()) {
            awaitSpec(LABELS, "parameters", "{message: hi}");

            user.patchStatus(kind(LABELS), "", name, "status: {totalViolations: 3}");
            user.patch(kind(LABELS), "", name, """
                    metadata: {labels: {team: shop}}
                    spec: {enforcementAction: warn, match: {excludedNamespaces: [mine]}}
                    """);
            awaitSpec(LABELS, "match", "{scope: Cluster}");
            assertThat(target(LABELS).get("spec", "enforcementAction").text("deny"))
                    .isEqualTo("deny");
            assertThat(target(LABELS).get("status")).isEqualTo(yaml("totalViolations: 3"));
            assertThat(Metadata.of(target(LABELS)).labels()).containsEntry("team", "shop");

            user.delete(kind(LABELS), "", name);
            awaitSpec(LABELS, "parameters", "{message: hi}");

            edit("{parameters: null}");
            await().until(() -> !target(LABELS).get("spec", "parameters").exists());

            edit("{disabled: true}");
            await().until(() -> !target(LABELS).exists());
            edit("{disabled: false}");
            await().until(() -> target(LABELS).exists());

            deleteAndAwaitRelease();
            assertThat(target(LABELS).exists()).isFalse();
        }
    }

    @Test
    void everyWriteIsOneThatACrashCanFollow() {
        constraint("{constraintType: %s}".formatted(LABELS));
        Audit atHome = home.audit();
        Audit atUser = user.audit();
        try (RunningSerai serai = start()) {
            await().until(() -> target(LABELS).exists());
            serai.awaitRest();
            edit("{constraintType: %s, enforcementAction: warn}".formatted(LIMITS));
            await().until(() -> !target(LABELS).exists());
            serai.awaitRest();
            deleteAndAwaitRelease();
        }

        assertThat(Stream.concat(atHome.writes().stream(), atUser.writes().stream())
                        .sorted(Comparator.comparing(Request::received))
                        .map(write -> write.verb().replace("patch", "update") + " " + write.resource()))
                .containsSubsequence(
                        "update constraints",
                        "update constraints",
                        "create k8srequiredlabels",
                        "update constraints",
                        "create synclimits",
                        "delete k8srequiredlabels",
                        "update constraints",
                        "delete synclimits",
                        "update constraints");
    }

    @Test
    void aTypeThatIsNotInstalledRemovesNothingUntilItArrivesAndNeverBlocksDeletion() {
        constraint("{constraintType: %s}".formatted(LABELS));
        try (RunningSerai serai = start()) {
            await().until(() -> target(LABELS).exists());

            edit("{constraintType: SyncLate}");
            awaitWarning(FAILED, "SyncLate");
            assertThat(target(LABELS).exists()).isTrue();

            user.installConstraintCrd("SyncLate");
            await().until(() -> !target(LABELS).exists());
            assertThat(target("SyncLate").exists()).isTrue();

            edit("{constraintType: SyncTypo}");
            awaitWarning(FAILED, "SyncTypo");
            deleteAndAwaitRelease();
            assertThat(target("SyncLate").exists()).isFalse();
        }
    }

    @Test
    void aMisspeltFieldOrActionIsNotWrittenAndWhatIsInForceStays() {
        constraint("{constraintType: %s, parameters: {limti: 1}}".formatted(LIMITS));
        try (RunningSerai serai = start()) {
            awaitWarning(FAILED, "would drop spec.parameters.limti");
            assertThat(target(LIMITS).exists()).isFalse();

            edit("{parameters: {limti: null, limit: 1}, match: {excludedNamespaces: [kube-system]}}");
            awaitSpec(LIMITS, "parameters", "{limit: 1}");
            Json inForce = target(LIMITS).get("spec");
            edit("{parameters: {limit: null, limits: 2}}");
            awaitWarning(FAILED, "would drop spec.parameters.limits;");
            edit("{parameters: {limits: null, limit: 1}, enforcementAction: Deny}");
            awaitWarning(FAILED, "spec.enforcementAction is \"Deny\"");
            assertThat(target(LIMITS).get("spec")).isEqualTo(inForce);
        }
    }

    @Test
    void aReplacementWithAnotherTypeRemovesTheOldTargetOnceTheNewOneExists(@TempDir Path folder) throws IOException {
        constraint("{constraintType: %s}".formatted(LABELS));
        String replacement =
                "{apiVersion: kubermatic.k8c.io/v1, kind: Constraint, metadata: {namespace: %1$s, name: %1$s}, spec: {constraintType: %2$s}}";
        Path file = folder.resolve("constraint.yaml");
        try (RunningSerai serai = start()) {
            await().until(() -> target(LABELS).exists());
            serai.awaitRest();

            home.kubectl(
                    "replace",
                    "-f",
                    Files.writeString(file, "---\n" + replacement.formatted(name, "SyncNever"))
                            .toString());
            awaitWarning(FAILED, "SyncNever");
            assertThat(target(LABELS).exists()).isTrue();

            home.kubectl(
                    "replace",
                    "-f",
                    Files.writeString(file, "---\n" + replacement.formatted(name, LIMITS))
                            .toString());
            await().until(() -> !target(LABELS).exists());
            assertThat(target(LIMITS).exists()).isTrue();
        }
    }

    @Test
    void numbersStayExactAndARestartWritesNothing() {
        constraint("{constraintType: %s, parameters: {limit: 9007199254740993}}".formatted(LIMITS));
        try (RunningSerai serai = start()) {
            await().until(() -> target(LIMITS).exists());
            assertThat(target(LIMITS).get("spec", "parameters")).hasToString("{\"limit\":9007199254740993}");
            serai.awaitRest();
        }

        Audit atHome = home.audit();
        Audit atUser = user.audit();
        try (RunningSerai serai = start()) {
            serai.awaitRest();
            user.patchStatus(kind(LIMITS), "", name, "status: {totalViolations: 1}");
            serai.awaitRest();
        }
        assertThat(atHome.writes()).isEmpty();
        assertThat(atUser.writes()).isEmpty();
    }

    @Test
    void aBadConstraintFailsAloneAndOneInAnotherNamespaceIsIgnored() {
        String elsewhere = home.newNamespace();
        constraint(elsewhere, "ignored", "{constraintType: %s}".formatted(LABELS));
        constraint(name, "raw", "{constraintType: %s, parameters: {rawJSON: '[1]'}}".formatted(LABELS));
        constraint(name, "malformed", "{constraintType: %s, parameters: 5}".formatted(LABELS));
        constraint("{constraintType: %s}".formatted(LABELS));
        try (RunningSerai serai = start()) {
            awaitWarning(FAILED, "rawJSON must be a string that holds a JSON object");
            awaitWarning(FAILED, "spec.parameters must be an object");
            await().until(() -> target(LABELS).exists());
        }

        assertThat(user.list(kind(LABELS), "")).hasSize(1);
        assertThat(finalizers(name, "raw")).containsExactly(Claims.KUBERMATIC_FINALIZER);
        assertThat(finalizers(elsewhere, "ignored")).isEmpty();
        assertThat(user.list("Event.events.k8s.io", name)).isEmpty();
    }

    @Test
    void aPausedClusterHoldsBackEditsAndDeletions() {
        home.apply("""
                apiVersion: kubermatic.k8c.io/v1
                kind: Cluster
                metadata: {name: %s}
                spec:
                  cloud: {dc: any, providerName: any}
                  clusterNetwork: {dnsDomain: any, proxyMode: ipvs, pods: {cidrBlocks: []}, services: {cidrBlocks: []}}
                  exposeStrategy: NodePort
                  humanReadableName: any
                  version: 1.34.0
                """.formatted(name));
        home.patchStatus("Cluster", "", name, "status: {namespaceName: %s}".formatted(name));
        constraint("{constraintType: %s}".formatted(LABELS));
        try (RunningSerai serai = start("--cluster-name", name)) {
            await().until(() -> target(LABELS).exists());
        }
        home.patch("Cluster", "", name, "spec: {pause: true}");
        home.delete(CONSTRAINT, name, name);
        constraint(name, "new", "{constraintType: %s}".formatted(LIMITS));

        Audit atHome = home.audit();
        Audit atUser = user.audit();
        try (RunningSerai serai = start("--cluster-name", name)) {
            serai.awaitRest();
            assertThat(atHome.writes()).isEmpty();
            assertThat(atUser.writes()).isEmpty();

            home.patch("Cluster", "", name, "spec: {pause: false}");
            await().until(() -> !target(LABELS).exists()
                    && user.get(kind(LIMITS), "", "new").exists());
        } finally {
            home.delete("Cluster", "", name);
        }
    }

    @Test
    void aStrangersTargetIsLeftAloneUnlessAdoptingIsChosen() {
        Json strangers = unmarkedTarget();
        constraint("{constraintType: %s, parameters: {message: ours}}".formatted(LABELS));
        try (RunningSerai serai = start()) {
            awaitWarning(FAILED, "left alone");
        }
        assertThat(target(LABELS)).isEqualTo(strangers);
        assertThat(finalizers(name, name)).isEmpty();

        try (RunningSerai serai = start("-p", "constraint-sync.adopt=true")) {
            awaitSpec(LABELS, "parameters", "{message: ours}");
        }
    }

    @Test
    void kubermaticsTargetIsTakenOverInPlace() {
        Json uid = unmarkedTarget().get("metadata", "uid");
        constraint("{constraintType: %s, parameters: {message: ours}}".formatted(LABELS));
        home.patch(
                CONSTRAINT,
                name,
                name,
                "metadata: {finalizers: [example.com/other, %s]}".formatted(Claims.KUBERMATIC_FINALIZER));
        try (RunningSerai serai = start()) {
            awaitSpec(LABELS, "parameters", "{message: ours}");
            assertThat(target(LABELS).get("metadata", "uid")).isEqualTo(uid);

            home.delete(CONSTRAINT, name, name);
            await().until(() -> finalizers(name, name), List.of("example.com/other")::equals);
            assertThat(target(LABELS).exists()).isFalse();
        }
    }

    @Test
    void aFinalizerThatTheRouteFileRenamesIsReleasedToo(@TempDir Path routes) throws IOException {
        String shipped = Files.readString(Path.of("routes/constraint-sync.camel.yaml"));
        assertThat(shipped).containsOnlyOnce(Claims.KUBERMATIC_FINALIZER);
        RouteDir.write(routes, "constraint-sync", shipped.replace(Claims.KUBERMATIC_FINALIZER, "example.com/mine"));
        constraint("{constraintType: %s}".formatted(LABELS));
        try (RunningSerai serai = start("--routes=" + routes)) {
            await().until(() -> target(LABELS).exists());
            assertThat(finalizers(name, name)).containsExactly("example.com/mine");

            deleteAndAwaitRelease();
            assertThat(target(LABELS).exists()).isFalse();
        }
    }

    private RunningSerai start(String... more) {
        Stream<String> usual = Stream.of(
                "--jobs=constraint-sync", "--constraint-namespace=" + name, "--user-kubeconfig=" + user.kubeconfig());
        return RunningSerai.start(home, Stream.concat(usual, Stream.of(more)).toArray(String[]::new));
    }

    private void constraint(String spec) {
        constraint(name, name, spec);
    }

    private void constraint(String namespace, String called, String spec) {
        home.apply("{apiVersion: kubermatic.k8c.io/v1, kind: Constraint, metadata: {namespace: %s, name: %s}, spec: %s}"
                .formatted(namespace, called, spec));
    }

    private Json unmarkedTarget() {
        return user.apply("""
                apiVersion: constraints.gatekeeper.sh/v1beta1
                kind: K8sRequiredLabels
                metadata: {name: %s}
                spec: {parameters: {message: theirs}}
                """.formatted(name));
    }

    private void edit(String spec) {
        home.patch(CONSTRAINT, name, name, "spec: " + spec);
    }

    private void deleteAndAwaitRelease() {
        home.delete(CONSTRAINT, name, name);
        await().until(() -> !home.get(CONSTRAINT, name, name).exists());
    }

    private List<String> finalizers(String namespace, String called) {
        return Metadata.of(home.get(CONSTRAINT, namespace, called)).finalizers();
    }

    private Json target(String type) {
        return user.get(kind(type), "", name);
    }

    private void awaitSpec(String type, String field, String value) {
        await().until(() -> target(type).get("spec", field), yaml(value)::equals);
    }

    private void awaitWarning(String reason, String words) {
        await().untilAsserted(() -> assertThat(home.list("Event.events.k8s.io", name))
                .anySatisfy(event -> {
                    assertThat(event.get("type").text()).isEqualTo("Warning");
                    assertThat(event.get("reason").text()).isEqualTo(reason);
                    assertThat(event.get("note").text()).contains(words);
                }));
    }

    private static String kind(String type) {
        return type + ".constraints.gatekeeper.sh";
    }
}
