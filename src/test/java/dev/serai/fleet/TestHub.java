package dev.serai.fleet;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.sandbox.SandboxFleet;
import dev.serai.testing.TestCluster;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A namespace of a real hub, with the ConstraintSet CRD. One hub is shared by the whole JVM. */
public final class TestHub {
    static final String TEMPLATE = template("K8sNeedsLabel", "package needs");

    private static TestCluster shared;

    public final TestCluster cluster = hub();
    public final String namespace = cluster.newNamespace();

    private static synchronized TestCluster hub() {
        if (shared == null) {
            shared = TestCluster.fresh().installCrds("Cluster.cluster.x-k8s.io", "Cluster.kubermatic.k8c.io");
        }
        shared.apply(SandboxFleet.definition());
        return shared;
    }

    public static String template(String kind, String rego) {
        return """
                {apiVersion: templates.gatekeeper.sh/v1, kind: ConstraintTemplate, metadata: {name: %s}, spec: {
                  crd: {spec: {names: {kind: %s}, validation: {openAPIV3Schema: {type: object, properties: {label: {type: string}}}}}},
                  targets: [{target: admission.k8s.gatekeeper.sh, rego: %s}]}}""".formatted(kind.toLowerCase(Locale.ROOT), kind, rego);
    }

    public static String constraint(String name, String label) {
        return "{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: K8sNeedsLabel, metadata: {name: %s}, spec: {parameters: {label: %s}}}"
                .formatted(name, label);
    }

    public RunningSerai serai(String... flags) {
        return RunningSerai.start(
                cluster,
                Stream.concat(
                                Stream.of("--operator-namespace=" + namespace, "--fleet=secrets", "--jobs=fleet-sync"),
                                Stream.of(flags))
                        .toArray(String[]::new));
    }

    public void enrol(String name, String kubeconfig, String labels) {
        secret(namespace, name, "serai.dev/cluster: 'true', " + labels, Map.of("kubeconfig", kubeconfig));
    }

    void secret(String in, String name, String labels, Map<String, String> data) {
        Map<String, String> encoded = new TreeMap<>();
        data.forEach((key, text) ->
                encoded.put(key, Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8))));
        cluster.apply("{apiVersion: v1, kind: Secret, metadata: {namespace: %s, name: %s, labels: {%s}}, data: %s}"
                .formatted(in, name, labels, JsonText.write(encoded)));
    }

    /** @param selectors the spec's other fields */
    public void set(String name, String selectors, String... objects) {
        cluster.apply(
                "{apiVersion: serai.dev/v1alpha1, kind: ConstraintSet, metadata: {namespace: %s, name: %s}, spec: {%s, objects: [%s]}}"
                        .formatted(namespace, name, selectors, String.join(", ", objects)));
    }

    void delete(String kind, String name) {
        cluster.delete(kind, namespace, name);
    }

    public Json status(String set) {
        return cluster.get("ConstraintSet", namespace, set).get("status");
    }

    /** Waits for "enforced/synced/clusters REASON cluster=reason ...", of the present generation. */
    void awaitStatus(String set, String expected) {
        eventually().untilAsserted(() -> {
            Json object = cluster.get("ConstraintSet", namespace, set);
            Json status = object.get("status");
            assertThat(status.get("observedGeneration")).isEqualTo(object.get("metadata", "generation"));
            String failing = status.get("failing").items().stream()
                    .map(each -> " " + each.get("cluster").text() + "="
                            + each.get("reason").text())
                    .collect(Collectors.joining());
            assertThat("%s/%s/%s %s%s"
                            .formatted(
                                    status.get("enforced"),
                                    status.get("synced"),
                                    status.get("clusters"),
                                    status.get("conditions")
                                            .items()
                                            .get(0)
                                            .get("reason")
                                            .text(),
                                    failing))
                    .as("%s", status)
                    .isEqualTo(expected);
        });
    }
}
