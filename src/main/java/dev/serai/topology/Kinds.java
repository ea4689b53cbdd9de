package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.resource.Kind;
import java.util.List;
import java.util.stream.Stream;

/** The kinds that the topology has rules for, beside those of Gateway API. */
public final class Kinds {
    static final Kind SERVICE = Kind.parse("Service");
    static final Kind KUADRANT = Kind.parse("Kuadrant.kuadrant.io");
    static final Kind LIMITADOR = Kind.parse("Limitador.limitador.kuadrant.io");
    static final Kind AUTH_POLICY = Kind.parse("AuthPolicy.kuadrant.io");
    static final Kind RATE_LIMIT_POLICY = Kind.parse("RateLimitPolicy.kuadrant.io");
    static final Kind TOKEN_RATE_LIMIT_POLICY = Kind.parse("TokenRateLimitPolicy.kuadrant.io");
    static final Kind DNS_POLICY = Kind.parse("DNSPolicy.kuadrant.io");
    static final Kind TLS_POLICY = Kind.parse("TLSPolicy.kuadrant.io");
    static final Kind GATEWAY_TLS_POLICY = Kind.parse("GatewayTLSPolicy.gateway.flomesh.io");
    static final Kind ENVOY_PATCH_POLICY = Kind.parse("EnvoyPatchPolicy.gateway.envoyproxy.io");
    static final Kind ENVOY_EXTENSION_POLICY = Kind.parse("EnvoyExtensionPolicy.gateway.envoyproxy.io");
    static final Kind SECURITY_POLICY = Kind.parse("SecurityPolicy.gateway.envoyproxy.io");
    static final Kind ENVOY_FILTER = Kind.parse("EnvoyFilter.networking.istio.io");
    static final Kind WASM_PLUGIN = Kind.parse("WasmPlugin.extensions.istio.io");
    static final Kind AUTHORIZATION_POLICY = Kind.parse("AuthorizationPolicy.security.istio.io");
    static final Kind CERTIFICATE = Kind.parse("Certificate.cert-manager.io");
    static final Kind ISSUER = Kind.parse("Issuer.cert-manager.io");
    static final Kind CLUSTER_ISSUER = Kind.parse("ClusterIssuer.cert-manager.io");

    static final List<Kind> TARGETABLE = join(
            List.of(GatewayApi.GATEWAY_CLASS, GatewayApi.GATEWAY, GatewayApi.LISTENER_SET, SERVICE), GatewayApi.ROUTES);

    /** Policies whose rules merge along a path. */
    static final List<Kind> MERGED = List.of(AUTH_POLICY, RATE_LIMIT_POLICY, TOKEN_RATE_LIMIT_POLICY);

    /** Policies of which a listener takes one. */
    static final List<Kind> EXCLUSIVE = List.of(DNS_POLICY, TLS_POLICY);

    static final List<Kind> POLICIES = join(MERGED, EXCLUSIVE, List.of(GATEWAY_TLS_POLICY));

    /** Istio's and Envoy Gateway's own configuration. Whatever their names say, they are drawn as plain objects. */
    static final List<Kind> EXTENSIONS = List.of(
            ENVOY_PATCH_POLICY,
            ENVOY_EXTENSION_POLICY,
            SECURITY_POLICY,
            ENVOY_FILTER,
            WASM_PLUGIN,
            AUTHORIZATION_POLICY);

    /** What is read in every namespace. The route file lists the same. */
    public static final List<Kind> ALL = join(
            TARGETABLE,
            POLICIES,
            EXTENSIONS,
            List.of(
                    Kind.NAMESPACE,
                    GatewayApi.REFERENCE_GRANT,
                    KUADRANT,
                    LIMITADOR,
                    CERTIFICATE,
                    ISSUER,
                    CLUSTER_ISSUER));

    private Kinds() {}

    /** @param labelled whether the kind's CRD is labelled as that of a policy */
    static Node.Role role(Kind kind, boolean labelled) {
        if (TARGETABLE.contains(kind)) {
            return Node.Role.TARGETABLE;
        }
        return POLICIES.contains(kind) || labelled && !ALL.contains(kind) ? Node.Role.POLICY : Node.Role.OBJECT;
    }

    @SafeVarargs
    private static List<Kind> join(List<Kind>... lists) {
        return Stream.of(lists).flatMap(List::stream).toList();
    }
}
