package dev.serai.cli;

import static dev.serai.testing.RouteDir.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.policy.Catalogue;
import dev.serai.readers.Readers;
import dev.serai.resource.Json;
import dev.serai.resource.KindInfo;
import dev.serai.sandbox.Crds;
import dev.serai.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kinds that no packed entry has, on a real API server. None of their CRDs has the policy label. */
class CatalogueIT {
    private static final String CRD = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: %2$s.acme.example}
            spec:
              group: acme.example
              scope: Namespaced
              names: {kind: %1$s, plural: %2$s}
              versions:
                - name: v1
                  served: true
                  storage: true
                  schema:
                    openAPIV3Schema:
                      type: object
                      properties:
                        spec: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {%3$s}}
            """;
    private static final String TARGET =
            "{type: object, properties: {%s: {type: string}, kind: {type: string}, name: {type: string}}}";
    private static final List<Json> CRDS = List.of(
            TestCluster.yaml(CRD.formatted(
                    "LoginPolicy",
                    "loginpolicies",
                    "targetRefs: {type: array, items: " + TARGET.formatted("group") + "}")),
            TestCluster.yaml(CRD.formatted("Scaler", "scalers", "targetRef: " + TARGET.formatted("apiVersion"))),
            TestCluster.yaml(CRD.formatted("Gate", "gates", "")));

    private final TestCluster cluster = TestCluster.shared();
    private final String namespace = cluster.newNamespace();

    @TempDir
    Path routes;

    @BeforeEach
    void install() {
        Crds.install(cluster.admin(), CRDS);
        cluster.apply("""
                apiVersion: gateway.networking.k8s.io/v1
                kind: Gateway
                metadata: {namespace: %1$s, name: edge}
                spec: {gatewayClassName: none, listeners: [{name: http, port: 80, protocol: HTTP}]}
                ---
                apiVersion: acme.example/v1
                kind: LoginPolicy
                metadata: {namespace: %1$s, name: staff}
                spec: {targetRefs: [{kind: Gateway, name: edge}], oidc: {}}
                ---
                apiVersion: acme.example/v1
                kind: Gate
                metadata: {namespace: %1$s, name: turnstile}
                """.formatted(namespace));
    }

    @AfterEach
    void uninstall() {
        CRDS.forEach(crd -> cluster.removeCrd(KindInfo.definedBy(crd).toString()));
    }

    private Invocation explain(Path kubeconfig) {
        return Invocation.of(
                "explain", "gateway/edge", "-n", namespace, "--kubeconfig", kubeconfig, "--routes", routes, "-ojson");
    }

    @Test
    void aKindIsFoundByItsSchemaAndNamedIfItMayNotBeRead() throws IOException {
        Path limited = cluster.kubeconfig(cluster.serviceAccountToken(namespace, "reader"));
        cluster.apply("""
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: %1$s}
                rules: [{apiGroups: [apiextensions.k8s.io, %2$s], resources: ["*"], verbs: [get, list, watch]}]
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: %1$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %1$s}
                subjects: [{kind: ServiceAccount, namespace: %1$s, name: reader}]
                """.formatted(
                        namespace,
                        Stream.concat(Readers.KINDS.stream(), Catalogue.packed().kinds().stream())
                                .map(kind -> '"' + kind.group() + '"')
                                .collect(Collectors.joining(", "))));

        Invocation found = explain(cluster.kubeconfig());
        assertThat(CatalogueTest.states(found)).startsWith("unknown");
        assertThat(found.out()).contains("LoginPolicy " + namespace + "/staff is not understood");

        eventually().untilAsserted(() -> {
            Invocation blind = explain(limited);
            assertThat(CatalogueTest.states(blind)).startsWith("unknown");
            assertThat(blind.out())
                    .contains("LoginPolicy.acme.example was not read")
                    .doesNotContain("Scaler");
        });

        Files.writeString(routes.resolve("acme.catalogue.yaml"), CatalogueTest.entryOfTheManual());
        assertThat(CatalogueTest.states(explain(cluster.kubeconfig()))).startsWith("on", "off", "off");
        assertThat(explain(limited).err()).contains("Cannot read LoginPolicy.acme.example (forbidden)");
    }

    @Test
    void aCatalogueFileIsFollowedAndItsLastGoodVersionKept() throws IOException {
        Path file = routes.resolve("gate.catalogue.yaml");
        try (RunningSerai serai = RunningSerai.start(
                cluster, "--jobs=topology", "--routes=" + routes, "--operator-namespace=" + namespace)) {
            eventually()
                    .untilAsserted(() ->
                            assertThat(graph()).contains(namespace + "/staff").doesNotContain("turnstile"));

            Files.writeString(file, "- {group: acme.example, kind: Gate, attach: filter}");
            eventually().untilAsserted(() -> assertThat(graph()).contains("turnstile"));

            Files.writeString(file, "- {group: acme.example, kind: Gate, attach: fliter}");
            eventually().until(() -> serai.routes().refusals() == 1);
            cluster.apply("{apiVersion: acme.example/v1, kind: Gate, metadata: {name: wicket, namespace: " + namespace
                    + "}}");
            eventually().untilAsserted(() -> assertThat(graph()).contains("wicket"));

            Files.delete(file);
            eventually()
                    .untilAsserted(() ->
                            assertThat(graph()).contains(namespace + "/staff").doesNotContain("turnstile"));
            assertThat(serai.routes().errors()).isEmpty();
            assertThat(serai.component().clusters().followed())
                    .noneMatch(each -> each.cache().scope().kind().name().equals("Gate"));
        }
    }

    private String graph() {
        return cluster.get("ConfigMap", namespace, "topology")
                .get("data", "topology")
                .text();
    }
}
