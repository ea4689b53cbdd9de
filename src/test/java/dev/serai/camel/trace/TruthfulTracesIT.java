package dev.serai.camel.trace;

import static dev.serai.testing.RouteDir.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.Invocation;
import dev.serai.cli.RunningSerai;
import dev.serai.testing.RouteDir;
import dev.serai.testing.TestCluster;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What the record of a pass must tell, and what it must not. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TruthfulTracesIT {
    private static final String ROUTES = """
            - route:
                id: derive
                from:
                  uri: cluster:watch?kind=Secret&namespace={{here}}&name=login
                  steps:
                    - setVariable: {name: part, jq: '.data.url | @base64d | split("/")[1] | ascii_downcase'}
                    - to: cluster:get?kind=Service&name=${variable.part}
                    - setBody: {jq: '{metadata: {name: "derived"}, data: {part: $part, tier: "gold"}}'}
                    - to: cluster:apply?kind=ConfigMap&namespace={{here}}&name=derived&whole=data
                    - to: cluster:event?reason=Copied&message=Copied ${variable.part}
                    - to: seda:aside
                    - throwException: {exceptionType: java.io.IOException, message: "No use for ${variable.part}"}
            - from:
                uri: seda:aside
                steps:
                  - throwException: {exceptionType: java.io.IOException, message: "Aside with ${variable.part}"}
            - route:
                id: front
                from:
                  uri: cluster:watch?kind=ServiceAccount&namespace={{here}}
                  steps:
                    - to: cluster:get?kind=LimitRange&namespace={{here}}&name=limits
                    - to: seda:back
            - route:
                id: back
                from:
                  uri: seda:back
                  steps:
                    - delay: {constant: 200, asyncDelayed: false}
                    - throwException: {id: give-up, exceptionType: java.io.IOException, message: nobody answers}
            """;

    private TestCluster cluster;
    private String namespace;
    private RunningSerai serai;

    @BeforeAll
    void start(@TempDir Path routes) {
        cluster = TestCluster.shared();
        namespace = cluster.newNamespace();
        RouteDir.write(routes, "mine", ROUTES);
        serai = RunningSerai.start(cluster, "--routes=" + routes, "--jobs=mine,mesh-webhook", "-p=here=" + namespace);
        serai.component().traces().watch(pass -> {});
        cluster.apply(
                "{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: %s, name: robot}}".formatted(namespace));
    }

    @AfterAll
    void stop() {
        serai.close();
    }

    @Test
    void whatARouteMakesOfASecretStaysOut() {
        PrintStream err = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            cluster.apply(
                    "{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: login}, stringData: {url: db/HUNTER2/x}}"
                            .formatted(namespace));
            eventually()
                    .until(() -> !serai.passes("derive").isEmpty()
                            && log.toString(UTF_8).contains("Aside with"));
        } finally {
            System.setErr(err);
        }

        assertThat(cluster.get("ConfigMap", namespace, "derived")
                        .get("data", "part")
                        .text())
                .isEqualTo("hunter2");
        assertThat(trace("--route=derive", "-o=json") + trace("--route=derive") + log.toString(UTF_8))
                .contains(
                        "+ variable.part: \"(hidden)\"",
                        "create configmap/",
                        "Copied (hidden)",
                        "IOException",
                        "trace-derived-values")
                .doesNotContainIgnoringCase("hunter2");
    }

    @Test
    void aFailureBehindSedaIsOnRecord() {
        eventually()
                .untilAsserted(() -> assertThat(trace("serviceaccount/robot", "--route=front", "--outcome=failed"))
                        .contains("back", "seda in front", "give-up", "nobody answers"));
        assertThat(serai.passes("front")).allMatch(pass -> pass.outcome() == PassOutcome.DONE);
    }

    @Test
    void anObjectFindsThePassesThatItCaused() {
        eventually().until(() -> !serai.passes("front").isEmpty());
        cluster.apply(
                "{apiVersion: v1, kind: LimitRange, metadata: {namespace: %s, name: limits}}".formatted(namespace));

        eventually()
                .untilAsserted(() -> assertThat(trace("limitrange/limits"))
                        .contains("front  serviceaccount/" + namespace + "/robot"));
    }

    private String trace(String... flags) {
        return Invocation.of(Stream.concat(
                                Stream.of("trace", "--no-follow", "--url=localhost:" + serai.consolePort()),
                                Stream.of(flags))
                        .toArray())
                .out();
    }
}
