package dev.serai.camel;

import static dev.serai.testing.RouteDir.eventually;
import static dev.serai.testing.TestCluster.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.RunningSerai;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.testing.RouteDir;
import dev.serai.testing.TestCluster;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Routes as a new user writes them, where a slip must not lose or take an object. */
class FailClosedIT {
    private static final String ACCOUNTS = """
            - route:
                id: mine
                from:
                  uri: cluster:watch
                  parameters: {kind: ServiceAccount, namespace: "{{operator-namespace}}"}
                  steps:
            """;
    private static final String COPY = """
            - setBody: {language: {language: manifest, expression: 'metadata: {name: "copy-${variable.note}"}'}}
            - to: cluster:apply?kind=ConfigMap&namespace={{operator-namespace}}&owned=true
            """;
    private static final String NOTE = "- setVariable: {name: note, simple: '${body[metadata][annotations][note]}'}\n";

    private final TestCluster cluster = TestCluster.shared();
    private final String namespace = cluster.newNamespace();

    @TempDir
    Path routes;

    @Test
    void aCaughtFailureDeletesNothing() {
        note("one");
        watch(NOTE + """
                - doTry:
                    steps:
                      - filter:
                          simple: ${variable.note} == 'broken'
                          steps:
                            - throwException: {exceptionType: java.io.IOException, message: planted}
                """ + COPY.indent(6) + """
                    doCatch:
                      - exception: [java.lang.Exception]
                        steps:
                          - log: It failed
                """);
        try (RunningSerai serai = start("mine")) {
            awaitConfigMaps("copy-one");
            note("broken");
            eventually().until(() -> serai.passes("mine").stream().anyMatch(pass -> pass.retry() > 0));
            assertThat(configMaps()).containsExactly("copy-one");
            note("two");
            awaitConfigMaps("copy-two");
        }
    }

    @Test
    void aCalledRouteThatStartsOwningAfterAReloadIsPruned() {
        note("one");
        watch(NOTE + "- to: direct:copy\n");
        RouteDir.write(routes, "zebra", "- from: {uri: 'direct:copy', steps: [{log: nothing yet}]}");
        try (RunningSerai serai = start("mine,zebra")) {
            serai.awaitRest();
            RouteDir.write(routes, "zebra", "- from:\n    uri: direct:copy\n    steps:\n" + COPY.indent(6));
            awaitConfigMaps("copy-one");
            note("two");
            awaitConfigMaps("copy-two");
            cluster.delete("ServiceAccount", namespace, "a");
            awaitConfigMaps();
        }
    }

    @Test
    void aSelectorSparesANamesakeWithoutItsLabel() {
        cluster.apply("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: taken}, data: {by: them}}"
                .formatted(namespace));
        note("one");
        watch("""
                - setBody: {language: {language: manifest, expression: '{metadata: {name: taken, labels: {ours: "true"}}, data: {by: us}}'}}
                - to: cluster:apply?kind=ConfigMap&namespace={{operator-namespace}}&selector=ours
                """);
        try (RunningSerai serai = start("mine")) {
            eventually()
                    .until(() -> serai.passes("mine").stream()
                            .anyMatch(pass -> pass.retry() > 0
                                    && pass.error().contains("lacks the labels of the selector ours")));
        }

        assertThat(cluster.get("ConfigMap", namespace, "taken")
                        .get("data", "by")
                        .text())
                .isEqualTo("them");
    }

    @Test
    void oneNamesakeKeepsNoOtherNamespaceFromBeingWrittenAndPruned() {
        String taken = cluster.newNamespace();
        String revoked = cluster.newNamespace();
        String added = cluster.newNamespace();
        cluster.apply("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: key}, data: {by: them}}"
                .formatted(taken));
        note(revoked);
        watch("""
                - split:
                    simple: ${body[metadata][annotations][note]}
                    steps:
                      - setBody: {language: {language: manifest, expression: '{metadata: {namespace: "${body}", name: key}, data: {by: us}}'}}
                      - to: cluster:apply?kind=ConfigMap&namespace=${body[metadata][namespace]}&owned=true
                """);
        try (RunningSerai serai = start("mine")) {
            eventually().until(() -> keyIn(revoked).equals("us"));
            note(taken + "," + added);

            eventually().until(() -> keyIn(revoked).isEmpty() && keyIn(added).equals("us"));
            assertThat(keyIn(taken)).isEqualTo("them");
            assertThat(cluster.list("Event.events.k8s.io", namespace)).anySatisfy(event -> {
                assertThat(event.get("type").text() + " " + event.get("reason").text())
                        .isEqualTo("Warning NameTaken");
                assertThat(event.get("note").text()).contains(taken + "/key");
            });
            cluster.delete("ServiceAccount", namespace, "a");
            eventually().until(() -> keyIn(added).isEmpty());
        }
    }

    @Test
    void anObjectIsAddedUntilAPassSucceeds() {
        note("broken");
        watch("""
                - filter:
                    simple: ${body[metadata][annotations][note]} == 'broken'
                    steps:
                      - throwException: {exceptionType: java.io.IOException, message: planted}
                - to: cluster:event?reason=Saw&message=${header.CamelKubernetesEventAction} ${body[metadata][annotations][note]}
                """);
        try (RunningSerai serai = start("mine")) {
            eventually().until(() -> serai.passes("mine").size() > 1);
            note("one");
            eventually().until(() -> notes().size() == 1);
            serai.awaitRest();
            note("two");

            eventually()
                    .untilAsserted(() -> assertThat(notes()).containsExactlyInAnyOrder("ADDED one", "MODIFIED two"));
        }
    }

    @Test
    void aRawValueKeepsItsAmpersand() {
        note("one");
        watch("""
                - to: cluster:event?reason=InUri&message=RAW(a=1&b=2)
                - to: {uri: "cluster:event", parameters: {reason: AsParameter, message: RAW(c=3&d=4)}}
                """);
        try (RunningSerai serai = start("mine")) {
            serai.awaitRest();
        }

        assertThat(notes()).containsExactlyInAnyOrder("a=1&b=2", "c=3&d=4");
    }

    @Test
    void everyWriteOfALargePassIsCounted() {
        note("one");
        watch("""
                - loop:
                    constant: 120
                    steps:
                      - setVariable: {name: note, simple: "${exchangeProperty.CamelLoopIndex}"}
                """ + COPY.indent(6));
        try (RunningSerai serai = start("mine")) {
            serai.awaitRest();

            assertThat(serai.admin("/observe/metrics").body())
                    .contains("serai_writes_total{cluster=\"home\",route=\"mine\",verb=\"create\"} 120.0");
        }
    }

    @Test
    void reviewsThatNameEverNewKindsKeepFewCaches() {
        RouteDir.write(routes, "mine", """
                - from:
                    uri: cluster:admit?kind=ServiceAccount&path=/look
                    steps:
                      - to: cluster:get?group=example.com&kind=${body[wanted]}&name=x
                """);
        try (RunningSerai serai = start("mine")) {
            for (int i = 0; i < 40; i++) {
                AdmissionRequest review = new AdmissionRequest(
                        new Ref(Kind.parse("ServiceAccount"), namespace, "a"),
                        "v1",
                        "CREATE",
                        yaml("wanted: Kind" + i),
                        Json.ABSENT);
                assertThat(serai.component().admissions().admit("/look", review))
                        .contains(AdmissionAnswer.UNCHANGED);
            }

            assertThat(serai.admin("/observe/metrics").body().lines())
                    .filteredOn(line -> line.startsWith("serai_cache_objects") && line.contains(".example.com"))
                    .hasSize(16);
        }
    }

    @Test
    void aPipeAmongTheRouteFilesDoesNotStopReloading() throws Exception {
        note("one");
        watch("- log: nothing yet\n");
        try (RunningSerai serai = start("mine")) {
            assertThat(new ProcessBuilder("mkfifo", routes.resolve("mine2.yaml").toString())
                            .start()
                            .waitFor())
                    .isZero();
            serai.awaitRest();
            watch(NOTE + COPY);

            awaitConfigMaps("copy-one");
        }
    }

    private void watch(String steps) {
        RouteDir.write(routes, "mine", ACCOUNTS + steps.indent(8));
    }

    private RunningSerai start(String jobs) {
        return RunningSerai.start(cluster, "--routes=" + routes, "--jobs=" + jobs, "--operator-namespace=" + namespace);
    }

    private void note(String note) {
        cluster.apply(
                "{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, namespace: %s, annotations: {note: '%s'}}}"
                        .formatted(namespace, note));
    }

    private List<String> notes() {
        return cluster.list("Event.events.k8s.io", namespace).stream()
                .map(event -> event.get("note").text())
                .toList();
    }

    private String keyIn(String home) {
        return cluster.get("ConfigMap", home, "key").get("data", "by").text();
    }

    private List<String> configMaps() {
        return cluster.list("ConfigMap", namespace).stream()
                .map(each -> Ref.of(each).name())
                .toList();
    }

    private void awaitConfigMaps(String... names) {
        eventually().untilAsserted(() -> assertThat(configMaps()).containsExactlyInAnyOrder(names));
    }
}
