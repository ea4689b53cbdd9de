package dev.serai.traffic;

import dev.serai.model.Gateway;
import dev.serai.model.Hostnames;
import dev.serai.model.Key;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.Port;
import dev.serai.model.Profile;
import dev.serai.model.Request;
import dev.serai.model.Route;
import dev.serai.model.Scheme;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the rules that one gateway tries for a host, as its profile says. Safe to share between threads. */
public final class Router {
    /** A group of more routes is worth keeping. Its index is large, so only the last few are kept. */
    private static final int MANY_ROUTES = 16;

    private static final int KEPT = 16;

    private final Model model;
    private final Gateway gateway;
    private final Map<Port, Map<String, Listener>> byPort = new TreeMap<>();
    private final Set<Listener> own;
    private final Map<List<Object>, RouteGroup> large = new LinkedHashMap<>(KEPT, 1, true);

    Router(Model model, Gateway gateway) {
        this.model = model;
        this.gateway = gateway;
        this.own = Set.copyOf(gateway.listeners());
        Stream.concat(gateway.listeners().stream(), gateway.neighbours().stream())
                .forEach(listener -> byPort.computeIfAbsent(listener.port(), port -> new LinkedHashMap<>())
                        .put(listener.hostname(), listener));
    }

    /** One for each of the model's gateways, in their order. */
    public static List<Router> allOf(Model model) {
        return model.memo(
                Router.class,
                () -> model.gateways().stream()
                        .map(gateway -> new Router(model, gateway))
                        .toList());
    }

    /** The one that has a listener of this model. */
    public static Optional<Router> of(Model model, Listener listener) {
        Map<Listener, Router> routers = model.memo(Listener.class, () -> {
            Map<Listener, Router> all = new HashMap<>();
            allOf(model).forEach(router -> router.own.forEach(each -> all.put(each, router)));
            return all;
        });
        return Optional.ofNullable(routers.get(listener));
    }

    public Gateway gateway() {
        return gateway;
    }

    boolean owns(Listener listener) {
        return own.contains(listener);
    }

    /** Whether the listener takes requests on its proxy, be it its own or a neighbour's. */
    boolean has(Listener listener) {
        return byPort.getOrDefault(listener.port(), Map.of()).get(listener.hostname()) == listener;
    }

    /** Empty if it has no listener for the request, or if another Gateway on its proxy takes that. */
    public Optional<Delivery> deliver(Request request) {
        return table(request).flatMap(table -> deliver(table, request));
    }

    Optional<Delivery> deliver(HostTable table, Request request) {
        Delivery delivery = table.deliver(request);
        boolean misdirected = table.groups().isEmpty()
                && isMisdirected(table.entry(), request.host())
                && !covering(request.port(), request.host()).isEmpty();
        return Optional.of(misdirected ? delivery.asMisdirected() : delivery)
                .filter(each -> own.contains(each.listener()));
    }

    /** A request arrives at a listener by its SNI if it has one, or else by its Host header. */
    Optional<HostTable> table(Request request) {
        String host = undotted(request.host());
        Optional<HostTable> table = table(
                request.port(), request.port().scheme() == Scheme.HTTPS ? undotted(request.server()) : host, host);
        return host.equals(request.host()) || gateway.profile().normalises().contains(Profile.Normalising.HOST_DOT)
                ? table
                : table.map(all -> new HostTable(
                        all.profile(),
                        all.entry(),
                        all.groups().stream()
                                .filter(group -> !group.servedHostname().startsWith("*"))
                                .toList()));
    }

    private String undotted(String host) {
        Set<Profile.Normalising> steps = gateway.profile().normalises();
        return host.endsWith(".")
                        && (steps.contains(Profile.Normalising.HOST_DOT)
                                || steps.contains(Profile.Normalising.EXACT_HOST_DOT))
                ? host.substring(0, host.length() - 1)
                : host;
    }

    /** Empty if it has no listener for the host. */
    public Optional<HostTable> table(Port port, String host) {
        return table(port, host, host);
    }

    private Optional<HostTable> table(Port port, String server, String header) {
        List<Listener> covering = covering(port, server);
        if (covering.isEmpty()) {
            return Optional.empty();
        }
        Profile profile = gateway.profile();
        Listener entry = covering.get(0);
        String host = entry.isHttp() ? header : server;

        List<RouteGroup> groups = new ArrayList<>(1);
        for (Listener listener : isMisdirected(entry, host)
                ? List.<Listener>of()
                : isPooled(entry) ? covering(port, host) : List.of(entry)) {
            if (listener.isHttp() == entry.isHttp() && Hostnames.covers(listener.hostname(), host)) {
                Hostnames.covering(host)
                        .forEach(hostname ->
                                group(listener, hostname).flatMap(this::kept).ifPresent(groups::add));
            }
        }
        if (profile.hosts() == Profile.Hosts.ONE_TABLE && groups.size() > 1) {
            int best = groups.stream()
                    .mapToInt(group -> Hostnames.specificity(group.servedHostname()))
                    .max()
                    .orElseThrow();
            RouteGroup last = groups.get(groups.size() - 1);
            groups.removeIf(group -> Hostnames.specificity(group.servedHostname()) < best);
            String taken = groups.get(0).hostname();
            if (profile.has(Profile.Quirk.ONE_LABEL_WILDCARDS)
                    && taken.startsWith("*.")
                    && last.hostname().isEmpty()) {
                groups.add(last.narrowed(Hostnames.oneLabel(taken).negate()));
            }
        }
        return Optional.of(new HostTable(profile, entry, groups));
    }

    /** Whether the routes of other listeners on its port are tried together with a listener's own. */
    boolean isPooled(Listener listener) {
        Profile.Listeners listeners = gateway.profile().listeners();
        return listener.isHttp()
                && byPort.getOrDefault(listener.port(), Map.of()).size() > 1
                && (listeners == Profile.Listeners.SHARED
                        || listeners != Profile.Listeners.ISOLATED
                                && listener.port().scheme() == Scheme.HTTP);
    }

    boolean isMisdirected(Listener entry, String host) {
        return gateway.profile().misdirects()
                && entry.isHttp()
                && covering(entry.port(), undotted(host)).stream().findFirst().orElse(null) != entry;
    }

    /** Without the routes that lose the hostname to another listener. */
    private Optional<RouteGroup> kept(RouteGroup group) {
        Listener listener = group.listener();
        String served = group.servedHostname();
        Listener taker = served.equals(listener.hostname())
                ? listener
                : covering(listener.port(), served).get(0);
        if (taker == listener) {
            return Optional.of(group);
        }
        boolean sameName = taker.hostname().equals(served);
        return switch (gateway.profile().listeners()) {
            case ISOLATED, SHARED -> Optional.of(group);
            case COVERED -> Optional.empty();
            case SAME_NAME -> Optional.of(group).filter(any -> !sameName);
            case PINNED_SAME_NAME ->
                Optional.of(group.routes().stream()
                                .filter(route -> !sameName || !route.pinned())
                                .toList())
                        .filter(routes -> !routes.isEmpty())
                        .map(routes -> new RouteGroup(listener, group.hostname(), routes, gateway.profile()));
        };
    }

    /** The listeners whose hostname covers a host, the most specific first. */
    List<Listener> covering(Port port, String host) {
        Map<String, Listener> onPort = byPort.getOrDefault(port, Map.of());
        List<Listener> found = new ArrayList<>(1);
        if (onPort.size() == 1) {
            onPort.forEach((hostname, listener) -> Optional.of(listener)
                    .filter(any -> Hostnames.covers(hostname, host))
                    .ifPresent(found::add));
        } else {
            Hostnames.covering(host)
                    .forEach(pattern -> Optional.ofNullable(onPort.get(pattern)).ifPresent(found::add));
        }
        return found;
    }

    /** The routes that write exactly this hostname. */
    Optional<RouteGroup> group(Listener listener, String hostname) {
        Key key = Key.hostname(hostname);
        List<Part> parts = model.find(key);
        if (parts.size() <= MANY_ROUTES) {
            List<Route> routes = new ArrayList<>(1);
            for (Part part : parts) {
                for (Route route : model.routes(part)) {
                    if (route.listener() == listener
                            && route.isServed()
                            && route.hostnames().contains(hostname)) {
                        routes.add(route);
                    }
                }
            }
            return routes.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new RouteGroup(listener, hostname, routes, gateway.profile()));
        }
        Map<Listener, List<Route>> byListener = model.memo(
                key,
                () -> model.served(key)
                        .filter(route -> route.hostnames().contains(hostname))
                        .collect(Collectors.groupingBy(Route::listener)));
        return Optional.ofNullable(byListener.get(listener)).map(routes -> {
            synchronized (large) {
                RouteGroup group = large.computeIfAbsent(
                        List.of(listener, hostname),
                        same -> new RouteGroup(listener, hostname, routes, gateway.profile()));
                if (large.size() > KEPT) {
                    large.remove(large.keySet().iterator().next());
                }
                return group;
            }
        });
    }

    /** Every route that a listener of this model serves, in the order of their names. It looks at all of the model's. */
    public List<Route> routes(Listener listener) {
        Map<Listener, List<Route>> all =
                model.memo(Key.ROUTES, () -> model.served(Key.ROUTES).collect(Collectors.groupingBy(Route::listener)));
        return all.getOrDefault(listener, List.of());
    }

    /** As its routes write them. */
    List<String> hostnames(Listener listener) {
        return model.memo(
                listener,
                () -> routes(listener).stream()
                        .flatMap(route -> route.hostnames().stream())
                        .distinct()
                        .toList());
    }

    /** A listener's routes, by each hostname that they write. */
    public Stream<RouteGroup> groups(Listener listener) {
        return hostnames(listener).stream().flatMap(hostname -> group(listener, hostname).stream());
    }

    /** Whether a listener or a route on the port has this very hostname, which so parts its requests from others. */
    boolean draws(Port port, String hostname) {
        return byPort.getOrDefault(port, Map.of()).containsKey(hostname)
                || !model.find(Key.hostname(hostname)).isEmpty()
                        && covering(port, hostname).stream()
                                .anyMatch(listener -> group(listener, hostname).isPresent());
    }

    /** The hosts of a pattern that no narrower hostname takes. */
    public HostRegion region(Port port, String hostname) {
        return HostRegion.of(port, hostname, narrower -> draws(port, narrower));
    }
}
