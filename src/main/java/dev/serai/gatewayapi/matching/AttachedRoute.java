package dev.serai.gatewayapi.matching;

import dev.serai.resource.Resource;
import java.util.List;

/**
 * A route on one listener.
 *
 * @param hostnames as the route writes them
 * @param pinned whether a parentRef chose the listener by its name or port
 */
public record AttachedRoute(Resource source, List<String> hostnames, boolean pinned) {
    /** Its hostnames that the listener serves some of; one empty pattern if it has none. */
    public List<String> hostnamesOn(String listener) {
        return hostnames.isEmpty()
                ? List.of("")
                : hostnames.stream()
                        .filter(host -> HostPatterns.shared(listener, host).isPresent())
                        .distinct()
                        .toList();
    }
}
