package dev.serai.testing;

import static dev.serai.testing.RouteDir.eventually;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;

/** A cluster's own webhook, which admits the ConfigMaps of one namespace, but Serai's only after a while. */
public final class SlowWebhook implements AutoCloseable {
    private final Vertx vertx = Vertx.vertx();
    private final TestCluster cluster;
    private final String namespace;
    private final Duration delay;
    private volatile boolean called;

    public SlowWebhook(TestCluster cluster, String namespace, Duration delay) throws IOException {
        this.cluster = cluster;
        this.namespace = namespace;
        this.delay = delay;
        Path certificate = cluster.plane().certificate();
        int port = vertx.createHttpServer(new HttpServerOptions()
                        .setSsl(true)
                        .setKeyCertOptions(new PemKeyCertOptions()
                                .setCertPath(certificate.toString())
                                .setKeyPath(certificate
                                        .resolveSibling("apiserver.key")
                                        .toString())))
                .requestHandler(call -> call.body().onSuccess(body -> admit(call, JsonText.parse(body.getBytes()))))
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
        cluster.apply(
                """
                apiVersion: admissionregistration.k8s.io/v1
                kind: ValidatingWebhookConfiguration
                metadata: {name: %1$s}
                webhooks:
                  - name: slow.example.com
                    admissionReviewVersions: [v1]
                    sideEffects: None
                    timeoutSeconds: 30
                    clientConfig: {url: "https://127.0.0.1:%2$d", caBundle: %3$s}
                    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %1$s}}
                    rules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: ["*"]}]
                """.formatted(namespace, port, Base64.getEncoder().encodeToString(Files.readAllBytes(certificate))));
        eventually().until(() -> {
            cluster.apply(
                    "{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: probe}}".formatted(namespace));
            return called;
        });
    }

    private void admit(HttpServerRequest call, Json review) {
        called = true;
        Json request = review.get("request");
        String answer = JsonText.write(Map.of(
                "apiVersion", "admission.k8s.io/v1",
                "kind", "AdmissionReview",
                "response", Map.of("uid", request.get("uid").text(), "allowed", true)));
        vertx.setTimer(
                request.get("userInfo", "username").text().equals("admin") ? 1 : delay.toMillis(),
                due -> call.response()
                        .putHeader("Content-Type", "application/json")
                        .end(answer));
    }

    @Override
    public void close() {
        cluster.delete("ValidatingWebhookConfiguration.admissionregistration.k8s.io", "", namespace);
        vertx.close();
    }
}
