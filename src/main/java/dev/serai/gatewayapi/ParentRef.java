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
        return of(reference, home, (int) reference.get("port").integer(0));
    }

    public static ParentRef of(Json reference, String home, int port) {
        return new ParentRef(
                References.ref(reference, GatewayApi.GATEWAY, home),
                reference.get("sectionName").text().intern(),
                port);
    }

    /** False for a kind that Serai does not follow, such as a mesh's Service. */
    public boolean isFollowed() {
        return GatewayApi.PARENTS.contains(parent.kind());
    }

    public boolean selects(String listener, int number) {
        return (section.isEmpty() || section.equals(listener)) && (port == 0 || port == number);
    }
}
