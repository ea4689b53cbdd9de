package dev.serai.gatewayapi;

import dev.serai.resource.Kind;
import java.util.List;

/** The kinds of Gateway API. */
public final class GatewayApi {
    public static final String GROUP = "gateway.networking.k8s.io";

    public static final Kind GATEWAY_CLASS = new Kind("GatewayClass", GROUP);
    public static final Kind GATEWAY = new Kind("Gateway", GROUP);
    public static final Kind LISTENER_SET = new Kind("ListenerSet", GROUP);
    public static final Kind HTTP_ROUTE = new Kind("HTTPRoute", GROUP);
    public static final Kind GRPC_ROUTE = new Kind("GRPCRoute", GROUP);
    public static final Kind TLS_ROUTE = new Kind("TLSRoute", GROUP);
    public static final Kind TCP_ROUTE = new Kind("TCPRoute", GROUP);
    public static final Kind UDP_ROUTE = new Kind("UDPRoute", GROUP);
    public static final Kind REFERENCE_GRANT = new Kind("ReferenceGrant", GROUP);

    public static final List<Kind> ROUTES = List.of(HTTP_ROUTE, GRPC_ROUTE, TLS_ROUTE, TCP_ROUTE, UDP_ROUTE);

    /** The kinds that have listeners, and that a route can attach to. */
    public static final List<Kind> PARENTS = List.of(GATEWAY, LISTENER_SET);

    private GatewayApi() {}
}
