package dev.serai.examples;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.cli.RunningSerai;
import dev.serai.testing.TestCluster;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class JqExamplesIT {
    private final TestCluster cluster = TestCluster.shared();
    private final String home = cluster.newNamespace();
    private final String other = cluster.newNamespace();

    @Test
    void aSecretsCopyFollowsItsSourceAndTheNamespacesLabel() {
        label("'yes'");
        cluster.apply(
                "{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: registry, labels: {example.com/shared: 'yes'}}, stringData: {token: one}}"
                        .formatted(home));
        try (RunningSerai serai = start("copy-secret")) {
            eventually().until(() -> token().equals("b25l"));
            cluster.patch("Secret", home, "registry", "stringData: {token: two}");
            eventually().until(() -> token().equals("dHdv"));
            assertThat(serai.passes("copy-secret").toString()).doesNotContain("b25l", "dHdv");
            label("null");
            eventually().until(() -> token().isEmpty());
        }
    }

    @Test
    void aHostnameUnderAnotherNamespacesWildcardIsRefused() {
        cluster.apply(route(home, "*." + home + ".test"));
        try (RunningSerai serai = start("hostname-owners")) {
            cluster.apply("""
                    {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration,
                     metadata: {name: %1$s, labels: {serai.dev/inject-ca: %1$s}},
                     webhooks: [{name: owners.serai.dev, clientConfig: {url: "https://127.0.0.1:%2$d/hostname-owners"},
                       rules: [{apiGroups: [gateway.networking.k8s.io], apiVersions: [v1], resources: [httproutes], operations: [CREATE, UPDATE]}],
                       namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %3$s}},
                       admissionReviewVersions: [v1], sideEffects: None}]}""".formatted(home, serai.webhookPort(), other));
            AtomicInteger attempt = new AtomicInteger();

            eventually()
                    .untilAsserted(() -> assertThatThrownBy(() ->
                                    cluster.apply(route(other, "a" + attempt.incrementAndGet() + "." + home + ".test")))
                            .hasMessageContaining("which namespace " + home + " owns"));
            assertThat(cluster.apply(route(other, "www." + other + ".test")).exists())
                    .isTrue();
        } finally {
            cluster.delete("ValidatingWebhookConfiguration", "", home);
            cluster.delete("HTTPRoute", home, "");
            cluster.delete("HTTPRoute", other, "");
        }
    }

    private RunningSerai start(String job) {
        return RunningSerai.start(cluster, "--routes=examples/routes", "--jobs=" + job, "--operator-namespace=" + home);
    }

    private void label(String value) {
        cluster.patch("Namespace", "", other, "metadata: {labels: {example.com/secrets: %s}}".formatted(value));
    }

    private String token() {
        return cluster.get("Secret", other, "registry").get("data", "token").text();
    }

    private static String route(String namespace, String hostname) {
        return "{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {namespace: %s, name: web}, spec: {hostnames: ['%s']}}"
                .formatted(namespace, hostname);
    }
}
