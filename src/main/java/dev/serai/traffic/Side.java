package dev.serai.traffic;

import dev.serai.gatewayapi.matching.AttachedRoute;
import dev.serai.gatewayapi.matching.GatewayRouter;
import dev.serai.gatewayapi.matching.HostRules;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.resource.Ref;
import dev.serai.topology.Guard;
import dev.serai.topology.Guards;
import dev.serai.topology.Routing;
import dev.serai.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The configuration before a change, or after it. Not thread-safe. */
final class Side {
    /** A parent that is only presumed has an address for each listener that routes name. */
    record Address(Ref gateway, String presumedListener) {}

    final Topology topology;
    final Routing routing;
    final Guards guards;

    private final Map<Address, GatewayRouter> gateways = new LinkedHashMap<>();
    private @Nullable Map<Ref, List<Entry>> entries;
    private @Nullable Map<Ref, Set<Ref>> fronts;

    /** A listener that a route is attached to. */
    record Entry(GatewayRouter gateway, ListenerRouter listener, AttachedRoute route) {}

    /** @param base what is absent from both is taken to be kept in other files */
    Side(Topology topology, Topology base) {
        this.topology = topology;
        this.routing = Routing.presuming(topology, base);
        this.guards = topology.guards();
        routing.gateways().forEach(gateway -> gateways.put(address(gateway), gateway));
    }

    Address address(GatewayRouter gateway) {
        return new Address(
                gateway.gateway(),
                routing.isPresumed(gateway)
                        ? gateway.listeners().get(0).owned().listener().name()
                        : "");
    }

    Set<Address> addresses() {
        return gateways.keySet();
    }

    boolean has(Address address) {
        return gateways.containsKey(address);
    }

    /** One without listeners if there is none. */
    GatewayRouter gateway(Address address) {
        GatewayRouter gateway = gateways.get(address);
        return gateway == null ? new GatewayRouter(address.gateway, List.of()) : gateway;
    }

    /** Empty if the Gateway has no listener for the request. */
    Optional<Passage> pass(GatewayRouter gateway, WebRequest request) {
        return gateway.entry(request)
                .map(listener -> pass(gateway, listener, listener.rulesFor(request.host()), request));
    }

    Passage pass(GatewayRouter gateway, ListenerRouter listener, HostRules rules, WebRequest request) {
        return Passage.of(Delivery.of(routing, gateway.gateway(), listener, rules, request), guards);
    }

    /** What a route without policies gets on the listener. */
    Guard guard(ListenerRouter listener) {
        return guards.on(Routing.node(listener), Routing.node(listener));
    }

    List<Entry> entriesOf(Ref route) {
        return entries().getOrDefault(route, List.of());
    }

    /** The Gateways that have a route to a backend. */
    Set<Ref> gatewaysBefore(Ref backend) {
        if (fronts == null) {
            Map<Ref, Set<Ref>> found = new HashMap<>();
            entries()
                    .forEach((route, ways) -> routing.backends(route).stream()
                            .filter(each -> routing.fault(route, each).isEmpty())
                            .forEach(each ->
                                    ways.forEach(way -> found.computeIfAbsent(each.object(), key -> new TreeSet<>())
                                            .add(way.gateway.gateway()))));
            fronts = found;
        }
        return fronts.getOrDefault(backend, Set.of());
    }

    private Map<Ref, List<Entry>> entries() {
        if (entries == null) {
            Map<Ref, List<Entry>> found = new HashMap<>();
            for (GatewayRouter gateway : gateways.values()) {
                gateway.listeners()
                        .forEach(listener -> listener.routes()
                                .forEach(route -> found.computeIfAbsent(
                                                route.source().ref(), key -> new ArrayList<>(1))
                                        .add(new Entry(gateway, listener, route))));
            }
            entries = found;
        }
        return entries;
    }

    /** The command that shows a request's way through a Gateway. */
    String command(Ref gateway, WebRequest request) {
        List<Ref> answering = gateways.values().stream()
                .filter(each -> !routing.isPresumed(each) && each.entry(request).isPresent())
                .map(GatewayRouter::gateway)
                .toList();
        return "serai request " + request.arguments()
                + (answering.size() > 1 && answering.contains(gateway)
                        ? " --gateway " + WebRequest.shellWord(gateway.qualifiedName())
                        : "");
    }
}
