package dev.serai.policy;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Set;

/**
 * What a kind's strategies may ask about a path, beside the policies on it.
 *
 * @param owner the Gateway or ListenerSet that has the listener
 * @param controller as the catalogue knows it; empty if that is not known
 * @param protocol empty if the listener is not known
 * @param carried the kind of the route or, on a path that ends at a listener, of a usual one there
 * @param widerHostname whether the route has hostnames, and none is within the listener's
 * @param portSharers the owners of the Gateway's other listeners on that port
 * @param annotations the keys of the Gateway's
 */
public record Site(
        Ref gateway,
        Ref owner,
        String controller,
        String protocol,
        int port,
        Kind carried,
        boolean widerHostname,
        Set<Ref> portSharers,
        Set<Enforcing.Requirement> unmet,
        Set<String> annotations) {
    boolean carriesRequests() {
        return carried.equals(GatewayApi.HTTP_ROUTE) || carried.equals(GatewayApi.GRPC_ROUTE);
    }

    public boolean terminatesTls() {
        return protocol.equals("HTTPS") || !unmet.contains(Enforcing.Requirement.TERMINATES_TLS);
    }

    /** Whether the gateway certainly never sees a client's handshake here. */
    boolean isPlain() {
        return !terminatesTls() && List.of("HTTP", "TLS", "TCP", "UDP").contains(protocol);
    }
}
