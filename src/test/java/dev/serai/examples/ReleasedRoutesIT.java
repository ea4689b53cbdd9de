package dev.serai.examples;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.RunningSerai;
import dev.serai.testing.TestCluster;
import dev.serai.testing.WebhookClient;
import org.junit.jupiter.api.Test;

/** The route files of the first release, unchanged: its examples, by the tests of today's, and its five jobs. */
class ReleasedRoutesIT extends ExampleRoutesIT {
    private static final String RELEASE = "src/test/resources/released/1/";

    @Override
    String folder() {
        return RELEASE + "examples";
    }

    @Test
    void theFiveJobsDoTheirWork() {
        TestCluster home = TestCluster.shared();
        TestCluster user = TestCluster.sharedUser();
        String name = home.newNamespace();
        String target = "K8sRequiredLabels.constraints.gatekeeper.sh";
        home.apply("""
                {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: %1$s}, spec: {controllerName: example.com/%1$s}}
                ---
                {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {namespace: %1$s, name: edge},
                 spec: {gatewayClassName: %1$s, listeners: [{name: web, port: 80, protocol: HTTP}]}}
                ---
                {apiVersion: gateway.flomesh.io/v1alpha1, kind: GatewayTLSPolicy, metadata: {namespace: %1$s, name: strict},
                 spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: edge}, ports: [{port: 443}]}}
                ---
                {apiVersion: kubermatic.k8c.io/v1, kind: Constraint, metadata: {namespace: %1$s, name: %1$s},
                 spec: {constraintType: K8sRequiredLabels}}""".formatted(name));
        try (RunningSerai serai = RunningSerai.start(
                home,
                "--routes=" + RELEASE + "routes",
                "--operator-namespace=" + name,
                "--controller-name=example.com/" + name,
                "--user-kubeconfig=" + user.kubeconfig())) {
            eventually().untilAsserted(() -> {
                assertThat(home.condition("GatewayClass", "", name, "Accepted")
                                .get("status")
                                .text())
                        .isEqualTo("True");
                assertThat(home.condition("GatewayTLSPolicy", name, "strict", "Accepted")
                                .get("status")
                                .text())
                        .isEqualTo("True");
                assertThat(home.get("ConfigMap", name, "gateway-tls")
                                .get("data")
                                .fields())
                        .containsKey(name + ".edge");
                assertThat(home.get("ConfigMap", name, "topology")
                                .get("data", "topology")
                                .text())
                        .contains(name + "/edge");
                assertThat(user.get(target, "", name).exists()).isTrue();
            });
            WebhookClient webhook = WebhookClient.trusting(
                    serai.webhookPort(),
                    home.get("Secret", name, "serai-webhook")
                            .get("data", "ca.crt")
                            .text());
            assertThat(webhook.post("/mutate-smcp", WebhookClient.review("{}"))
                            .patch()
                            .items())
                    .hasSize(3);

            home.delete("Constraint", name, name);
            eventually().until(() -> !home.get("Constraint", name, name).exists());
            assertThat(user.get(target, "", name).exists()).isFalse();
        } finally {
            home.delete("GatewayClass", "", name);
            home.delete("GatewayTLSPolicy", name, "");
        }
    }
}
