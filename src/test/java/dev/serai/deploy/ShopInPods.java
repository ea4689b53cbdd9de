package dev.serai.deploy;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.serai.resource.Json;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code examples/shop} on the node, and what a Serai in this namespace makes of it. */
record ShopInPods(Node node, String namespace) {
    private static final Pattern NUMBER = Pattern.compile("\\bn\\d+\\b");
    private static final Pattern NODE = Pattern.compile("(n\\d+)\\[.*label=\"([^\"]*)\"");

    /** Returns once each of the five jobs has done its part. */
    void open() {
        // Meshes are refused until the API server has taken up the caBundle.
        await().atMost(Pod.PATIENCE).ignoreExceptions().until(new AdmissionLoad(node.admin())::isServed);
        node.kubectl("apply", "-f", "examples/shop");
        // No gateway runs here, and TLS policies count only on listeners that one has accepted.
        node.kubectl("patch", "-n", "edge", "gateway/public", "--subresource=status", "--type=merge", "-p", """
                {"status": {"listeners": [{"name": "partners", "attachedRoutes": 0, "supportedKinds": [], "conditions": [
                  {"type": "Accepted", "status": "True", "reason": "Accepted", "message": "", "observedGeneration": 1,
                   "lastTransitionTime": "2020-01-01T00:00:00Z"}]}]}}""");
        await().atMost(Pod.PATIENCE).untilAsserted(() -> {
            Map<String, Json> results = results();
            assertThat(results.get("class").toString()).contains("\"reason\":\"Accepted\"");
            assertThat(results.get("loser").toString()).contains("\"reason\":\"Conflicted\"");
            assertThat(results.get("tls").toString()).contains("edge/partner-mtls");
            assertThat(results.get("mesh").get("spec", "version").text()).isEqualTo("v2.5");
            assertThat(results.get("target").get("spec", "enforcementAction").text())
                    .isEqualTo("warn");
            assertThat(topology().get("data").toString()).contains("edge/public", "slow-checkout");
        });
    }

    /** Serai must be running, to release the Constraint. */
    void close() {
        node.kubectl("delete", "-f", "examples/shop", "--timeout=2m");
        assertThat(results().get("target").exists()).isFalse();
    }

    /** Whole objects, so that equal results mean that nothing was even written again. */
    Map<String, Json> results() {
        return Map.of(
                "class", node.get(namespace, "gatewayclass/contour"),
                "winner", node.get("edge", "gatewaytlspolicy/partner-mtls"),
                "loser", node.get("edge", "gatewaytlspolicy/partner-trial"),
                "tls", node.get(namespace, "configmap/gateway-tls"),
                "mesh", node.get("istio-system", "servicemeshcontrolplane/basic"),
                "constraint", node.get("serai-system", "constraints.kubermatic.k8c.io/must-have-owner"),
                "target", node.get(namespace, "k8srequiredlabels/must-have-owner"),
                "certificates", node.get(namespace, "secret/serai-webhook"));
    }

    Json topology() {
        return node.get(namespace, "configmap/topology");
    }

    /** The lines of its DOT, with labels in place of the nodes' numbers, which shift when a node is added. */
    List<String> graph() {
        String dot = topology().get("data", "topology").text();
        Map<String, String> labels =
                NODE.matcher(dot).results().collect(toMap(node -> node.group(1), node -> node.group(2)));
        return NUMBER.matcher(dot)
                .replaceAll(number -> Matcher.quoteReplacement(labels.get(number.group())))
                .lines()
                .toList();
    }

    /** Waits until one of the present pods leads, has passed over every job's objects, and has no more to do. */
    void awaitRest() {
        await().atMost(Pod.PATIENCE).untilAsserted(() -> {
            String metrics = node.metrics(namespace, node.leader(namespace));
            for (String route : List.of("topology", "gateway-class", "tls-policy", "constraint-sync")) {
                assertThat(metrics)
                        .containsPattern("serai_passes_total\\{outcome=\"done\",route=\"" + route + "\"} [1-9]");
            }
            assertThat(metrics).doesNotContainPattern("serai_(queue_depth|queue_retrying|passes_running)\\{.*} [1-9]");
        });
        for (String pod : node.pods(namespace)) {
            assertThat(node.log(namespace, pod)).doesNotContain(" ERROR ", "(403)");
        }
    }
}
