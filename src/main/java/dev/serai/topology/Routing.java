package dev.serai.topology;

import dev.serai.gatewayapi.Attachment;
import dev.serai.gatewayapi.Listener;
import dev.serai.gatewayapi.MergedListeners;
import dev.serai.gatewayapi.Namespaces;
import dev.serai.gatewayapi.OwnedListener;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.gatewayapi.matching.AttachedRoute;
import dev.serai.gatewayapi.matching.BackendRef;
import dev.serai.gatewayapi.matching.GatewayRouter;
import dev.serai.gatewayapi.matching.HostPatterns;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.gatewayapi.matching.RoutingFindings;
import dev.serai.gatewayapi.matching.Scheme;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The graph's listeners and routes, arranged to answer where a request goes. It holds no parsed rule for long. Safe to
 * share between threads. Internal.
 */
public final class Routing {
    /** The name of a listener that is not known, on a Gateway that is absent. */
    private static final String UNKNOWN_LISTENER = "*";

    private final Inventory inventory;
    private final Wiring.Result wiring;
    private final boolean presuming;
    private final Predicate<Ref> elsewhere;
    private final Predicate<List<Ref>> wasGranted;
    private final Map<OwnedListener, List<AttachedRoute>> attached = new HashMap<>();
    private final Map<Ref, List<Route>> orphans = new TreeMap<>();
    private final List<GatewayRouter> gateways = new ArrayList<>();

    /** Takes the objects as they are: what is absent serves nothing. */
    Routing(Inventory inventory, Wiring.Result wiring) {
        this(inventory, wiring, false, absent -> false, reference -> false);
    }

    private Routing(
            Inventory inventory,
            Wiring.Result wiring,
            boolean presuming,
            Predicate<Ref> elsewhere,
            Predicate<List<Ref>> wasGranted) {
        this.presuming = presuming;
        this.inventory = inventory;
        this.wiring = wiring;
        this.elsewhere = elsewhere;
        this.wasGranted = wasGranted;
        inventory.all(Route.class).forEach(this::attach);
        wiring.listeners().forEach((gateway, listeners) -> gateways.add(router(gateway, listeners.distinct())));
        orphans.forEach((parent, routes) -> gateways.addAll(presumed(parent, routes)));
        attached.clear();
        orphans.clear();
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
                reference -> base.wiring().grants().permits(reference.get(0), reference.get(1)));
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
        if (!wiring.grants().permits(route, target) && (!unseen || wasGranted.test(List.of(route, target)))) {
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

    private void attach(Route route) {
        Map<OwnedListener, Boolean> pinned = new LinkedHashMap<>();
        for (ParentRef parent : route.parents()) {
            Outline named = inventory.get(parent.parent());
            if (named instanceof ListenerSet set && !set.isAdmitted(inventory)) {
                if (set.isDangling(inventory)
                        && (elsewhere.test(set.gateway()) || elsewhere.test(namespace(set.ref())))) {
                    orphan(parent, route);
                }
            } else if (named instanceof ListenerOwner owner) {
                admitting(route, parent, owner)
                        .forEach(listener -> pinned.merge(
                                new OwnedListener(owner.ref(), listener),
                                !parent.section().isEmpty() || parent.port() != 0,
                                Boolean::logicalOr));
            } else if (elsewhere.test(parent.parent())) {
                orphan(parent, route);
            }
        }
        if (presuming && pinned.isEmpty()) {
            presumeHostnames(route);
        }
        pinned.forEach((listener, byName) -> attached.computeIfAbsent(listener, key -> new ArrayList<>())
                .add(new AttachedRoute(route.source(), route.hostnames(), byName)));
    }

    // A placeholder is taken to suit, or a route that has one could lose its protections unseen.
    private void presumeHostnames(Route route) {
        Set<OwnedListener> seen = new HashSet<>();
        for (ParentRef parent : route.parents()) {
            if (!(inventory.get(parent.parent()) instanceof ListenerOwner owner)) {
                continue;
            }
            for (Listener listener : owner.listeners()) {
                String pattern = listener.hostname();
                List<String> hosts = route.hostnames().stream()
                        .filter(host -> Placeholder.isIn(host) || Placeholder.isIn(pattern))
                        .map(host -> pattern.startsWith("*.") ? host + pattern.substring(1) : pattern)
                        .distinct()
                        .toList();
                Map<String, String> labels =
                        inventory.namespaceLabels(route.ref().namespace());
                boolean admitted = !hosts.isEmpty()
                        && (elsewhere.test(namespace(route.ref()))
                                ? Attachment.mayAdmit(route.ref(), hosts, parent, listener)
                                : Attachment.of(route.ref(), hosts, labels, parent, List.of(listener))
                                        instanceof Attachment.Admitted);
                OwnedListener owned = new OwnedListener(owner.ref(), listener);
                if (admitted && seen.add(owned)) {
                    attached.computeIfAbsent(owned, key -> new ArrayList<>())
                            .add(new AttachedRoute(route.source(), hosts, true));
                }
            }
        }
    }

    private List<Listener> admitting(Route route, ParentRef parent, ListenerOwner owner) {
        if (!elsewhere.test(namespace(route.ref()))) {
            return route.attach(parent, owner, inventory) instanceof Attachment.Admitted admitted
                    ? admitted.listeners()
                    : List.of();
        }
        return owner.listeners().stream()
                .filter(listener -> Attachment.mayAdmit(route.ref(), route.hostnames(), parent, listener))
                .toList();
    }

    private void orphan(ParentRef parent, Route route) {
        List<Route> routes = orphans.computeIfAbsent(parent.parent(), key -> new ArrayList<>());
        if (routes.isEmpty() || routes.get(routes.size() - 1) != route) {
            routes.add(route);
        }
    }

    private GatewayRouter router(Ref gateway, List<OwnedListener> listeners) {
        return new GatewayRouter(
                gateway,
                listeners.stream()
                        .flatMap(listener -> Scheme.of(listener.listener()).stream()
                                .map(scheme -> new ListenerRouter(
                                        listener, scheme, attached.getOrDefault(listener, List.of()))))
                        .toList());
    }

    // Nothing tells which listeners share a port, so each stands alone, as HTTPS on 443.
    private static List<GatewayRouter> presumed(Ref parent, List<Route> routes) {
        Map<String, List<AttachedRoute>> bySection = new TreeMap<>();
        for (Route route : routes) {
            route.parents().stream()
                    .filter(named -> named.parent().equals(parent))
                    .map(named -> named.section().isEmpty() ? UNKNOWN_LISTENER : named.section())
                    .distinct()
                    .forEach(section -> bySection
                            .computeIfAbsent(section, key -> new ArrayList<>())
                            .add(new AttachedRoute(route.source(), route.hostnames(), true)));
        }
        List<GatewayRouter> routers = new ArrayList<>();
        bySection.forEach((section, own) -> {
            Listener listener = new Listener(
                    section,
                    443,
                    "HTTPS",
                    "",
                    true,
                    List.of(),
                    List.of(),
                    Namespaces.of(Json.ABSENT, parent.namespace()));
            List<AttachedRoute> all = Stream.concat(
                            own.stream(), bySection.getOrDefault(UNKNOWN_LISTENER, List.of()).stream())
                    .distinct()
                    .toList();
            routers.add(new GatewayRouter(
                    parent, List.of(new ListenerRouter(new OwnedListener(parent, listener), Scheme.HTTPS, all))));
        });
        return routers;
    }

    private static Ref namespace(Ref object) {
        return new Ref(Kind.NAMESPACE, "", object.namespace());
    }
}
