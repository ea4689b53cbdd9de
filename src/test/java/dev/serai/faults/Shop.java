package dev.serai.faults;

import dev.serai.testing.TestCluster;

/** The objects of one namespace, as a user writes them. Each method creates one or replaces its spec. */
record Shop(TestCluster cluster, String namespace) {
    static final String GATEWAY_API = "gateway.networking.k8s.io";

    /** All accepted, with mTLS on port 443. The class and the Gateway are named after the namespace. */
    void open() {
        deployment("info");
        gatewayClass(namespace);
        gateway(true);
        policy("strict", namespace, 443, true);
        route(namespace);
        authPolicy();
    }

    void deployment(String logLevel) {
        apply("projectcontour.io/v1alpha1", "ContourDeployment", "envoy", "{envoy: {logLevel: %s}}", logLevel);
    }

    void gatewayClass(String parametersIn) {
        cluster.apply("""
                apiVersion: gateway.networking.k8s.io/v1
                kind: GatewayClass
                metadata: {name: %s}
                spec:
                  controllerName: serai.dev/gateway-controller
                  parametersRef: {group: projectcontour.io, kind: ContourDeployment, namespace: %s, name: envoy}
                """.formatted(namespace, parametersIn));
    }

    /** With the status that its implementation would give it. */
    void gateway(boolean secondListenerValid) {
        apply(GATEWAY_API + "/v1", "Gateway", namespace, """
                {gatewayClassName: %s, listeners: [
                  {name: web, port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: tls}]},
                   allowedRoutes: {namespaces: {from: All}}},
                  {name: partners, port: 8443, protocol: HTTPS, tls: {certificateRefs: [{name: tls}]}}]}""", namespace);
        String listener = """
                {name: %s, attachedRoutes: 0, supportedKinds: [], conditions: [
                  {type: Accepted, status: "%s", reason: Set, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}]}""";
        cluster.patchStatus(
                "Gateway",
                namespace,
                namespace,
                "status: {listeners: [%s, %s]}"
                        .formatted(
                                listener.formatted("web", "True"),
                                listener.formatted("partners", secondListenerValid ? "True" : "False")));
    }

    void policy(String name, String gateway, int port, boolean mtls) {
        apply("gateway.flomesh.io/v1alpha1", "GatewayTLSPolicy", name, """
                {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, namespace: %s, name: %<s},
                 ports: [{port: %d, config: {mTLS: %b}}]}""", gateway, port, mtls);
    }

    void grant(String policiesIn) {
        apply(GATEWAY_API + "/v1beta1", "ReferenceGrant", "policies", """
                {from: [{group: gateway.flomesh.io, kind: GatewayTLSPolicy, namespace: %s}],
                 to: [{group: gateway.networking.k8s.io, kind: Gateway}]}""", policiesIn);
    }

    void route(String gateway) {
        apply(GATEWAY_API + "/v1", "HTTPRoute", "web", """
                {parentRefs: [{namespace: %s, name: %<s}], rules: [{backendRefs: [{name: web, port: 80}]}]}""", gateway);
    }

    void authPolicy() {
        apply("kuadrant.io/v1", "AuthPolicy", "login", """
                {targetRef: {group: gateway.networking.k8s.io, kind: HTTPRoute, name: web},
                 rules: {authentication: {everyone: {anonymous: {}}}}}""");
    }

    /** @param more further members of the spec, such as {@code disabled: true} */
    void constraint(String name, String type, String more) {
        apply("kubermatic.k8c.io/v1", "Constraint", name, "{constraintType: %s, %s}", type, more);
    }

    private void apply(String apiVersion, String kind, String name, String spec, Object... values) {
        cluster.apply("{apiVersion: %s, kind: %s, metadata: {namespace: %s, name: %s}, spec: %s}"
                .formatted(apiVersion, kind, namespace, name, spec.formatted(values)));
    }
}
