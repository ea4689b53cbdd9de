package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.policy.Assessment;
import dev.serai.policy.Doubt;
import dev.serai.policy.Placed;
import dev.serai.policy.Policy;
import dev.serai.policy.Protection;
import dev.serai.policy.Site;
import dev.serai.policy.TargetRef;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Works out the effective policies and protections of paths, on demand. Paths with the same policies share one result
 * for as long as this object lives, so make one for each question. Not thread-safe. Internal.
 */
public final class Guards {
    /** Entrances and policies are compared by identity. */
    private record Key(
            Entrance entrance,
            Kind carried,
            boolean widerHostname,
            List<Placed> placed,
            List<Placements.Remark> remarks) {}

    private final Topology topology;
    private final Inventory inventory;
    private final Wiring.Result wiring;
    private final Placements placements;
    private final Map<Effective, Effective> results = new HashMap<>();
    private final Map<Key, Leg> legs = new HashMap<>();

    Guards(Topology topology, Wiring.Result wiring) {
        this.topology = topology;
        this.inventory = topology.inventory();
        this.wiring = wiring;
        this.placements = wiring.placements();
    }

    /** As {@link Topology#paths} of a route. */
    public List<PolicyPath> pathsOf(Ref route) {
        return inventory.get(route) instanceof Route found
                ? Paths.of(new Paths(inventory, wiring.graph(), this).ofRoute(found))
                : List.of();
    }

    /** As {@link Topology#presumedPaths}. */
    public List<PolicyPath> presumedPathsOf(Ref route) {
        return inventory.get(route) instanceof Route found
                ? Paths.of(new Paths(inventory, wiring.graph(), this).presumed(found))
                : List.of();
    }

    public Guard on(PolicyPath path) {
        return on(path.listener(), path.end());
    }

    /**
     * @param listener its owner may be absent
     * @param end a rule; a route that has none; or the listener itself, for what a route without policies gets there
     */
    public Guard on(Node listener, Node end) {
        Entrance entrance = topology.entrance(listener);
        if (!(inventory.get(end.object()) instanceof Route route)) {
            Leg leg = leg(entrance, entrance.site(null), List.of(), List.of());
            return new Guard(topology, entrance.nodes, Map.of(), List.of(leg), () -> RuleRegions.of(entrance.listener));
        }
        List<Node> own = end.section() == null ? List.of(route.node()) : List.of(route.node(), end);
        List<Node> below = new ArrayList<>(own);
        String home = route.ref().namespace();
        if (!home.equals(entrance.gateway.namespace())
                && !home.equals(listener.object().namespace())) {
            below.add(0, Node.namespaceOf(route.ref()));
        }
        Site site = entrance.site(route);
        int position = route.sections().indexOf(end);
        Map<TargetRef, Leg> backends = new LinkedHashMap<>();
        for (Route.Backend backend : route.backends()) {
            if (backend.rule().equals(end)) {
                backends.put(
                        new TargetRef(backend.service(), String.valueOf(backend.port())),
                        toService(entrance, site, below, backend));
            }
        }
        for (TargetRef backend : route.hooks().rule(position).backends()) {
            backends.put(backend, toOther(entrance, site, below, backend));
        }
        return new Guard(
                topology,
                Stream.concat(entrance.nodes.stream(), own.stream()).toList(),
                backends,
                backends.isEmpty()
                        ? List.of(leg(entrance, site, below, List.of()))
                        : backends.values().stream().distinct().toList(),
                () -> RuleRegions.of(entrance.listener, route, route.source().json(), position));
    }

    private Leg toService(Entrance entrance, Site site, List<Node> above, Route.Backend backend) {
        Ref ref = backend.service();
        List<Node> nodes = new ArrayList<>(above);
        nodes.add(Node.targetable(ref));
        List<Placements.Remark> remarks = new ArrayList<>(0);
        if (inventory.get(ref) instanceof Service service) {
            service.ports().stream()
                    .filter(port -> port.number() == backend.port())
                    .forEach(port -> nodes.add(port.node()));
        } else {
            for (Policy policy : placements.onPortsOf(ref)) {
                String why = policy + " names a port of " + ref + ", whose ports are not known";
                remarks.add(Placements.Remark.of(
                        policy.entry(), new Doubt(policy.ref(), why, Assessment.concerns(policy.entry()), false)));
            }
        }
        return leg(entrance, site, nodes, remarks);
    }

    private Leg toOther(Entrance entrance, Site site, List<Node> above, TargetRef backend) {
        Ref ref = backend.object();
        if (GatewayApi.ROUTES.contains(ref.kind())) {
            String why = "the rule delegates to " + ref + ", whose policies may replace these";
            return leg(
                    entrance,
                    site,
                    above,
                    List.of(Placements.Remark.of(null, new Doubt(ref, why, Protection.ALL, true))));
        }
        List<Node> nodes = new ArrayList<>(above);
        nodes.addAll(List.of(Node.targetable(ref), Node.of(backend)));
        String why = ref + " is a backend that was not read, and may have TLS settings of its own";
        return leg(
                entrance,
                site,
                nodes,
                inventory.get(ref) instanceof PolicyOutline
                        ? List.of()
                        : List.of(Placements.Remark.of(
                                null, new Doubt(ref, why, Set.of(Protection.BACKEND_TLS), false))));
    }

    private Leg leg(Entrance entrance, Site site, List<Node> nodes, List<Placements.Remark> extra) {
        List<Placed> placed = new ArrayList<>(0);
        List<Placements.Remark> remarks = new ArrayList<>(extra);
        for (Node node : nodes) {
            placed.addAll(placements.on(node));
            remarks.addAll(placements.remarksOn(node));
        }
        return legs.computeIfAbsent(
                new Key(entrance, site.carried(), site.widerHostname(), placed, remarks),
                key -> new Leg(entrance, site, placed, remarks, made -> results.computeIfAbsent(made, same -> same)));
    }
}
