package dev.serai.deploy;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.sandbox.Crds;
import dev.serai.testing.TestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code serai routes integration} prints, applied as it is, and run as the pod that Camel K would make of it. */
class IntegrationIT {
    @Test
    void itsRoutesRunOnItsOwnRoles(@TempDir Path folder) throws Exception {
        try (TestCluster cluster = TestCluster.fresh()) {
            cluster.namespace(Pod.NAMESPACE);
            Crds.install(cluster.admin(), List.of(CamelK.crd()));
            Path file = Files.writeString(
                    folder.resolve("serai.yaml"),
                    TeamRoutes.integration(
                            Files.createDirectory(folder.resolve("routes")),
                            Pod.NAMESPACE,
                            "serai:"
                                    + TestCluster.yaml(Files.readString(Helm.CHART.resolve("Chart.yaml")))
                                            .get("appVersion")
                                            .text()));
            cluster.kubectl("apply", "--validate=strict", "-f", file.toString());
            cluster.apply(
                    "{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {example.com/team: shop}}}");

            try (Pod pod = new Pod(cluster, CamelK.podTemplate(cluster), folder).awaitProbes()) {
                eventually()
                        .until(() -> cluster.get("ResourceQuota", "shop", "pods")
                                .get("spec", "hard", "pods")
                                .text()
                                .equals("7"));
                eventually()
                        .until(() -> cluster.get("ValidatingWebhookConfiguration", "", "serai.serai-system.quota")
                                .get("webhooks")
                                .items()
                                .get(0)
                                .get("clientConfig", "caBundle")
                                .exists());
                assertThat(pod.log()).contains("quota").doesNotContain("topology", "403");
            }
        }
    }
}
