package dev.serai.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.policy.Catalogue;
import dev.serai.readers.Readers;
import dev.serai.resource.Kind;
import dev.serai.resource.Text;
import dev.serai.testing.TestCluster;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Ingresses on a real API server, with the roles of this release and of the last. */
class CompareIT {
    private final TestCluster cluster = TestCluster.shared();
    private final String namespace = cluster.newNamespace();

    @Test
    void comparesOnAClusterAndSaysWhatOlderRolesHide() {
        String groups = Stream.concat(Readers.KINDS.stream(), Catalogue.packed().kinds().stream())
                .map(Kind::group)
                .filter(group -> !group.equals("networking.k8s.io"))
                .distinct()
                .map(Text::quote)
                .collect(Collectors.joining(", "));
        cluster.apply("""
                apiVersion: v1
                kind: Service
                metadata: {namespace: %1$s, name: app}
                spec: {ports: [{port: 80}]}
                ---
                apiVersion: v1
                kind: ConfigMap
                metadata: {namespace: %1$s, name: ingress-nginx-controller, labels: {app.kubernetes.io/name: ingress-nginx}}
                data: {global-auth-url: "https://login.example.com/auth"}
                ---
                apiVersion: networking.k8s.io/v1
                kind: Ingress
                metadata: {namespace: %1$s, name: app, annotations: {nginx.ingress.kubernetes.io/limit-rps: "5"}}
                spec:
                  ingressClassName: nginx-%1$s
                  rules: [{host: %1$s.example.com, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: app, port: {number: 80}}}}]}}]
                ---
                apiVersion: gateway.networking.k8s.io/v1
                kind: Gateway
                metadata: {namespace: %1$s, name: edge}
                spec: {gatewayClassName: none, listeners: [{name: http, port: 80, protocol: HTTP}]}
                ---
                apiVersion: gateway.networking.k8s.io/v1
                kind: HTTPRoute
                metadata: {namespace: %1$s, name: app}
                spec: {parentRefs: [{name: edge}], rules: [{backendRefs: [{name: app, port: 80}]}]}
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRole
                metadata: {name: %1$s}
                rules: [{apiGroups: [%2$s, apiextensions.k8s.io], resources: ["*"], verbs: [get, list, watch]}]
                ---
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: %1$s}
                roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %1$s}
                subjects: [{kind: ServiceAccount, namespace: %1$s, name: older}]
                """.formatted(namespace, groups));
        String older = cluster.kubeconfig(cluster.serviceAccountToken(namespace, "older"))
                .toString();

        Invocation compared = Invocation.of(
                "compare",
                "ingressclass/nginx-" + namespace,
                "gateway/" + namespace + "/edge",
                "--kubeconfig",
                cluster.kubeconfig().toString());
        Invocation asked = Invocation.of(
                "request",
                "http://" + namespace + ".example.com/",
                "--gateway",
                namespace + "/edge",
                "--kubeconfig",
                older);
        cluster.delete("Ingress", namespace, "app");
        cluster.delete("ConfigMap", namespace, "ingress-nginx-controller");

        assertThat(compared.status()).as(compared.err()).isEqualTo(1);
        assertThat(compared.out())
                .contains(
                        "The rate limit is lost",
                        "global-auth-url",
                        "limit-rps of Ingress " + namespace + "/app",
                        "0 proved equal, 1 differ");
        assertThat(asked.status()).as(asked.err()).isZero();
        assertThat(asked.out())
                .contains("Service " + namespace + "/app:80", "Ingress.networking.k8s.io", "could not be read");
    }
}
