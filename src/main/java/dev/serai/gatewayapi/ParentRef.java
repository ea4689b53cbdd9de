package dev.serai.gatewayapi;

import dev.serai.resource.Json;
import dev.serai.resource.Ref;

/**
 * One entry of a route's {@code spec.parentRefs}.
 *
 * @param section the listener's name; empty for any
 * @param port 0 for any
 */
public record ParentRef(Ref parent, String section, int port) {
    public static ParentRef of(Json reference, String home) {
        return new ParentRef(
                References.ref(reference, GatewayApi.GATEWAY, home),
                reference.get("sectionName").text().intern(),
                (int) reference.get("port").integer(0));
    }

    public boolean selects(Listener listener) {
        return (section.isEmpty() || section.equals(listener.name())) && (port == 0 || port == listener.port());
    }
}
