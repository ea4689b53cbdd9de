package dev.serai.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.testing.TestCluster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the trace and a dry run's log tell of an admission, and what they keep to themselves. */
class AdmissionTraceIT {
    /** {@code correct-horse} in base64. */
    private static final String WORD = "Y29ycmVjdC1ob3JzZQ==";

    private static final String ROUTES = """
            - route:
                id: stamp
                from:
                  uri: cluster:admit
                  parameters: {kind: ConfigMap, path: /stamp}
                  steps:
                    - to:
                        uri: cluster:get
                        parameters: {kind: Secret, namespace: %s, name: login}
                        variableReceive: login
                    - filter:
                        simple: "${body[metadata][name]} == 'unwelcome'"
                        steps:
                          - to:
                              uri: cluster:deny
                              parameters: {message: "say ${variable.login[data][word]}"}
                    - to:
                        uri: cluster:patch
                        parameters: {path: /data/tier, value: gold}
                    - to:
                        uri: cluster:patch
                        parameters: {path: /data/api-token, value: open-sesame}
                    - to:
                        uri: cluster:patch
                        parameters: {path: /data/copy, value: "${variable.login[data][word]}"}
            - route:
                id: fill
                from:
                  uri: cluster:admit
                  parameters: {kind: Secret, path: /fill}
                  steps:
                    - to:
                        uri: cluster:patch
                        parameters: {path: /data/word, value: open-sesame}
            """;

    private static RunningSerai serai;

    private record Told(String trace, String log) {}

    @BeforeAll
    static void start(@TempDir Path routes) throws IOException {
        TestCluster cluster = TestCluster.shared();
        String namespace = cluster.newNamespace();
        cluster.apply("{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: login}, data: {word: %s}}"
                .formatted(namespace, WORD));
        Files.writeString(routes.resolve("admitting.yaml"), ROUTES.formatted(namespace));
        // A command that ran earlier in this JVM may have turned the default level down.
        System.setProperty("org.slf4j.simpleLogger.log.dry-run", "info");
        serai = RunningSerai.start(cluster, "--routes", routes.toString(), "--jobs", "admitting", "--dry-run");
        serai.component().traces().watch(pass -> {});
    }

    @AfterAll
    static void stop() {
        if (serai != null) {
            serai.close();
        }
    }

    @Test
    void aPatchIsShownAsAWriteWithoutItsCredentials() {
        Told told = admit("/stamp", "ConfigMap", "welcome");

        assertThat(told.trace())
                .contains("write  patch configmap/shop/welcome", "+ body.data.tier: \"gold\"")
                .contains("+ data.tier: \"gold\"", "+ data.api-token: \"(hidden)\"", "+ data.copy: \"(hidden)\"")
                .doesNotContain("open-sesame", WORD);
        assertThat(told.log())
                .contains("Would patch ConfigMap shop/welcome: [add /data/tier \"gold\", add /data/api-token")
                .doesNotContain("open-sesame", WORD);
    }

    @Test
    void whatIsPatchedIntoASecretIsHidden() {
        Told told = admit("/fill", "Secret", "empty");

        assertThat(told.trace())
                .contains("+ variable.patches", "+ data.word: \"(hidden)\"")
                .doesNotContain("open-sesame");
        assertThat(told.log()).contains("Would patch Secret shop/empty").doesNotContain("open-sesame");
    }

    @Test
    void aRefusalDoesNotRepeatASecret() {
        Told told = admit("/stamp", "ConfigMap", "unwelcome");

        assertThat(told.trace()).contains("denied", "error  say (hidden)").doesNotContain(WORD);
        assertThat(told.log()).contains("Would refuse ConfigMap shop/unwelcome: say (hidden)");
    }

    private static Told admit(String path, String kind, String name) {
        Json object = Json.of(Map.of(
                "apiVersion",
                "v1",
                "kind",
                kind,
                "metadata",
                Map.of("namespace", "shop", "name", name),
                "data",
                Map.of()));
        PrintStream err = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            AdmissionRequest request = new AdmissionRequest(Ref.of(object), "v1", "CREATE", object, Json.ABSENT);
            assertThat(serai.component().admissions().admit(path, request)).contains(AdmissionAnswer.UNCHANGED);
        } finally {
            System.setErr(err);
        }
        Invocation trace =
                Invocation.of("trace", kind + "/" + name, "--no-follow", "--url", "localhost:" + serai.consolePort());
        return new Told(trace.out(), log.toString(UTF_8));
    }
}
