package dev.serai.examples;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ExampleRoutesIT {
    private static final String LIMIT = "RateLimitPolicy.kuadrant.io";
    private static final String GATEWAY = "Gateway.gateway.networking.k8s.io";
    private static final String CLASS = "GatewayClass.gateway.networking.k8s.io";
    private static final String TLS = "GatewayTLSPolicy.gateway.flomesh.io";

    private final TestCluster cluster = TestCluster.shared();
    private final String namespace = cluster.newNamespace();

    @Test
    void theExtraCheckRefusesAClassUntilItHasAnOwner() {
        try (RunningSerai serai = start("gateway-class", "--controller-name=example.com/" + namespace)) {
            cluster.apply("""
                    {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: %s},
                     spec: {controllerName: example.com/%1$s}}""".formatted(namespace));
            eventually()
                    .untilAsserted(
                            () -> assertThat(accepted(CLASS, "", namespace)).isEqualTo("NoOwner"));

            cluster.patch(CLASS, "", namespace, "metadata: {labels: {example.com/owner: edge}}");
            eventually()
                    .untilAsserted(
                            () -> assertThat(accepted(CLASS, "", namespace)).isEqualTo("Accepted"));
            eventually().until(() -> serai.findings().isEmpty());
        } finally {
            cluster.delete(CLASS, "", namespace);
        }
    }

    @Test
    void theExtraCheckIsTheShippedRouteAndOneStep() throws IOException {
        String example = Files.readString(Path.of("examples/routes/gateway-class.camel.yaml"))
                .replaceFirst("# yaml-language-server.*\n", "");

        assertThat(example.replaceFirst("(?s) +- filter:\n +id: only-ownerless-classes.*?\n\n", ""))
                .isNotEqualTo(example)
                .isEqualTo(Files.readString(Path.of("routes/gateway-class.camel.yaml")));
    }

    @Test
    void aDefaultLimitIsMadeRepairedAndRemoved() {
        gateway("edge");
        try (RunningSerai serai = start("default-rate-limit", "-p", "requests-per-minute=90")) {
            serai.awaitRest();
            assertThat(cluster.list(LIMIT, namespace)).isEmpty();

            label("default");
            eventually().untilAsserted(() -> assertThat(rate()).isEqualTo(90));
            cluster.patch(
                    LIMIT,
                    namespace,
                    "edge-default",
                    "spec: {defaults: {limits: {default: {rates: [{limit: 1, window: 1s}]}}}}");
            eventually().untilAsserted(() -> assertThat(rate()).isEqualTo(90));

            label("none");
            eventually().until(() -> cluster.list(LIMIT, namespace).isEmpty());
            label("default");
            eventually().untilAsserted(() -> assertThat(rate()).isEqualTo(90));
            cluster.delete(GATEWAY, namespace, "edge");
            eventually().until(() -> cluster.list(LIMIT, namespace).isEmpty());
        }
    }

    @Test
    void theApiServerRefusesARouteThatNoListenerAdmits() {
        gateway("edge");
        String hook = "ValidatingWebhookConfiguration.admissionregistration.k8s.io";
        try (RunningSerai serai = start("attached-routes")) {
            cluster.apply("""
                    apiVersion: admissionregistration.k8s.io/v1
                    kind: ValidatingWebhookConfiguration
                    metadata: {name: %s, labels: {serai.dev/inject-ca: %1$s}}
                    webhooks:
                      - name: routes.example.com
                        admissionReviewVersions: [v1]
                        sideEffects: None
                        namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %1$s}}
                        clientConfig: {url: "https://127.0.0.1:%d/validate-httproute"}
                        rules: [{apiGroups: [gateway.networking.k8s.io], apiVersions: [v1], resources: [httproutes], operations: [CREATE, UPDATE]}]
                    """.replace("%d", "" + serai.webhookPort()).formatted(namespace));
            AtomicInteger attempt = new AtomicInteger();
            eventually()
                    .untilAsserted(() -> assertThatThrownBy(
                                    () -> route("stray-" + attempt.incrementAndGet(), "other.org"))
                            .hasMessageContaining("No listener would admit this route")
                            .hasMessageContaining("does not serve other.org"));

            assertThat(route("good", "www.example.com").get("metadata", "uid").text())
                    .isNotEmpty();

            cluster.delete(GATEWAY, namespace, "edge");
            eventually()
                    .untilAsserted(() -> assertThatThrownBy(
                                    () -> route("late-" + attempt.incrementAndGet(), "a.example.com"))
                            .hasMessageContaining("does not exist"));
            Json relabelled = cluster.patch(
                    "HTTPRoute.gateway.networking.k8s.io", namespace, "good", "metadata: {labels: {a: b}}");
            assertThat(relabelled.get("metadata", "labels", "a").text()).isEqualTo("b");
        } finally {
            cluster.delete(hook, "", namespace);
        }
    }

    @Test
    void eachConflictIsToldOnceThroughAFailedPostAndARestart() throws IOException {
        List<Json> notices = new CopyOnWriteArrayList<>();
        AtomicInteger posts = new AtomicInteger();
        HttpServer chat = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        chat.createContext("/notices", call -> {
            Json notice = JsonText.parse(call.getRequestBody().readAllBytes());
            boolean ours = notice.get("policy").text().startsWith(namespace + "/");
            boolean refused = ours && posts.incrementAndGet() == 1;
            if (ours && !refused) {
                notices.add(notice);
            }
            call.sendResponseHeaders(refused ? 503 : 204, -1);
            call.close();
        });
        chat.start();
        String url = "notice-url=http://127.0.0.1:" + chat.getAddress().getPort() + "/notices";
        gateway("edge");
        cluster.patchStatus(GATEWAY, namespace, "edge", """
                status: {listeners: [{name: web, attachedRoutes: 0, supportedKinds: [], conditions: [
                  {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}]}""");
        try {
            try (RunningSerai serai = start("tls-policy,conflict-notice", "-p", url)) {
                policy("a", true);
                policy("b", false);
                eventually().until(() -> receipt().exists());
                serai.awaitRest();
            }
            try (RunningSerai serai = start("tls-policy,conflict-notice", "-p", url)) {
                serai.awaitRest();
                assertThat(notices).singleElement().satisfies(notice -> {
                    assertThat(notice.get("policy").text()).isEqualTo(namespace + "/b");
                    assertThat(notice.get("text").text()).contains(namespace + "/a");
                });
                assertThat(cluster.list("ConfigMap", namespace))
                        .filteredOn(filed -> filed.get("data", "policy").text().equals(namespace + "/b"))
                        .hasSize(1);

                policy("b", true);
                eventually().until(() -> !receipt().exists());
                policy("b", false);
                eventually().until(() -> notices.size() == 2 && receipt().exists());
            }
        } finally {
            chat.stop(0);
            cluster.delete(TLS, namespace, "");
        }
    }

    private RunningSerai start(String jobs, String... more) {
        List<String> flags = new ArrayList<>(
                List.of("--routes=examples/routes", "--jobs=" + jobs, "--operator-namespace=" + namespace));
        flags.addAll(List.of(more));
        return RunningSerai.start(cluster, flags.toArray(String[]::new));
    }

    private String accepted(String kind, String home, String name) {
        return cluster.condition(kind, home, name, "Accepted").get("reason").text();
    }

    private Json receipt() {
        return cluster.get("ConfigMap", namespace, "b-conflict-told");
    }

    private void label(String value) {
        cluster.patch("Namespace", "", namespace, "metadata: {labels: {example.com/rate-limit: %s}}".formatted(value));
    }

    private long rate() {
        return cluster
                .get(LIMIT, namespace, "edge-default")
                .get("spec", "defaults", "limits", "default", "rates")
                .items()
                .stream()
                .mapToLong(rate -> rate.get("limit").integer(0))
                .sum();
    }

    private void gateway(String name) {
        cluster.apply("""
                apiVersion: gateway.networking.k8s.io/v1
                kind: Gateway
                metadata: {name: %s, namespace: %s}
                spec:
                  gatewayClassName: any
                  listeners: [{name: web, protocol: HTTPS, port: 443, hostname: "*.example.com", tls: {certificateRefs: [{name: web}]}}]
                """.formatted(name, namespace));
    }

    private Json route(String name, String hostname) {
        return cluster.apply("""
                {apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: %s, namespace: %s},
                 spec: {parentRefs: [{name: edge}], hostnames: [%s]}}""".formatted(name, namespace, hostname));
    }

    private void policy(String name, boolean mtls) {
        cluster.apply("""
                {apiVersion: gateway.flomesh.io/v1alpha1, kind: GatewayTLSPolicy, metadata: {name: %s, namespace: %s},
                 spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: edge},
                        ports: [{port: 443, config: {mTLS: %s}}]}}""".formatted(name, namespace, mtls));
    }
}
