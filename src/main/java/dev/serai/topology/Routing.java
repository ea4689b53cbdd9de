package dev.serai.topology;

import dev.serai.gatewayapi.MergedListeners;
import dev.serai.gatewayapi.OwnedListener;
import dev.serai.gatewayapi.matching.BackendRef;
import dev.serai.gatewayapi.matching.GatewayRouter;
import dev.serai.gatewayapi.matching.HostPatterns;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.gatewayapi.matching.RoutingFindings;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * The graph's listeners and routes, arranged to answer where a request goes. It holds no parsed rule for long. Safe to
 * share between threads. Internal.
 */
public final class Routing {
    private final Inventory inventory;
    private final Wiring.Result wiring;
    private final Predicate<Ref> elsewhere;
    private final BiPredicate<Ref, Ref> wasGranted;
    private final List<GatewayRouter> gateways;

    /** Takes the objects as they are: what is absent serves nothing. */
    Routing(Inventory inventory, Wiring.Result wiring) {
        this(inventory, wiring, false, absent -> false, (route, backend) -> false);
    }

    private Routing(
            Inventory inventory,
            Wiring.Result wiring,
            boolean presuming,
            Predicate<Ref> elsewhere,
            BiPredicate<Ref, Ref> wasGranted) {
        this.inventory = inventory;
        this.wiring = wiring;
        this.elsewhere = elsewhere;
        this.wasGranted = wasGranted;
        this.gateways = RouterBuilder.build(inventory, wiring, presuming, elsewhere);
    }

    /**
     * As a topology's own, but a parent, Namespace or Service that is absent there and from the base is taken to be kept in other
     * files, and to suit. Otherwise a repository that holds only routes and policies would seem to serve nothing.
     */
    public static Routing presuming(Topology topology, Topology base) {
        Inventory inventory = topology.inventory();
        return new Routing(
                inventory,
                topology.wiring(),
                true,
                absent -> !inventory.has(absent) && !base.inventory().has(absent),
                base.wiring().grants()::permits);
    }

    /** In order. A parent that is only {@link #presuming presumed} comes once for each listener that routes name. */
    public List<GatewayRouter> gateways() {
        return gateways;
    }

    public boolean isPresumed(GatewayRouter gateway) {
        return !wiring.listeners().containsKey(gateway.gateway());
    }

    /** The listeners of a Gateway that serve nothing, as they are not distinct. */
    public List<MergedListeners.Conflict> conflicts(Ref gateway) {
        MergedListeners listeners = wiring.listeners().get(gateway);
        return listeners == null ? List.of() : listeners.conflicts();
    }

    /** Why a backend takes no requests. One that is not a Service is judged by its grant alone. */
    public Optional<String> fault(Ref route, BackendRef backend) {
        Ref target = backend.object();
        boolean unseen = elsewhere.test(target) && elsewhere.test(namespace(target));
        if (!wiring.grants().permits(route, target) && (!unseen || wasGranted.test(route, target))) {
            return Optional.of("no ReferenceGrant permits it");
        }
        if (inventory.get(target) instanceof Service service) {
            return service.entries(backend.port()).isEmpty()
                    ? Optional.of("the Service has no such port")
                    : Optional.empty();
        }
        return isService(backend) && inventory.lacks(target) && !elsewhere.test(target)
                ? Optional.of("it was not found")
                : Optional.empty();
    }

    public static boolean isService(BackendRef backend) {
        return backend.object().kind().equals(Kinds.SERVICE);
    }

    /** The routes that no listener admits, of those whose hostnames cover a host. */
    public List<Ref> unattached(String host) {
        return inventory.all(Route.class).stream()
                .filter(route -> route.hostnames().stream().anyMatch(pattern -> HostPatterns.covers(pattern, host)))
                .filter(route -> wiring.graph().parents(route.node()).stream().noneMatch(Node::isListener))
                .map(Route::ref)
                .toList();
    }

    /** Whether a route's parentRefs, hostnames and matches ask for a request on a listener, which need not exist. */
    public boolean asksFor(Ref route, OwnedListener listener, WebRequest request) {
        return inventory.get(route) instanceof Route found
                && found.parents().stream()
                        .anyMatch(parent ->
                                parent.parent().equals(listener.owner()) && parent.selects(listener.listener()))
                && (found.hostnames().isEmpty()
                        || found.hostnames().stream()
                                .anyMatch(hostname -> HostPatterns.covers(hostname, request.host())))
                && RouteRule.allOf(found.source()).stream()
                        .flatMap(rule -> rule.matches().stream())
                        .anyMatch(match -> match.matches(request));
    }

    /** The nodes of a route's rules. */
    public List<Node> rules(Ref route) {
        return inventory.sections(route);
    }

    /** The objects and ports that a route's rules forward to, found without parsing it. Weights and filters are left out. */
    public List<BackendRef> backends(Ref route) {
        List<BackendRef> backends = new ArrayList<>();
        if (inventory.get(route) instanceof Route found) {
            found.backends().forEach(backend -> backends.add(BackendRef.plain(backend.service(), backend.port())));
            found.hooks()
                    .rules()
                    .forEach(rule ->
                            rule.backends().forEach(other -> backends.add(BackendRef.plain(other.object(), 0))));
        }
        return backends;
    }

    /** A sentence for each way in which a route may get requests that are not followed here. */
    public List<String> unfollowed(Ref route) {
        return inventory.get(route) instanceof Route found ? found.unfollowed() : List.of();
    }

    public static Node node(ListenerRouter listener) {
        return Node.section(
                listener.owned().owner(), listener.owned().listener().name());
    }

    public static Node node(RouteRule rule) {
        return Node.section(rule.route(), rule.name());
    }

    List<Finding> findings() {
        return gateways.stream()
                .flatMap(gateway -> RoutingFindings.of(gateway).stream())
                .toList();
    }

    static Ref namespace(Ref object) {
        return new Ref(Kind.NAMESPACE, "", object.namespace());
    }
}
