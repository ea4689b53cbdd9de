package dev.serai.topology;

import dev.serai.gatewayapi.Attachment;
import dev.serai.gatewayapi.Listener;
import dev.serai.gatewayapi.Namespaces;
import dev.serai.gatewayapi.OwnedListener;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.gatewayapi.matching.AttachedRoute;
import dev.serai.gatewayapi.matching.GatewayRouter;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.Scheme;
import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Attaches each route to the listeners that admit it, and makes the routers of a {@link Routing}. */
final class RouterBuilder {
    /** The name of a listener that is not known, on a Gateway that is absent. */
    private static final String UNKNOWN_LISTENER = "*";

    private final Inventory inventory;
    private final boolean presuming;
    private final Predicate<Ref> elsewhere;
    private final Map<OwnedListener, List<AttachedRoute>> attached = new HashMap<>();
    private final Map<Ref, List<Route>> orphans = new TreeMap<>();

    private RouterBuilder(Inventory inventory, boolean presuming, Predicate<Ref> elsewhere) {
        this.inventory = inventory;
        this.presuming = presuming;
        this.elsewhere = elsewhere;
    }

    /**
     * @param presuming whether a hostname with a placeholder is taken to suit its listener
     * @param elsewhere whether an object is taken to be kept in other files
     */
    static List<GatewayRouter> build(
            Inventory inventory, Wiring.Result wiring, boolean presuming, Predicate<Ref> elsewhere) {
        RouterBuilder builder = new RouterBuilder(inventory, presuming, elsewhere);
        inventory.all(Route.class).forEach(builder::attach);
        List<GatewayRouter> routers = new ArrayList<>();
        wiring.listeners().forEach((gateway, listeners) -> routers.add(builder.router(gateway, listeners.distinct())));
        builder.orphans.forEach((parent, routes) -> routers.addAll(presumed(parent, routes)));
        return routers;
    }

    private void attach(Route route) {
        Map<OwnedListener, Boolean> pinned = new LinkedHashMap<>();
        for (ParentRef parent : route.parents()) {
            Outline named = inventory.get(parent.parent());
            if (named instanceof ListenerSet set && !set.isAdmitted(inventory)) {
                if (set.isDangling(inventory)
                        && (elsewhere.test(set.gateway()) || elsewhere.test(Routing.namespace(set.ref())))) {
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
                        && (elsewhere.test(Routing.namespace(route.ref()))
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
        if (!elsewhere.test(Routing.namespace(route.ref()))) {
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
}
