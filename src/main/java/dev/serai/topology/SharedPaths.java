package dev.serai.topology;

import dev.serai.gatewayapi.Attachment;
import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Listener;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the routes that share a Gateway, host, port and path. NGINX rejects a policy that targets only some of them. */
final class SharedPaths {
    private record Location(Ref gateway, String host, int port, String path) {}

    private final Inventory inventory;
    private final Map<Location, Set<Ref>> routes = new HashMap<>();
    private final Map<Ref, List<Location>> locations = new HashMap<>();

    SharedPaths(Inventory inventory) {
        this.inventory = inventory;
    }

    /** A route that is not among the targets, and shares a location with one that is. */
    Optional<Ref> outsider(Set<Node> targets) {
        Set<Ref> targeted = targets.stream()
                .map(Node::object)
                .filter(target -> GatewayApi.ROUTES.contains(target.kind()))
                .collect(Collectors.toSet());
        // It takes a parse of every route, which only a cluster with such a policy pays for.
        if (!targeted.isEmpty() && locations.isEmpty()) {
            inventory.all(Route.class).forEach(this::add);
        }
        return targeted.stream()
                .flatMap(route -> locations.getOrDefault(route, List.of()).stream())
                .flatMap(location -> routes.getOrDefault(location, Set.of()).stream())
                .filter(route -> !targeted.contains(route))
                .min(Comparator.naturalOrder());
    }

    private void add(Route route) {
        List<Location> own = new ArrayList<>();
        Json object = route.source().json();
        for (ParentRef parent : route.parents()) {
            if (inventory.get(parent.parent()) instanceof ListenerOwner owner
                    && route.attach(parent, owner, inventory) instanceof Attachment.Admitted admitted) {
                for (Listener listener : admitted.listeners()) {
                    RuleRegions.of(listener, route, object, -1)
                            .forEach(region -> own.add(
                                    new Location(owner.gateway(), region.host(), listener.port(), region.path())));
                }
            }
        }
        locations.put(route.ref(), own);
        own.forEach(location ->
                routes.computeIfAbsent(location, any -> new HashSet<>()).add(route.ref()));
    }
}
