package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.serai.camel.Mode;
import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.operator.Operator;
import dev.serai.operator.Settings;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.testing.Receiver;
import dev.serai.testing.RouteDir;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Slips that would otherwise show only on a cluster, if at all. */
class RouteSlipsTest {
    private static final String ADMIT =
            "- route: {id: mine, from: {uri: 'cluster:admit?kind=%s&path=/mine%s', steps: [%s]}}";
    private static final String ACCOUNT =
            "{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: shop, name: a}}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            HttpRoute.gateway.networking.k8s.io  |                  | log: a                | write HTTPRoute.gateway.networking.k8s.io
            HTTPRoutes.gateway.networking.k8s.io |                  | log: a                | write HTTPRoute.gateway.networking.k8s.io
            HTTPRoute.gateway.networking.k8s.oi  |                  | log: a                | write HTTPRoute.gateway.networking.k8s.io
            Deployment                           |                  | log: a                | write Deployment.apps
            Pod | | to: 'cluster:list?kind=Configmap'                                       | write ConfigMap
            Pod | | to: 'direct:nowhere'                                                    | no route starts from direct:nowhere
            Pod | | wireTap: {uri: 'seda:nowhere'}                                          | no route starts from seda:nowhere
            Pod | | enrich: {expression: {constant: 'direct:nowhere'}}                      | no route starts from direct:nowhere
            Pod | &validating=true | to: 'cluster:patch?path=/a&value=b'                    | a validating route cannot patch
            Pod | | to: 'cluster:requeue?after=30'                                          | a duration such as
            Pod | | to: 'kamelet:nope'                                                      | no file has a template or Kamelet "nope"
            """)
    void validateRefuses(String kind, String options, String step, String message) {
        RouteDir.write(folder, "mine", ADMIT.formatted(kind, options == null ? "" : options, step));

        Invocation validated = Invocation.of("routes", "validate", folder);

        assertThat(validated.out()).startsWith("error").contains("mine.camel.yaml:1: ", message);
        assertThat(validated.status()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            interceptSendToEndpoint: {uri: 'cluster:deny*', steps: [log: a]} | would take the sends of every file
            beans: [{name: mesh, type: java.util.HashMap}]                   | Serai has a bean mesh already
            beans: [{name: shared, type: java.util.HashMap}]                 | a.camel.yaml has a bean shared already
            rest: {get: [{path: /a, to: 'log:a'}]}                           | the HTTP port is the webhook's
            route: {routeConfigurationId: nope, from: {uri: 'direct:a', steps: [log: a]}} | no file has a routeConfiguration with the id nope
            """)
    void whatWouldReachIntoOtherFilesIsRefused(String entry, String message) {
        RouteDir.write(folder, "a", "- beans: [{name: shared, type: java.util.HashMap}]");
        RouteDir.write(folder, "mine", "- " + entry + "\n" + ADMIT.formatted("Pod", "", "log: a"));

        assertThat(Invocation.of("routes", "validate", folder).out())
                .containsPattern("error .*mine.camel.yaml:1: ")
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            autoStartup | 2
            deletions | 7
            parallelProcessing | 12
            disabled | 16
            """)
    void aBadBooleanIsBlamedOnItsOwnLine(String key, int line) {
        RouteDir.write(folder, "mine", """
                - route:
                    autoStartup: true
                    from:
                      uri: cluster:watch
                      parameters:
                        kind: Pod
                        deletions: true
                      steps:
                        - log: maybe
                        - split:
                            simple: ${body}
                            parallelProcessing: true
                            steps:
                              - log:
                                  message: a
                                  disabled: true
                              - log: b
                """.replace(key + ": true", key + ": maybe"));

        assertThat(Invocation.of("routes", "validate", folder).out())
                .contains("mine.camel.yaml:" + line + ": " + key, "must be true or false, not \"maybe\"");
    }

    @Test
    void aCrashIsNoDenial() throws IOException {
        Invocation ran = test(
                "setHeader: {name: team, simple: '${body[metadata][labels][team]}'}",
                "expect: {denials: {object: ServiceAccount shop/a}}");

        assertThat(ran.out()).contains("no failed pass", "no other denials");
        assertThat(ran.status()).isEqualTo(1);
    }

    @Test
    void aFailureBehindSedaFailsTheTest() throws IOException {
        RouteDir.write(folder, "mine", """
                - from: {uri: 'cluster:watch?kind=ServiceAccount', steps: [to: 'seda:later']}
                - from: {uri: 'seda:later', steps: [{throwException: {exceptionType: java.io.IOException, message: planted}}]}
                """);

        assertThat(test("expect: {absent: ConfigMap shop/a}").out()).contains("no failed pass", "planted", "1 failed");
    }

    @Test
    void aStepSaysWhoAsks() throws IOException {
        assertThat(test(
                                "filter: {jq: '$userInfo.groups | index(\"guests\")', steps: [to: 'cluster:deny?message=Not ${header.CamelClusterUser}']}",
                                """
                steps:
                  - user: {username: ann, groups: [guests]}
                    apply: {apiVersion: v1, kind: ServiceAccount, metadata: {namespace: shop, name: b}}
                    expect: {denials: {message: Not ann}}
                """)
                        .out())
                .contains("2 passed");
    }

    @Test
    void aSettingThatNothingReadsIsAnError() throws IOException {
        String step = "to: 'cluster:deny?message=The reason is {{reason:none}}'";
        String expect = "\nexpect: {denials: {message: closed}}";

        assertThat(test(step, "settings: {reason: closed}" + expect).status()).isZero();
        Invocation ran = test(step, "settings: {reason: closed, message: hello}" + expect);
        assertThat(ran.err()).contains("mine.test.yaml:4: nothing reads the setting message");
        assertThat(ran.status()).isEqualTo(2);
    }

    @Test
    void aWarningIsAFinding() throws IOException {
        assertThat(test(
                                "to: 'cluster:warn?message=Careful'",
                                "expect: {findings: {reason: AdmissionWarning, severity: warning, message: Careful}}")
                        .status())
                .isZero();
    }

    /** What a test says was sent is what camel-http really sends. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            marshal: {json: {}} | /hook                               | true
            marshal: {json: {}} | /hook?throwExceptionOnFailure=false | true
            marshal: {json: {}} | /hook?room=ops                      | false
            marshal: {json: {}} | /hook?room=ops&httpMethod=POST      | true
            marshal: {json: {}} | /hook?httpMethod=GET                | false
            log: as a map       | /hook                               | false
            """)
    void aBodyCountsAsSentOnlyIfItWouldBe(String before, String path, boolean sent) throws Exception {
        try (Receiver receiver = new Receiver();
                ManifestCluster cluster = new ManifestCluster("none")) {
            String steps = "{setBody: {jq: '{a: 1}'}}, {%s}, {to: '%s%s'}".formatted(before, receiver.url(), path);

            assertThat(test(steps, "expect: {sends: {body: {a: 1}}}").status()).isEqualTo(sent ? 0 : 1);

            try (Operator live = new Operator(
                    new Settings(Map.of("routes", folder.toString(), "jobs", "mine")), Mode.LIVE, cluster, cluster)) {
                live.start();
                Json account = TestCluster.yaml(ACCOUNT);
                catchThrowable(() -> live.admissions()
                        .admit(new AdmissionRequest(Ref.of(account), "v1", "CREATE", account, Json.ABSENT)));
            }
            assertThat(receiver.bodies().contains("{\"a\":1}")).isEqualTo(sent);
        }
    }

    @ParameterizedTest
    @CsvSource({"ResourceQuota", "LimitRange", "PodDisruptionBudget.policy", "HorizontalPodAutoscaler.autoscaling"})
    void aBuiltInKindIsThereOnFiles(String kind) throws IOException {
        RouteDir.write(
                folder,
                "mine",
                "- from: {uri: 'cluster:watch?kind=ServiceAccount', steps: [{setBody: {jq: '{metadata: {name: \"made\"}}'}}, {to: 'cluster:apply?kind="
                        + kind + "'}]}");

        assertThat(test("expect: {objects: {kind: " + kind + ", metadata: {namespace: shop, name: made}}}")
                        .out())
                .contains("1 passed");
    }

    private Invocation test(String steps, String rest) throws IOException {
        RouteDir.write(folder, "mine", ADMIT.formatted("ServiceAccount", "", steps));
        return test(rest);
    }

    private Invocation test(String rest) throws IOException {
        Files.writeString(
                folder.resolve("mine.test.yaml"), "routes: .\njobs: mine\nmanifests: " + ACCOUNT + "\n" + rest);
        return Invocation.of("test", folder);
    }
}
