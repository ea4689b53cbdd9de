package dev.serai.traffic;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.matching.AttachedRoute;
import dev.serai.gatewayapi.matching.BackendRef;
import dev.serai.gatewayapi.matching.GatewayRouter;
import dev.serai.gatewayapi.matching.HostPatterns;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.policy.Protection;
import dev.serai.policy.Protections;
import dev.serai.policy.State;
import dev.serai.resource.Ref;
import dev.serai.topology.Guard;
import dev.serai.topology.Guards;
import dev.serai.topology.Node;
import dev.serai.topology.PolicyPath;
import dev.serai.topology.Routing;
import dev.serai.topology.Topology;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One rule on one listener, and what guards the requests that it may get. Internal.
 *
 * @param hostnames those that both the listener and the route serve; {@code *} for any
 */
public record Exposure(
        Node listener, RouteRule rule, List<String> hostnames, PolicyPath path, Protections protections) {
    /**
     * In the order of the routes' names. A route whose Gateway or Namespace is absent is taken to be attached, so that
     * no list of open routes leaves it out.
     *
     * @param namespace of the routes; empty for all
     */
    public static List<Exposure> allIn(Topology topology, String namespace) {
        Guards guards = topology.guards();
        Map<List<Node>, Exposure> rows = new LinkedHashMap<>();
        for (GatewayRouter gateway : Routing.presuming(topology, topology).gateways()) {
            for (ListenerRouter listener : gateway.listeners()) {
                listener.routes().stream()
                        .filter(route -> namespace.isEmpty()
                                || route.source().ref().namespace().equals(namespace))
                        .flatMap(route -> of(listener, route, guards))
                        .forEach(row -> rows.putIfAbsent(List.of(row.listener, Routing.node(row.rule)), row));
            }
        }
        return rows.values().stream()
                .sorted(Comparator.comparing((Exposure row) -> row.rule.route())
                        .thenComparing(row -> row.rule.place())
                        .thenComparing(Exposure::listener))
                .toList();
    }

    private static Stream<Exposure> of(ListenerRouter listener, AttachedRoute route, Guards guards) {
        Node node = Routing.node(listener);
        List<String> hostnames = route.hostnamesOn(listener.hostname()).stream()
                .flatMap(hostname -> HostPatterns.shared(listener.hostname(), hostname).stream())
                .map(hostname -> hostname.isEmpty() ? "*" : hostname)
                .distinct()
                .toList();
        return RouteRule.allOf(route.source()).stream().map(rule -> {
            Guard guard = guards.on(node, Routing.node(rule));
            return new Exposure(node, rule, hostnames, guard.path(), guard.protections());
        });
    }

    /** A sentence for each route that may get requests in a way that has no row. */
    public static List<String> leftOut(Topology topology, String namespace) {
        Predicate<Ref> asked =
                object -> namespace.isEmpty() || object.namespace().equals(namespace);
        return Stream.concat(
                        topology.routes().stream()
                                .filter(asked)
                                .sorted()
                                .flatMap(route -> topology.routing().unfollowed(route).stream()),
                        topology.malformed().keySet().stream()
                                .filter(object -> asked.test(object) || !GatewayApi.ROUTES.contains(object.kind()))
                                .map(object -> object + " is malformed, so rows may be missing"))
                .toList();
    }

    /** Whether some of its requests may go without the protection. */
    public boolean lacks(Protection protection) {
        return protections.get(protection).state() != State.ON;
    }

    /** Maps and lists, ready to be written as JSON. */
    public Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("listener", listener.locator());
        json.put("rule", rule.locator());
        json.put("hostnames", hostnames);
        json.put("matches", rule.shownMatches());
        json.put("backends", rule.backends().stream().map(BackendRef::toJson).toList());
        json.put("redirect", rule.redirect().isPresent());
        json.put("policies", path.policiesJson());
        json.put("protection", protections.toJson());
        json.put("caveats", protections.caveats());
        return json;
    }
}
