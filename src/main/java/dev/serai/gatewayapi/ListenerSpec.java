package dev.serai.gatewayapi;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * One entry of a Gateway's or a ListenerSet's {@code spec.listeners}.
 *
 * @param hostname empty for any
 * @param terminatesTls whether the protocol is HTTPS or TLS, with a {@code tls} block that does not pass through
 * @param kinds of route that it allows; empty where the protocol decides
 * @param options its {@code tls.options}, which are its vendor's own
 */
public record ListenerSpec(
        String field,
        String name,
        int port,
        String protocol,
        String hostname,
        boolean terminatesTls,
        List<Ref> certificates,
        List<Kind> kinds,
        Namespaces namespaces,
        Json options) {

    public static List<ListenerSpec> allOf(Json gateway) {
        return allOf(gateway, listener -> (int) listener.get("port").integer(0));
    }

    public static List<ListenerSpec> allOf(Json gateway, ToIntFunction<Json> port) {
        String home = gateway.get("metadata", "namespace").text();
        return gateway.get("spec", "listeners").items().stream()
                .map(listener -> of(listener, home, port.applyAsInt(listener)))
                .toList();
    }

    private static ListenerSpec of(Json listener, String home, int port) {
        String protocol = listener.get("protocol").text();
        Json tls = listener.get("tls");
        boolean terminatesTls = (protocol.equals("HTTPS") || protocol.equals("TLS"))
                && tls.exists()
                && tls.get("mode").text("Terminate").equals("Terminate");
        return new ListenerSpec(
                listener.path(),
                listener.get("name").text(),
                port,
                protocol,
                listener.get("hostname").text(),
                terminatesTls,
                tls.get("certificateRefs").items().stream()
                        .map(certificate -> References.ref(certificate, Kind.SECRET, home))
                        .toList(),
                listener.get("allowedRoutes", "kinds").items().stream()
                        .map(kind -> References.kind(kind, GatewayApi.HTTP_ROUTE))
                        .toList(),
                Namespaces.of(listener.get("allowedRoutes", "namespaces"), home),
                Json.of(tls.get("options").toMap()));
    }

    /** The kind must suit the protocol, and be listed if there is a list. An unknown protocol goes by the list alone. */
    public boolean takes(Kind route) {
        return carries().contains(route) && (kinds.isEmpty() || kinds.contains(route));
    }

    /** The kinds of route that its protocol can carry. */
    public List<Kind> carries() {
        return switch (protocol) {
            case "HTTP", "HTTPS" -> List.of(GatewayApi.HTTP_ROUTE, GatewayApi.GRPC_ROUTE);
            case "TLS" ->
                terminatesTls ? List.of(GatewayApi.TLS_ROUTE, GatewayApi.TCP_ROUTE) : List.of(GatewayApi.TLS_ROUTE);
            case "TCP" -> List.of(GatewayApi.TCP_ROUTE);
            case "UDP" -> List.of(GatewayApi.UDP_ROUTE);
            default -> kinds;
        };
    }
}
