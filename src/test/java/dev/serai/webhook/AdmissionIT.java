package dev.serai.webhook;

import static dev.serai.testing.WebhookClient.head;
import static dev.serai.testing.WebhookClient.review;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.serai.resource.Json;
import dev.serai.testing.SeraiProcess;
import dev.serai.testing.TestCluster;
import dev.serai.testing.WebhookClient;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The finished jar, with its own certificates and a heap of 256 MiB. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AdmissionIT {
    private static final String PATH = "/mutate-smcp";

    private TestCluster cluster;
    private String namespace;
    private SeraiProcess serai;
    private WebhookClient client;

    @BeforeAll
    void start() {
        cluster = TestCluster.shared();
        namespace = cluster.newNamespace();
        serai = SeraiProcess.startJar(cluster.kubeconfig(), "--jobs=mesh-webhook", "--operator-namespace=" + namespace);
        cluster.apply("""
                apiVersion: admissionregistration.k8s.io/v1
                kind: MutatingWebhookConfiguration
                metadata: {name: %1$s, labels: {serai.dev/inject-ca: %1$s}}
                webhooks:
                  - name: smcp.serai.dev
                    clientConfig: {url: "https://127.0.0.1:%2$d/mutate-smcp"}
                    rules:
                      - apiGroups: [maistra.io]
                        apiVersions: [v1, v2]
                        resources: [servicemeshcontrolplanes]
                        operations: [CREATE, UPDATE]
                    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %1$s}}
                    admissionReviewVersions: [v1]
                    sideEffects: None
                """.formatted(namespace, serai.webhookPort()));
        serai.awaitReady();
        client = WebhookClient.trusting(
                serai.webhookPort(),
                cluster.get("Secret", namespace, "serai-webhook")
                        .get("data", "ca.crt")
                        .text());
    }

    @AfterAll
    void stop() {
        if (serai != null) {
            serai.close();
            cluster.delete("MutatingWebhookConfiguration", "", namespace);
        }
    }

    @Test
    void aMeshGetsItsDefaultsAndABadOneItsRefusal() {
        Json stored = await().atMost(Duration.ofSeconds(30))
                .ignoreExceptions()
                .until(() -> cluster.create(mesh("basic", "{}")), Json::exists);

        assertThat(stored.get("spec")).isEqualTo(TestCluster.yaml("""
                {version: v2.5, profiles: [default], gateways: {openshiftRoute: {enabled: false}}}"""));
        assertThatThrownBy(() -> cluster.create(mesh("bad", "{profiles: default}")))
                .hasMessageContainingAll("denied the request", "spec.profiles must be a list");
    }

    @Test
    void manyLargeReviewsAtOnceFitTheHeapBesideSlowClients() throws IOException {
        String longest = review("{\"x\": \"" + "x".repeat(Intake.MAX_BODY - 1000) + "\"}");
        // Maps of one entry take the most heap for their text.
        String unit = "{\"a\":".repeat(100) + "0" + "}".repeat(100);
        String heaviest = review("{\"x\": [" + (unit + ",").repeat(Reviewer.MAX_TOKENS / 301 - 2) + "0]}");
        List<Socket> slow = new ArrayList<>();
        List<CompletableFuture<Integer>> statuses = new ArrayList<>();
        try {
            for (int i = 0; i < 30; i++) {
                slow.add(client.open(head("POST", PATH, "Content-Length: " + Intake.MAX_BODY), "{"));
            }
            for (int i = 0; i < 20; i++) {
                String body = i % 4 == 0 ? longest : heaviest;
                statuses.add(CompletableFuture.supplyAsync(
                        () -> client.post(PATH, body).status(), task -> new Thread(task).start()));
            }

            assertThat(client.post(PATH, review("{}")).patch().items()).hasSize(3);
            assertThat(statuses).map(CompletableFuture::join).containsOnly(200);
            assertThat(serai.ready()).as(serai.log()).isTrue();
        } finally {
            for (Socket socket : slow) {
                socket.close();
            }
        }
    }

    private String mesh(String name, String spec) {
        return "{apiVersion: maistra.io/v2, kind: ServiceMeshControlPlane, metadata: {namespace: %s, name: %s}, spec: %s}"
                .formatted(namespace, name, spec);
    }
}
