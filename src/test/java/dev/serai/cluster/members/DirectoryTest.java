package dev.serai.cluster.members;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cluster.memory.ManifestCluster;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Resource;
import dev.serai.testing.TestCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How entries are read, on manifests. No member is connected to. */
class DirectoryTest {
    private static final String TOKEN = "the-secret-token";

    private final ManifestCluster hub = new ManifestCluster("the hub");
    private final List<String> dialled = new ArrayList<>();

    private Map<String, String> states(FleetSource source, String... commands) {
        FleetSettings settings =
                new FleetSettings(List.of(source), "", "serai-system", List.of(commands), "hub", false);
        try (Directory directory = new Directory(hub, settings, context -> {
            dialled.add(context.server());
            return new ManifestMember();
        })) {
            directory.start();
            directory.connect();
            Map<String, String> states = new TreeMap<>();
            for (Resource member : directory.roster().members()) {
                Json status = member.json().get("status");
                assertThat(member.json().toString()).doesNotContain(TOKEN);
                states.put(
                        member.ref().name(),
                        (status.get("state").text() + " "
                                        + status.get("message").text())
                                .strip());
            }
            return states;
        }
    }

    private void secret(String namespace, String name, String labels, Map<String, String> data) {
        hub.create(TestCluster.yaml(
                "{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: %s, labels: {%s}}, stringData: %s}"
                        .formatted(namespace, name, labels, JsonText.write(data))));
    }

    private void argo(String name, String server, String config) {
        secret(
                "argocd",
                "cluster-" + hub.objects().size(),
                "argocd.argoproj.io/secret-type: cluster",
                Map.of("name", name, "server", server, "config", config));
    }

    private static String kubeconfig(String cluster, String user) {
        return "{current-context: c, contexts: [{name: c, context: {cluster: c, user: u}}], clusters: [{name: c, cluster: {%s}}], users: [{name: u, user: {%s}}]}"
                .formatted(cluster, user);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            server: "https://m.invalid" | exec: {command: touch, apiVersion: client.authentication.k8s.io/v1beta1} | exec
            server: "https://m.invalid" | tokenFile: /token                                  | tokenFile
            server: "https://m.invalid" | client-certificate: /a, client-key: /b             | client-certificate
            server: "https://m.invalid" | auth-provider: {name: oidc}                        | auth-provider
            server: "https://m.invalid", certificate-authority: /ca    | token: the-secret-token | certificate-authority
            server: "https://m.invalid", insecure-skip-tls-verify: true | token: the-secret-token | insecure-skip-tls-verify
            server: "http://m.invalid"  | token: the-secret-token                            | server
            server: ""                  | token: the-secret-token                            | server
            """)
    void anUnsafeFieldIsRefusedByName(String cluster, String user, String field) {
        secret("serai-system", "m", "serai.dev/cluster: 'true'", Map.of("kubeconfig", kubeconfig(cluster, user)));

        assertThat(states(FleetSource.SECRETS).get("m"))
                .startsWith("CredentialsRefused")
                .contains(field);
        assertThat(dialled).isEmpty();
    }

    @Test
    void textThatIsNoKubeconfigIsRefusedWithTheNameOfItsSecret() {
        secret("serai-system", "m", "serai.dev/cluster: 'true'", Map.of("kubeconfig", "nonsense"));

        assertThat(states(FleetSource.SECRETS).get("m"))
                .startsWith("CredentialsRefused Secret serai-system/m is not a valid kubeconfig");
    }

    @Test
    void argoCdsFieldsAreRefusedByTheirOwnNamesAndTheHubIsNeverLent() {
        argo("aws", "https://a.invalid", "{\"awsAuthConfig\": {\"clusterName\": \"a\"}}");
        argo("exec", "https://b.invalid", "{\"execProviderConfig\": {\"command\": \"sh\"}}");
        argo(
                "insecure",
                "https://c.invalid",
                "{\"bearerToken\": \"" + TOKEN + "\", \"tlsClientConfig\": {\"insecure\": true}}");
        argo("broken", "https://d.invalid", "{\"bearerToken\": " + TOKEN);
        argo("in-cluster", "https://kubernetes.default.svc", "{}");

        Map<String, String> states = states(FleetSource.ARGOCD);

        assertThat(states.get("aws")).startsWith("CredentialsRefused awsAuthConfig");
        assertThat(states.get("exec")).startsWith("CredentialsRefused execProviderConfig");
        assertThat(states.get("insecure")).startsWith("CredentialsRefused tlsClientConfig.insecure");
        assertThat(states.get("broken")).startsWith("CredentialsRefused config");
        assertThat(states.get("in-cluster")).startsWith("NoCredentials");
        assertThat(dialled).isEmpty();
        assertThat(states(FleetSource.ARGOCD, "argocd-k8s-auth")).containsEntry("aws", "Ready");
        assertThat(dialled).containsExactly("https://a.invalid");
    }

    @Test
    void twoClustersOfOneNameAreBothServed() {
        argo("eu", "https://a.invalid", "{\"bearerToken\": \"" + TOKEN + "\"}");
        argo("eu", "https://b.invalid", "{\"bearerToken\": \"" + TOKEN + "\"}");

        assertThat(states(FleetSource.ARGOCD)).isEqualTo(Map.of("eu", "Ready", "secret:argocd/cluster-1", "Ready"));
    }

    @Test
    void aKubermaticClusterIsSkippedWithItsReasonOrReachedAtItsOutsideAddress() {
        Map.of(
                        "on",
                        "opaIntegration: {enabled: true}",
                        "off",
                        "",
                        "paused",
                        "pause: true, opaIntegration: {enabled: true}")
                .forEach((name, spec) -> {
                    Resource cluster = hub.create(TestCluster.yaml(
                            "{apiVersion: kubermatic.k8c.io/v1, kind: Cluster, metadata: {name: '%s'}, spec: {%s}}"
                                    .formatted(name, spec)));
                    hub.updateStatus(
                            cluster,
                            TestCluster.yaml(
                                    "status: {namespaceName: cluster-%s, address: {url: 'https://%<s.invalid:6443'}}"
                                            .formatted(name)));
                    secret(
                            "cluster-" + name,
                            "internal-admin-kubeconfig",
                            "",
                            Map.of(
                                    "kubeconfig",
                                    kubeconfig(
                                            "server: 'https://apiserver-external.cluster-" + name
                                                    + ".svc.cluster.local.'",
                                            "token: " + TOKEN)));
                });

        Map<String, String> states = states(FleetSource.KUBERMATIC);

        assertThat(states.get("on")).isEqualTo("Ready");
        assertThat(states.get("off")).startsWith("OpaIntegrationDisabled");
        assertThat(states.get("paused")).startsWith("Paused");
        assertThat(dialled).contains("https://on.invalid:6443");
    }
}
