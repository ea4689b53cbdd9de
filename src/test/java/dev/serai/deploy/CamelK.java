package dev.serai.deploy;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.testing.TestCluster;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The pod that Camel K 2.10 would make of an Integration with an image of its own, as read from the source of its
 * container, deployment, environment, health, mount, owner and security-context traits. It is a reconstruction, not the operator.
 */
final class CamelK {
    static final String KIND = "Integration.camel.apache.org";

    private static final String STAND_IN = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: integrations.camel.apache.org}
            spec:
              group: camel.apache.org
              scope: Namespaced
              names: {kind: Integration, plural: integrations}
              versions:
                - name: v1
                  served: true
                  storage: true
                  schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
            """;

    private final Consumer<String> apply;
    private final String namespace;
    private final Json integration;
    private final Json traits;
    private final List<Object> volumes = new ArrayList<>();
    private final List<Object> mounts = new ArrayList<>();

    /** @param apply creates the ConfigMaps that Camel K adds */
    CamelK(Json integration, Consumer<String> apply) {
        this.apply = apply;
        this.integration = integration;
        this.namespace = integration.get("metadata", "namespace").text();
        this.traits = integration.get("spec", "traits");
    }

    /** The real one if {@code SERAI_TEST_CRDS} has it, or else one that takes any field. */
    static Json crd() {
        Json real = TestCluster.crd(KIND);
        return real != null ? real : TestCluster.yaml(STAND_IN);
    }

    /** Also creates the ConfigMaps that Camel K adds for it. */
    static Json podTemplate(TestCluster cluster) {
        return new CamelK(cluster.get(KIND, Pod.NAMESPACE, "serai"), cluster::apply).podTemplate();
    }

    Json deployment() {
        Json rollout = traits.get("deployment");
        return TestCluster.yaml("""
                apiVersion: apps/v1
                kind: Deployment
                metadata: {namespace: %s, name: serai}
                spec:
                  replicas: %s
                  selector: {matchLabels: {camel.apache.org/integration: serai}}
                  strategy: {type: %s, rollingUpdate: {maxUnavailable: %s, maxSurge: %s}}
                  template: %s
                """.formatted(
                        namespace,
                        integration.get("spec", "replicas"),
                        rollout.get("strategy"),
                        rollout.get("rollingUpdateMaxUnavailable"),
                        rollout.get("rollingUpdateMaxSurge"),
                        podTemplate()));
    }

    private Json podTemplate() {
        mountFiles();
        Map<String, String> labels =
                new HashMap<>(integration.get("metadata", "labels").textFields());
        labels.keySet().retainAll(traits.get("owner", "targetLabels").texts());
        labels.put("camel.apache.org/integration", "serai");
        Json container = traits.get("container");
        return TestCluster.yaml("""
                metadata: {labels: %s}
                spec:
                  serviceAccountName: %s
                  securityContext: {runAsNonRoot: %s, runAsUser: %s, seccompProfile: {type: %s}}
                  volumes: %s
                  containers:
                    - name: integration
                      image: %s
                      resources: {requests: {cpu: %s, memory: %s}, limits: {cpu: %s, memory: %s}}
                      env: %s
                      volumeMounts: %s
                      startupProbe: %s
                      livenessProbe: %s
                      readinessProbe: %s
                      securityContext:
                        runAsNonRoot: %s
                        runAsUser: %s
                        seccompProfile: {type: %s}
                        allowPrivilegeEscalation: %s
                        capabilities: {drop: %s}
                """.formatted(
                        JsonText.write(labels),
                        integration.get("spec", "serviceAccountName"),
                        traits.get("security-context", "runAsNonRoot"),
                        traits.get("security-context", "runAsUser"),
                        traits.get("security-context", "seccompProfileType"),
                        JsonText.write(volumes),
                        container.get("image"),
                        container.get("requestCPU"),
                        container.get("requestMemory"),
                        container.get("limitCPU"),
                        container.get("limitMemory"),
                        JsonText.write(environment()),
                        JsonText.write(mounts),
                        probe("startup"),
                        probe("liveness"),
                        probe("readiness"),
                        container.get("runAsNonRoot"),
                        container.get("runAsUser"),
                        container.get("seccompProfileType"),
                        container.get("allowPrivilegeEscalation"),
                        container.get("capabilitiesDrop")));
    }

    private List<Map<String, String>> environment() {
        Stream<String> own = Stream.of(
                "NAMESPACE=" + namespace,
                "CAMEL_K_INTEGRATION=serai",
                "CAMEL_K_CONF=/etc/camel/application.properties",
                "CAMEL_K_CONF_D=/etc/camel/conf.d");
        return Stream.concat(own, traits.get("environment", "vars").texts().stream())
                .map(variable -> variable.split("=", 2))
                .map(parts -> Map.of("name", parts[0], "value", parts[1]))
                .toList();
    }

    private String probe(String name) {
        Json health = traits.get("health");
        // Kubernetes takes 0 for its default.
        return "{httpGet: {path: %s, port: %s}, periodSeconds: %d, timeoutSeconds: %d, failureThreshold: %d}"
                .formatted(
                        health.get(name + "Probe"),
                        health.get(name + "Port"),
                        health.get(name + "Period").integer(0),
                        health.get(name + "Timeout").integer(0),
                        health.get(name + "FailureThreshold").integer(0));
    }

    private void mountFiles() {
        for (String resource : traits.get("mount", "resources").texts()) {
            String[] parts = resource.split("[:@]");
            volumes.add(
                    parts[0].equals("secret")
                            ? Map.of("name", parts[1], "secret", Map.of("secretName", parts[1]))
                            : Map.of("name", parts[1], "configMap", Map.of("name", parts[1])));
            mounts.add(Map.of("name", parts[1], "mountPath", parts[2]));
        }
        List<Json> sources = integration.get("spec", "sources").items();
        for (Json source : sources) {
            mountFile(
                    "/etc/camel/sources/" + source.get("name").text(),
                    source.get("content").text());
        }
        if (!sources.isEmpty() && traits.get("camel", "runtimeProvider").text().equals("plain-quarkus")) {
            mountFile("/etc/camel/application.properties", """
                    camel.main.routes-include-pattern = file:/etc/camel/sources/**
                    camel.main.source-location-enabled = true
                    """);
        }
        List<String> properties = traits.get("camel", "properties").texts();
        if (!properties.isEmpty()) {
            mountFile("/etc/camel/conf.d/user.properties", String.join("\n", properties));
        }
    }

    private void mountFile(String path, String text) {
        String name = "generated-" + volumes.size();
        apply.accept("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: %s}, data: {content: %s}}"
                .formatted(namespace, name, JsonText.write(text)));
        volumes.add(Map.of("name", name, "configMap", Map.of("name", name)));
        mounts.add(Map.of("name", name, "mountPath", path, "subPath", "content"));
    }
}
