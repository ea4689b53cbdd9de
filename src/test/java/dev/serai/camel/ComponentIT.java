package dev.serai.camel;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.camel.trace.PassOutcome;
import dev.serai.camel.trace.PassRecord;
import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.testing.Audit;
import dev.serai.testing.RouteDir;
import dev.serai.testing.TestCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The endpoints as a user's route meets them. */
class ComponentIT {
    private static final String MIRROR = """
            - setBody:
                language:
                  language: manifest
                  expression: |
                    metadata:
                      name: ${header.CamelClusterName}-copy
                    data:
                      note: ${body[metadata]?[annotations]?[note]}
            - to: {uri: "cluster:apply", parameters: {kind: ConfigMap, namespace: "{{operator-namespace}}", whole: data, owned: true}}
            """;

    private final TestCluster cluster = TestCluster.shared();
    private final String namespace = cluster.newNamespace();

    @TempDir
    Path routes;

    @Test
    void aWatchDeliversExistingObjectsChangesAndTheLastKnownOfADeletion() {
        account("a", "one");
        try (RunningSerai serai = watch("""
                - to:
                    uri: cluster:event
                    parameters:
                      reason: Saw
                      message: RAW(${header.CamelKubernetesEventAction} ${header.CamelClusterKind} ${body[metadata][annotations][note]} & 100% more)
                """)) {
            eventually().until(() -> events().size() == 1);
            account("a", "two");
            eventually().until(() -> events().size() == 2);
            cluster.delete("ServiceAccount", namespace, "a");

            eventually()
                    .untilAsserted(() -> assertThat(events())
                            .extracting(event -> event.get("note").text())
                            .containsExactlyInAnyOrder(
                                    "ADDED ServiceAccount one & 100% more",
                                    "MODIFIED ServiceAccount two & 100% more",
                                    "DELETED ServiceAccount two & 100% more"));
            assertThat(serai.findings()).isEmpty();
        }
    }

    @Test
    void aRepeatedEventIsCountedEvenAcrossARestart() {
        account("a", "one");
        for (int run = 0; run < 2; run++) {
            try (RunningSerai serai = watch("- to: \"cluster:event?type=Warning&reason=Odd&message=It is odd\"")) {
                serai.awaitRest();
            }
        }

        assertThat(events()).singleElement().satisfies(event -> {
            assertThat(event.get("series", "count").integer(1)).isGreaterThan(1);
            assertThat(event.get("regarding", "name").text()).isEqualTo("a");
        });
    }

    @Test
    void aMissAndAListAreRememberedAndOtherChangesAreNot() {
        account("a", "wanted");
        try (RunningSerai serai = watch("""
                - to: {uri: "cluster:get", parameters: {kind: ConfigMap, name: "${body[metadata][annotations][note]}"}, variableReceive: one}
                - to: {uri: "cluster:list", parameters: {kind: ConfigMap, field: data.for, value: "${header.CamelClusterNamespace}"}}
                """)) {
            serai.awaitRest();
            configMap("unrelated", "x");
            configMap("wanted", "x");
            eventually().until(() -> last(serai).cause().contains("wanted created"));
            configMap("listed", namespace);
            eventually().until(() -> last(serai).cause().contains("listed created"));
            assertThat(last(serai).reads())
                    .satisfiesExactly(
                            get -> assertThat(get).endsWith("wanted: found"),
                            list -> assertThat(list).endsWith("1 found"));
            configMap("listed", "x");
            eventually().until(() -> last(serai).cause().contains("listed updated"));

            assertThat(serai.passes("mine")).noneMatch(pass -> pass.cause().contains("unrelated"));
        }
    }

    @Test
    void aLiveLookUpGuardsAWriteToTheWatchedObjectsNamesakeInAnotherCluster() {
        account("a", "one");
        // Here user is a second name for home, so the first apply changes what the look-up has answered.
        try (RunningSerai serai = watch("""
                - to: {uri: "cluster:get", parameters: {cluster: user, kind: ServiceAccount, name: a, live: true}}
                - setBody: {language: {language: manifest, expression: "{metadata: {name: a, annotations: {note: two}}}"}}
                - to: {uri: "cluster:apply", parameters: {kind: ServiceAccount, namespace: "{{operator-namespace}}"}}
                - setBody: {language: {language: manifest, expression: "{metadata: {name: a, labels: {seen: user}}}"}}
                - to: {uri: "cluster:apply", parameters: {cluster: user, kind: ServiceAccount, namespace: "{{operator-namespace}}"}}
                """)) {
            eventually().until(() -> !serai.passes("mine").isEmpty());

            assertThat(serai.passes("mine").get(0).outcome()).isEqualTo(PassOutcome.SUPERSEDED);
        }
    }

    @Test
    void textFromAnObjectIsNeitherStructureNorAnExpression() {
        String hostile = "x\n  evil: ${env:HOME} {{operator-namespace}}\n---";
        account("a", "");
        cluster.patch(
                "ServiceAccount",
                namespace,
                "a",
                Json.of(Map.of("metadata", Map.of("annotations", Map.of("note", hostile))))
                        .toString());
        try (RunningSerai serai = watch(MIRROR)) {
            serai.awaitRest();

            assertThat(copy("a").get("data").textFields()).isEqualTo(Map.of("note", hostile));
        }
    }

    @Test
    void anOwnedObjectIsWrittenOnceAndGoesWithItsOwnerEvenWhileSeraiIsDown() {
        account("a", "one");
        account("b", "two");
        Audit audit = cluster.audit();
        try (RunningSerai serai = watch(MIRROR)) {
            serai.awaitRest();
            assertThat(copy("a").get("metadata", "ownerReferences").items())
                    .extracting(owner -> owner.get("name").text())
                    .containsExactly("a");
        }
        cluster.delete("ServiceAccount", namespace, "b");
        try (RunningSerai serai = watch(MIRROR)) {
            serai.awaitRest();
        }

        assertThat(copy("b").exists()).isFalse();
        assertThat(audit.writes("configmaps"))
                .extracting(write -> write.verb() + " " + write.name())
                .containsExactlyInAnyOrder("create a-copy", "create b-copy", "delete b-copy");
    }

    @Test
    void aStrangersObjectIsNeverTakenOverAndFailsOnlyItsOwnPass() {
        configMap("a-copy", "someone");
        account("a", "one");
        account("b", "two");
        try (RunningSerai serai = watch(MIRROR)) {
            eventually().until(() -> copy("b").exists());
            eventually()
                    .untilAsserted(() -> assertThat(serai.findings())
                            .singleElement()
                            .satisfies(
                                    finding -> assertThat(finding.message()).contains("was not made by this route")));
            assertThat(copy("a").get("data").textFields()).isEqualTo(Map.of("for", "someone"));

            cluster.delete("ConfigMap", namespace, "a-copy");
            eventually().until(() -> copy("a").get("data", "note").text().equals("one"));
        }
    }

    @Test
    void aWriteOutsideWhatTheStepDeclaresFails() {
        account("a", "one");
        try (RunningSerai serai = watch(MIRROR.replace("-copy", "-copy\n          namespace: default"))) {
            serai.awaitRest();

            assertThat(serai.findings())
                    .anyMatch(finding -> finding.message().contains("declares the namespace " + namespace));
            assertThat(cluster.get("ConfigMap", "default", "a-copy").exists()).isFalse();
        }
    }

    @Test
    void aLookUpThatIsPutTogetherAtRunTimeFails() {
        account("a", "cluster:list?kind=Secret");
        try (RunningSerai serai = watch("- toD: \"${body[metadata][annotations][note]}\"")) {
            serai.awaitRest();

            assertThat(serai.findings()).anyMatch(finding -> finding.message().contains("undeclared"));
        }
    }

    @Test
    void secretDataStaysOutOfTracesEventsAndErrorsWhereverItIsCopied() {
        cluster.apply(
                "{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: %s}, stringData: {pin: open-sesame}}"
                        .formatted(namespace));
        account("a", "one");
        try (RunningSerai serai = watch("""
                - to: {uri: "cluster:get", parameters: {kind: Secret, namespace: "{{operator-namespace}}", name: a}}
                - setHeader: {name: Authorization, constant: Bearer a-very-private-token}
                - setBody: {simple: "${body[data][pin]} is open-sesame"}
                - to: "cluster:event?reason=Leak&message=${body}"
                - throwException: {exceptionType: java.lang.IllegalStateException, message: "no: ${body}"}
                """)) {
            eventually().until(() -> serai.passes("mine").stream().anyMatch(pass -> pass.retry() > 0));

            assertThat(last(serai).outcome()).isEqualTo(PassOutcome.FAILED);
            assertThat(last(serai).steps()).hasSize(5).last().matches(PassRecord.StepRecord::failed);
            assertThat(serai.passes("mine") + " " + events() + " " + serai.findings())
                    .contains("body.data", "header.Authorization", "no: (hidden) is (hidden)", "Leak")
                    .doesNotContain("open-sesame", "b3Blbi1zZXNhbWU", "a-very-private-token");
        }
    }

    @Test
    void aRouteWaitsForItsKindAndFollowsItsCrdOutAndBackIn() {
        String group = namespace + ".example.com";
        String crd = """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: mice.%s}
                spec:
                  group: %1$s
                  scope: Cluster
                  names: {kind: Mouse, plural: mice}
                  versions:
                    - {name: v1, served: true, storage: true, subresources: {status: {}},
                       schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
                """.formatted(group);
        RouteDir.write(routes, "mine", """
                - from:
                    uri: cluster:watch?kind=Mouse.%s
                    steps:
                      - to: cluster:condition?type=Seen&status=True&reason=Yes
                      - to: cluster:status
                """.formatted(group));
        try (RunningSerai serai = start()) {
            for (int round = 0; round < 2; round++) {
                cluster.apply(crd);
                cluster.apply("{apiVersion: %s/v1, kind: Mouse, metadata: {name: m}}".formatted(group));
                eventually()
                        .until(() -> cluster.condition("Mouse." + group, "", "m", "Seen")
                                .exists());
                cluster.removeCrd("Mouse." + group);
            }
            // Its only kind is unknown from the end of the watch until its absence is confirmed.
            eventually().until(serai::isReady);
        }
    }

    private RunningSerai watch(String steps) {
        RouteDir.write(routes, "mine", """
                - from:
                    uri: cluster:watch
                    parameters: {kind: ServiceAccount, namespace: "{{operator-namespace}}"}
                    steps:
                """ + steps.indent(6));
        return start();
    }

    private RunningSerai start() {
        return RunningSerai.start(cluster, "--routes=" + routes, "--jobs=mine", "--operator-namespace=" + namespace);
    }

    private static PassRecord last(RunningSerai serai) {
        List<PassRecord> passes = serai.passes("mine");
        return passes.get(passes.size() - 1);
    }

    private List<Json> events() {
        return cluster.list("Event.events.k8s.io", namespace);
    }

    private Json copy(String name) {
        return cluster.get("ConfigMap", namespace, name + "-copy");
    }

    private void account(String name, String note) {
        cluster.apply(
                "{apiVersion: v1, kind: ServiceAccount, metadata: {name: %s, namespace: %s, annotations: {note: '%s'}}}"
                        .formatted(name, namespace, note));
    }

    private void configMap(String name, String value) {
        cluster.apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, namespace: %s}, data: {for: %s}}"
                .formatted(name, namespace, value));
    }
}
