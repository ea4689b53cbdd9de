package dev.serai.camel;

import static dev.serai.testing.RouteDir.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.camel.trace.PassRecord;
import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.testing.Receiver;
import dev.serai.testing.RouteDir;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** All that a {@code cluster:admit} route hears and may answer, with kubectl as the client. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AdmissionRoutesIT {
    private static final String EDITS = """
            - route:
                id: edits
                from:
                  uri: cluster:admit
                  parameters: {kinds: "Service, ConfigMap", path: /edit}
                  steps:
                    - to: cluster:patch?remove=/metadata/labels/drop
                    - to: cluster:patch?remove=/metadata/labels/never/there
                    - setHeader: {name: key, constant: example.com/by}
                    - to: cluster:patch?path=/metadata/annotations/${header.key}&value=${header.CamelClusterUser}
                    - split:
                        jq: "[.spec.ports[]?]"
                        steps:
                          - to: cluster:patch?path=/spec/ports/${exchangeProperty.CamelSplitIndex}/appProtocol&value=p${body[port]}
            - route:
                id: judge
                from:
                  uri: cluster:admit
                  parameters: {kinds: "Service, ConfigMap", path: /a-judge, validating: true}
                  steps:
                    - setHeader: {name: masters, jq: 'any($userInfo.groups[]; . == "system:masters")'}
                    - to:
                        uri: cluster:warn
                        parameters:
                          message: >-
                            ${header.CamelClusterKind} [${header.CamelClusterSubresource}] dry=${header.CamelClusterDryRun}
                            masters=${header.masters} note=${body[metadata][annotations][note]}
                    - filter:
                        simple: ${header.CamelClusterName} == 'refused'
                        steps: [{to: "cluster:deny?message=Not this one"}]
            - route:
                id: tell
                errorHandler: {deadLetterChannel: {deadLetterUri: "{{url}}/dead-letter"}}
                from:
                  uri: cluster:admit?kind=ServiceAccount&path=/tell
                  steps:
                    - setBody: {constant: news}
                    - to: "{{url}}/to"
                    - toD: "{{url}}/computed-${header.CamelClusterName}"
                    - recipientList: {constant: "{{url}}/recipient"}
                    - wireTap: {uri: "{{url}}/tap"}
                    - to: seda:later
                    - throwException: {exceptionType: java.io.IOException, message: planted}
            - route: {id: later, from: {uri: "seda:later", steps: [{to: "{{url}}/later"}]}}
            """;
    private static final String CARELESS = """
            - errorHandler: {deadLetterChannel: {deadLetterUri: "log:dead"}}
            - routeConfiguration:
                onException: [{onException: {exception: [java.lang.IllegalStateException], handled: {constant: true}}}]
            - route: {id: careless, from: {uri: "cluster:admit?kind=LimitRange&path=/careless", steps: [%s, %s]}}
            """;
    private static final String UNSURE =
            "{throwException: {exceptionType: java.lang.IllegalStateException, message: cannot tell}}";

    private TestCluster cluster;
    private String namespace;
    private Receiver receiver;
    private RunningSerai serai;
    private Path routes;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        cluster = TestCluster.shared();
        namespace = cluster.newNamespace();
        receiver = new Receiver();
        routes = folder;
        RouteDir.write(routes, "edits", EDITS);
        RouteDir.write(routes, "careless", CARELESS.formatted("{log: first}", UNSURE));
        RouteDir.write(routes, "strict", strict("strict"));
        serai = RunningSerai.start(
                cluster,
                "--routes=" + routes,
                "--jobs=careless,edits,strict",
                "--operator-namespace=" + namespace,
                "-p=url=" + receiver.url());
        register("Validating", webhook("a-judge", "services, services/status, configmaps"));
        register(
                "Mutating",
                webhook("edit", "services, configmaps"),
                webhook("tell", "serviceaccounts"),
                webhook("careless", "limitranges"),
                webhook("strict", "resourcequotas"));
        eventually()
                .until(() -> kubectl(configMap("probe"), "create", "--dry-run=server", "-o=json")
                        .matches("(?s)(?=.*Warning: )(?=.*example.com/by).*"));
    }

    @AfterAll
    void stop() {
        cluster.delete("MutatingWebhookConfiguration", "", namespace);
        cluster.delete("ValidatingWebhookConfiguration", "", namespace);
        serai.close();
        receiver.close();
    }

    @Test
    void oneRouteEditsSeveralKindsAtComputedPaths() {
        Json service = cluster.create("""
                {apiVersion: v1, kind: Service, metadata: {namespace: %s, name: web, labels: {drop: it, keep: it}},
                 spec: {ports: [{name: a, port: 80}, {name: b, port: 81}]}}""".formatted(namespace));

        assertThat(service.get("metadata", "labels").textFields()).containsOnlyKeys("keep");
        assertThat(service.get("metadata", "annotations", "example.com/by").text())
                .isEqualTo(cluster.kubectl("auth", "whoami", "-o=jsonpath={.status.userInfo.username}"));
        assertThat(service.get("spec", "ports").items())
                .map(port -> port.get("appProtocol").text())
                .containsExactly("p80", "p81");
        assertThat(kubectl("", "patch", "service/web", "--subresource=status", "--type=merge", "-p={}"))
                .contains("Warning: Service [status] dry=false masters=true");
    }

    @Test
    void warningsReachKubectlWithAnAdmissionOrARefusal() {
        assertThat(kubectl(configMap("welcome"), "create", "--dry-run=server"))
                .contains("Warning: ConfigMap [] dry=true masters=true note=two\\nlines", "created");
        assertThat(kubectl(configMap("refused"), "create")).contains("Warning: ConfigMap [] dry=false", "Not this one");
        assertThat(serai.passes("judge"))
                .filteredOn(pass -> pass.object().name().equals("welcome"))
                .singleElement()
                .satisfies(pass -> {
                    assertThat(pass.cause()).startsWith("dry-run CREATE request by ");
                    assertThat(pass.writes()).map(PassRecord.Write::verb).containsExactly("warn");
                });
    }

    @Test
    void aDryRunRequestSendsNothing() {
        assertThat(kubectl("", "create", "serviceaccount", "tried", "--dry-run=server"))
                .contains("created");
        eventually()
                .until(() -> serai.passes("later").size() == 1
                        && serai.passes("tell").size() == 2);
        assertThat(receiver.paths()).isEmpty();

        assertThat(kubectl("", "create", "serviceaccount", "made")).contains("created");
        eventually()
                .untilAsserted(() -> assertThat(receiver.paths())
                        .containsExactlyInAnyOrder(
                                "/to", "/computed-made", "/recipient", "/tap", "/later", "/dead-letter"));
    }

    @Test
    void aFilesErrorHandlingHoldsForItAloneAlsoAfterReloads() {
        String limits = "{apiVersion: v1, kind: LimitRange, metadata: {name: limits}}";
        String quota = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: quota}}";
        assertThat(kubectl(limits, "create", "--dry-run=server")).contains("created");
        assertThat(kubectl(quota, "create")).contains("failed calling webhook", "cannot tell");

        RouteDir.write(
                routes, "careless", CARELESS.formatted("{log: second}", UNSURE.replace("IllegalState", "Runtime")));
        eventually().until(() -> serai.routes().reloads() == 1);
        RouteDir.write(routes, "strict", strict("edited"));
        eventually().until(() -> serai.routes().reloads() == 2);

        assertThat(kubectl(limits, "create", "--dry-run=server")).contains("created");
        assertThat(kubectl(quota, "create")).contains("failed calling webhook", "cannot tell");
    }

    private static String strict(String id) {
        return "- route: {id: %s, from: {uri: 'cluster:admit?kind=ResourceQuota&path=/strict', steps: [%s]}}"
                .formatted(id, UNSURE);
    }

    private static String configMap(String name) {
        return "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, annotations: {note: \"two\\nlines\"}}}"
                .formatted(name);
    }

    /** Both its outputs, however it ends. */
    private String kubectl(String manifest, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                TestCluster.programs().kubectl().toString(),
                "--kubeconfig=" + cluster.kubeconfig(),
                "--cache-dir=" + cluster.kubeconfig() + ".cache",
                "-n=" + namespace));
        command.addAll(List.of(arguments));
        if (!manifest.isEmpty()) {
            command.addAll(List.of("--validate=false", "-f=-"));
        }
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            try (var input = process.getOutputStream()) {
                input.write(
                        (manifest.isEmpty() ? "" : TestCluster.yaml(manifest).toString()).getBytes(UTF_8));
            }
            return new String(process.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void register(String sort, String... webhooks) {
        cluster.apply("""
                {apiVersion: admissionregistration.k8s.io/v1, kind: %1$sWebhookConfiguration,
                 metadata: {name: %2$s, labels: {serai.dev/inject-ca: %2$s}}, webhooks: [%3$s]}""".formatted(sort, namespace, String.join(", ", webhooks)));
    }

    private String webhook(String path, String resources) {
        return """
                {name: %1$s.serai.dev, clientConfig: {url: "https://127.0.0.1:%2$d/%1$s"}, timeoutSeconds: 30,
                 rules: [{apiGroups: [""], apiVersions: [v1], resources: [%3$s], operations: [CREATE, UPDATE]}],
                 namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %4$s}},
                 admissionReviewVersions: [v1], sideEffects: NoneOnDryRun}""".formatted(path, serai.webhookPort(), resources, namespace);
    }
}
