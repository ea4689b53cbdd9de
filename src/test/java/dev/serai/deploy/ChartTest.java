package dev.serai.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.serai.cli.Invocation;
import dev.serai.policy.Catalogue;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.MergePatch;
import dev.serai.sandbox.Crds;
import dev.serai.testing.Documents;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What helm makes of the chart, held to {@code serai routes rbac} and to the files of the kustomize installs. */
class ChartTest {
    static final String ALL_JOBS =
            "jobs: {gateway-class: true, tls-policy: true, constraint-sync: true, mesh-webhook: true}\n";

    private final Helm helm = Helm.offline("policy");

    @BeforeAll
    static void requireHelm() {
        Helm.require();
    }

    @Test
    void byDefaultOnlyTheTopologyRunsAndThereIsNoWebhook() throws IOException {
        List<Json> objects = helm.template("");

        assertThat(objects)
                .map(each -> each.get("kind").text())
                .containsOnly(
                        "ServiceAccount",
                        "ClusterRole",
                        "ClusterRoleBinding",
                        "Role",
                        "RoleBinding",
                        "ConfigMap",
                        "Service",
                        "PodDisruptionBudget",
                        "Deployment");
        assertThat(environment(objects)).containsEntry("JOBS", "topology");
        assertThat(objects.toString()).doesNotContain("serai-system");
        String version = Files.readString(Path.of("pom.xml")).replaceFirst("(?s).*?<version>(.*?)<.*", "$1");
        assertThat(read("k8s/chart/Chart.yaml").get(0).textFields())
                .containsEntry("version", version)
                .containsEntry("appVersion", version);
    }

    static Stream<Arguments> rolesAndFlags() {
        String fleet = "jobs: {topology: false}\nfleet: ";
        return Stream.of(
                arguments("", "--jobs=topology"),
                arguments("jobs: {topology: false, guard: true}", "--jobs=guard"),
                arguments(ALL_JOBS, ""),
                arguments(
                        ALL_JOBS + "settings: {constraint-namespace: cluster-a, CLUSTER_NAME: a}\nuserClusterSecret: a",
                        "--constraint-namespace=cluster-a --cluster-name=a --only=base,home"),
                arguments(fleet + "{sources: [argocd, secrets]}", "--jobs=fleet-sync --fleet=argocd,secrets"),
                arguments(fleet + "{sources: [capi]}", "--jobs=fleet-sync --fleet=capi"),
                arguments(fleet + "{sources: [kubermatic]}", "--jobs=fleet-sync --fleet=kubermatic"),
                arguments(
                        fleet + "{sources: [kubermatic], namespace: a}",
                        "--jobs=fleet-sync --fleet=kubermatic --fleet-namespace=a"),
                arguments(
                        fleet + "{sources: [argocd, capi, secrets], namespace: a}",
                        "--jobs=fleet-sync --fleet=argocd,capi,secrets --fleet-namespace=a"));
    }

    @ParameterizedTest
    @MethodSource("rolesAndFlags")
    void theRolesAreThoseThatTheRoutesNeed(String values, String flags) {
        List<Json> chart = helm.template(values);
        List<Json> derived = Documents.parse(rbac(flags));

        assertThat(Grant.of(chart)).containsExactlyInAnyOrderElementsOf(Grant.of(derived));
        assertThat(rolesWithoutRules(chart)).containsExactlyInAnyOrderElementsOf(rolesWithoutRules(derived));
    }

    @ParameterizedTest
    @CsvSource({
        "Deployment, deployment/deployment.yaml",
        "Integration, camel-k/integration.yaml",
        "Deployment, base/service.yaml",
        "Deployment, base/webhook.yaml",
        "Deployment, components/fleet/crd.yaml"
    })
    void theRestIsWhatKustomizeInstalls(String workload, String file) throws IOException {
        List<Json> chart =
                Helm.offline("serai-system").template(ALL_JOBS + "fleet: {sources: [argocd]}\nworkload: " + workload);

        for (Json expected : read("k8s/" + file)) {
            // The chart adds two variables, the image's tag, and annotations.
            String text = only(chart, expected.get("kind").text())
                    .toString()
                    .replaceAll("\\{\"name\":\"(JOBS|FLEET)\",\"value\":\"[^\"]*\"},|\"(JOBS|FLEET)=[^\"]*\",", "")
                    .replaceFirst("\"image\":\"serai:[^\"]*\"", "\"image\":\"serai\"")
                    .replaceFirst(",\"annotations\":\\{[^}]*}|\"annotations\":\\{[^}]*},", "");
            assertThat(JsonText.parse(text)).isEqualTo(JsonText.parse(expected.toString()));
        }
    }

    @Test
    void theGuardFailsClosedOutsideSeraisNamespaceAndHearsEachKindOfItsRoute() throws IOException {
        List<Json> chart = helm.template("jobs: {guard: true}");

        Json webhook = only(chart, "ValidatingWebhookConfiguration")
                .get("webhooks")
                .items()
                .get(0);
        assertThat(webhook.get("failurePolicy").text()).isEqualTo("Fail");
        assertThat(webhook.get("namespaceSelector").toString()).contains("NotIn", "\"policy\"");
        String named = Files.readString(Path.of("routes/guard.camel.yaml"))
                .replaceFirst("(?s).*?kinds: >-(.*?)steps:.*", "$1");
        assertThat(webhook.get("rules").items().stream()
                        .flatMap(rule -> rule.get("resources").texts().stream()
                                .map(plural -> plural + "."
                                        + rule.get("apiGroups").texts().get(0))))
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                Stream.of(named.strip().split(",\\s*")).map(Kind::parse),
                                Catalogue.packed().kinds().stream())
                        .distinct()
                        .map(kind -> KnownKinds.describe(kind).orElseThrow().plural() + "." + kind.group())
                        .toList());
        assertThat(only(chart, "CustomResourceDefinition").get("spec"))
                .isEqualTo(Crds.invariants().get("spec"));
    }

    @Test
    void usersTextStaysText(@TempDir Path folder) throws IOException {
        String text = "# {{ fail \"run\" }} {{greeting}} <no value> $(HOME) é😀\t\r\n---\r\nkind: Secret\n  \n\n";
        Path file = Files.writeString(folder.resolve("saved.yaml"), "\uFEFF" + text);

        List<Json> objects = helm.template(
                "settings: {greeting: \"{{ .Release.Name }} $(HOME)\\n---\", large: 10000000, a.flag: true}",
                "--set-file=routes.hello.text=" + file,
                "--set-file=catalogues.acme=" + file);

        assertThat(only(objects, "ConfigMap").get("data").textFields())
                .isEqualTo(Map.of("hello.camel.yaml", text, "acme.catalogue.yaml", text));
        assertThat(environment(objects))
                .containsEntry("JOBS", "topology,hello")
                .containsEntry("GREETING", "{{ .Release.Name }} $$(HOME)\n---")
                .containsEntry("LARGE", "10000000")
                .containsEntry("A_FLAG", "true");
    }

    @Test
    void aNullUnsetsASettingAndAPluralMayHaveAHyphen() {
        List<Json> objects = helm.template("""
                image: {repository: "registry:5000/serai"}
                settings: {log-level: null, mesh-namespace: null}
                jobs: {mesh-webhook: true}
                policyKinds: [login-policies.acme.example]
                """);

        assertThat(environment(objects)).doesNotContainKeys("LOG_LEVEL", "MESH_NAMESPACE");
        assertThat(objects.toString()).contains("login-policies").doesNotContain("\"null\"");
    }

    @Test
    void aRouteBringsItsRolesAndWebhookAndReplacesThoseOfItsJob() {
        String values = """
                jobs: {topology: false, gateway-class: true}
                routes:
                  gateway-class: {text: "[]", roles: %s}
                  attached-routes:
                    text: "[]"
                    roles: %s
                    webhook: {path: /attached, rules: [{resources: [httproutes]}], failurePolicy: Ignore}
                """.formatted(
                        JsonText.write(rbac("examples/routes --jobs=gateway-class --only=home,user")),
                        JsonText.write(rbac("examples/routes --jobs=attached-routes --only=home,user")
                                .replace("\n", "\r\n")));
        List<Json> chart = helm.template(values);

        List<Json> derived = Documents.parse(rbac("examples/routes --jobs=gateway-class,attached-routes"));
        assertThat(Grant.of(chart)).isEqualTo(Grant.of(derived));
        assertThat(rolesWithoutRules(chart)).containsExactlyInAnyOrderElementsOf(rolesWithoutRules(derived));
        assertThat(only(chart, "MutatingWebhookConfiguration").toString())
                .contains("\"name\":\"serai-attached-routes\"", "\"path\":\"/attached\"", "\"Ignore\"");
        assertThatThrownBy(() -> Helm.offline("other").template(values))
                .hasMessageContainingAll("is for a Serai in the namespace policy", "--operator-namespace other");
    }

    @Test
    void aFileMayHaveSeveralWebhooksOfEitherSort() {
        List<Json> chart = helm.template(
                """
                routes:
                  attached-routes:
                    text: "[]"
                    roles: %s
                    webhook:
                      - {path: /a, rules: [{resources: [pods]}], validating: true}
                      - {path: /b, rules: [{resources: [pods]}]}
                      - {path: /c, rules: [{resources: [pods]}], validating: true}
                """.formatted(JsonText.write(rbac("examples/routes --jobs=attached-routes --only=home"))));

        assertThat(only(chart, "ValidatingWebhookConfiguration").get("webhooks").items())
                .map(each -> each.get("name").text()
                        + each.get("clientConfig", "service", "path").text() + " "
                        + each.get("sideEffects").text())
                .containsExactly(
                        "attached-routes.validation.serai.dev/a NoneOnDryRun",
                        "attached-routes-2.validation.serai.dev/c NoneOnDryRun");
        assertThat(only(chart, "MutatingWebhookConfiguration").get("webhooks").items())
                .map(each -> each.get("clientConfig", "service", "path").text())
                .containsExactly("/b");
    }

    @Test
    void thePodsTakeWhatAWorkloadIdentityNeeds() {
        String identity = """
                serviceAccount: {annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::1:role/serai"}}
                podLabels: {azure.workload.identity/use: "true", app.kubernetes.io/name: other}
                podAnnotations: {example.com/note: "{{ as typed }}"}
                env: [{name: HOME, value: /tmp}, {name: TOKEN, valueFrom: {secretKeyRef: {name: login, key: token}}}]
                """;
        Map<String, String> labels = Map.of("azure.workload.identity/use", "true", "app.kubernetes.io/name", "serai");

        List<Json> chart = helm.template(identity + """
                volumes: [{name: tmp, emptyDir: {}}]
                volumeMounts: [{name: tmp, mountPath: /tmp}]
                affinity: {nodeAffinity: {}}
                priorityClassName: system-cluster-critical
                """);

        assertThat(only(chart, "ServiceAccount").get("metadata", "annotations").textFields())
                .containsOnlyKeys("eks.amazonaws.com/role-arn");
        Json pod = only(chart, "Deployment").get("spec", "template");
        assertThat(pod.get("metadata", "labels").textFields()).isEqualTo(labels);
        assertThat(pod.get("metadata", "annotations").textFields())
                .containsEntry("example.com/note", "{{ as typed }}")
                .containsKey("serai.dev/files");
        assertThat(pod.get("spec", "priorityClassName").text()).isEqualTo("system-cluster-critical");
        assertThat(pod.get("spec", "affinity").fields()).containsOnlyKeys("nodeAffinity");
        assertThat(pod.get("spec", "volumes").items()).contains(TestCluster.yaml("{name: tmp, emptyDir: {}}"));
        assertThat(pod.get("spec", "containers")
                        .items()
                        .get(0)
                        .get("volumeMounts")
                        .items())
                .contains(TestCluster.yaml("{name: tmp, mountPath: /tmp}"));
        assertThat(environment(chart)).containsEntry("HOME", "/tmp").containsKey("TOKEN");

        Json integration = only(helm.template(identity + "workload: Integration"), "Integration");
        assertThat(integration.get("metadata", "labels").textFields()).isEqualTo(labels);
        assertThat(integration.get("spec", "traits", "owner", "targetLabels").texts())
                .containsExactlyInAnyOrderElementsOf(labels.keySet());
        assertThat(integration
                        .get("spec", "traits", "owner", "targetAnnotations")
                        .texts())
                .containsExactly("example.com/note");
        assertThat(integration.get("spec", "traits", "environment", "vars").texts())
                .contains("HOME=/tmp", "TOKEN=secret:login/token");
    }

    @Test
    void theWebhookFollowsTheMeshNamespaceAndIsLeftOutOfADryRun() {
        Json webhook = only(helm.template(ALL_JOBS + "settings: {mesh-namespace: 7}"), "MutatingWebhookConfiguration");

        assertThat(webhook.get("webhooks")
                        .items()
                        .get(0)
                        .get("namespaceSelector", "matchExpressions")
                        .items())
                .containsExactly(TestCluster.yaml("{key: kubernetes.io/metadata.name, operator: In, values: ['7']}"));
        for (String value : List.of("dryRun: true", "registerWebhooks: false")) {
            assertThat(helm.template(ALL_JOBS + value).toString()).doesNotContain("MutatingWebhookConfiguration");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jobs: {mesh: true}                                  | mesh
            jobs: {topology: false}                             | No job is on
            workload: StatefulSet                               | workload
            fleet: {sources: [flux]}                            | sources
            image: {repository: "registry:5000/serai:0.1.0"}    | repository
            settings: {jobs: topology}                          | use the value jobs
            settings: {webhook-port: 9443}                      | fixed by the chart
            settings: {log-level: info, LOG_LEVEL: warn}        | given twice
            routes: {a/b: {text: x}}                            | a/b
            routes: {tls-policy: {text: x}}                     | a job that is off
            routes: {a: {text: x, roles: "kind: Secret"}}       | no role or binding
            routes: {a: {text: x, roles: "kind: Role"}}         | lacks the label
            routes: {a: {text: x, roles: "a: ["}}               | is not YAML
            routes: {a: {text: x, webhook: {path: /a, rules: [{}]}}} | needs routes.a.roles
            {workload: Integration, tolerations: [{key: a}]}    | Deployment only
            {workload: Integration, volumes: [{name: a}]}       | volumes is for the workload Deployment only
            env: [{name: JOBS, value: guard}]                   | env has JOBS
            """)
    void aMistakeIsRefusedByName(String values, String message) {
        assertThatThrownBy(() -> helm.template(values)).hasMessageContaining(message);
    }

    private static String rbac(String flags) {
        Invocation rbac = Invocation.of((Object[]) ("routes rbac --operator-namespace=policy " + flags).split(" "));
        assertThat(rbac.status()).as(rbac.err()).isZero();
        return rbac.out();
    }

    private static List<Json> rolesWithoutRules(List<Json> objects) {
        return objects.stream()
                .filter(each -> each.get("kind").text().contains("Role"))
                .map(each -> Json.of(MergePatch.apply(each, JsonText.parse("{\"rules\": null}"))))
                .toList();
    }

    private static Map<String, String> environment(List<Json> objects) {
        Json container = only(objects, "Deployment")
                .get("spec", "template", "spec", "containers")
                .items()
                .get(0);
        return container.get("env").items().stream()
                .collect(Collectors.toMap(
                        each -> each.get("name").text(),
                        each -> each.get("value").text()));
    }

    private static Json only(List<Json> objects, String kind) {
        List<Json> found = objects.stream()
                .filter(each -> each.get("kind").text().equals(kind))
                .toList();
        assertThat(found).as(kind).hasSize(1);
        return found.get(0);
    }

    private static List<Json> read(String file) throws IOException {
        return Documents.parse(Files.readString(Path.of(file)));
    }
}
