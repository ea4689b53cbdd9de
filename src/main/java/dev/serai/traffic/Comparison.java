package dev.serai.traffic;

import dev.serai.model.Gateway;
import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.Port;
import dev.serai.model.Profile;
import dev.serai.model.Protection;
import dev.serai.model.Request;
import dev.serai.model.Route;
import dev.serai.model.Verdict;
import dev.serai.resource.Ref;
import dev.serai.traffic.RequestChange.Relation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends witnesses through two models. Every request that they treat differently behaves like one of the witnesses, unless
 * its rule is {@link #unsettled}. Only the hosts that the changed objects can reach are looked at. Not thread-safe.
 */
public final class Comparison {
    private static final Comparator<Delivery> WEAKEST_FIRST =
            Comparator.comparingLong(delivery -> Protection.OF_REQUESTS.stream()
                    .map(delivery::verdict)
                    .filter(Verdict::holds)
                    .count());

    private final Model before;
    private final Model after;
    private final Set<Ref> changed;
    private final @Nullable Set<Ref> reached;
    private final Map<Gateway.Id, Router> was = new LinkedHashMap<>();
    private final Map<Gateway.Id, Router> is = new LinkedHashMap<>();
    private final Witnesses witnesses = new Witnesses();
    private final Map<List<Object>, Boolean> alike = new HashMap<>();
    private final Map<Gateway.Id, Set<Host>> departed = new LinkedHashMap<>();
    private final Map<Gateway.Id, Set<Host>> arrived = new LinkedHashMap<>();
    private final Set<Candidate> unsettled = new LinkedHashSet<>();

    public record Host(Port port, String hostname) implements Comparable<Host> {
        @Override
        public int compareTo(Host other) {
            return port.equals(other.port) ? hostname.compareTo(other.hostname) : port.compareTo(other.port);
        }
    }

    /** What is absent from both is taken to be kept in other files. */
    public Comparison(Model base, Model model) {
        this.before = base.presuming(base);
        this.after = model.presuming(base);
        this.changed = model.changedSince(base);
        this.reached = reach();
        Router.allOf(before).forEach(router -> was.put(router.gateway().id(), router));
        Router.allOf(after).forEach(router -> is.put(router.gateway().id(), router));
    }

    private @Nullable Set<Ref> reach() {
        Set<Ref> routes = new HashSet<>();
        for (Ref ref : changed) {
            for (Model side : List.of(before, after)) {
                Part part = side.part(ref);
                Optional<List<Ref>> reach = part == null ? Optional.of(List.of()) : part.reach(side);
                if (reach.isEmpty()) {
                    return null;
                }
                routes.addAll(reach.get());
            }
        }
        return before.unreadable().equals(after.unreadable()) ? routes : null;
    }

    public Model before() {
        return before;
    }

    public Model after() {
        return after;
    }

    public Set<Ref> changed() {
        return changed;
    }

    /** Whether the change can reach more than some routes, such as a listener itself. */
    public boolean isWide() {
        return reached == null;
    }

    /** After {@link #sweep}, the rules whose requests could not all be compared, and may have lost a guard. */
    public Set<Candidate> unsettled() {
        return unsettled;
    }

    public void sweep(Consumer<RequestChange> judge) {
        Set<Gateway.Id> ids = new LinkedHashSet<>(was.keySet());
        ids.addAll(is.keySet());
        for (Gateway.Id id : ids) {
            for (Host host : hosts(id, false)) {
                compare(was.get(id), is.get(id), host, (old, now) -> onOneGateway(id, host, old, now, judge));
            }
        }
        departed.forEach((from, left) -> arrived.forEach((to, come) -> {
            if (!from.equals(to)) {
                Stream.concat(
                                left.stream().filter(host -> hasRoutes(is.get(to), host)),
                                come.stream().filter(host -> hasRoutes(was.get(from), host)))
                        .distinct()
                        .forEach(host -> compare(
                                was.get(from),
                                is.get(to),
                                host,
                                (old, now) -> acrossGateways(from, to, old, now, judge)));
            }
        }));
    }

    /** Those of a gateway that the change can reach, or all of them. */
    Set<Host> hosts(Gateway.Id id, boolean everywhere) {
        Router old = was.get(id);
        Router now = is.get(id);
        Set<Ref> routes = everywhere ? null : reached;
        Set<Host> hosts = new TreeSet<>();
        collect(before, old, routes, hosts);
        collect(after, now, routes, hosts);
        // Where the rules of a wider hostname compete, narrower ones feel a change to them.
        List<Host> wide =
                hosts.stream().filter(host -> !Hostnames.isExact(host.hostname)).toList();
        if (routes != null
                && !wide.isEmpty()
                && Stream.of(old, now)
                        .anyMatch(router ->
                                router != null && router.gateway().profile().hosts() == Profile.Hosts.ALL)) {
            Set<Host> all = new HashSet<>();
            collect(before, old, null, all);
            collect(after, now, null, all);
            all.stream()
                    .filter(host -> Hostnames.covering(host.hostname).stream()
                            .anyMatch(wider -> wide.contains(new Host(host.port, wider))))
                    .forEach(hosts::add);
        }
        return hosts;
    }

    /** @param routes null for all */
    private static void collect(Model model, @Nullable Router router, @Nullable Set<Ref> routes, Set<Host> hosts) {
        if (router == null) {
            return;
        }
        List<Listener> listeners = Stream.concat(
                        router.gateway().listeners().stream(), router.gateway().neighbours().stream())
                .toList();
        Set<Host> found = new HashSet<>();
        (routes == null
                        ? listeners.stream().flatMap(listener -> router.routes(listener).stream())
                        : routes.stream()
                                .flatMap(route -> model.routes(route).stream())
                                .filter(route -> router.has(route.listener())))
                .forEach(route -> route.hostnames()
                        .forEach(hostname -> found.add(new Host(
                                route.listener().port(),
                                Hostnames.narrower(route.listener().hostname(), hostname)))));
        // A wider listener's route may serve the hosts of a narrower one.
        for (Listener listener : listeners) {
            if (routes == null
                    || Hostnames.covering(listener.hostname()).stream()
                            .anyMatch(wider -> found.contains(new Host(listener.port(), wider)))) {
                hosts.add(new Host(listener.port(), listener.hostname()));
            }
        }
        hosts.addAll(found);
    }

    private void compare(
            @Nullable Router old,
            @Nullable Router now,
            Host host,
            BiConsumer<@Nullable Delivery, @Nullable Delivery> judge) {
        HostRegion region = HostRegion.of(
                host.port,
                host.hostname,
                name -> old != null && old.draws(host.port, name) || now != null && now.draws(host.port, name));
        HostTable had =
                old == null ? null : old.table(host.port, region.example()).orElse(null);
        HostTable has =
                now == null ? null : now.table(host.port, region.example()).orElse(null);
        if (old != null
                && now != null
                && old.gateway().id().equals(now.gateway().id())
                && actAlike(had, has)) {
            return;
        }
        TableComparison tables = new TableComparison(witnesses, region, had, has);
        unsettled.addAll(tables.unsettled());
        for (Request request : tables.requests()) {
            Delivery then = old == null || had == null
                    ? null
                    : old.deliver(had, request).orElse(null);
            Delivery next = now == null || has == null
                    ? null
                    : now.deliver(has, request).orElse(null);
            if (then != null || next != null) {
                judge.accept(then, next);
            }
        }
    }

    private boolean actAlike(@Nullable HostTable had, @Nullable HostTable has) {
        List<RouteGroup> old = had == null ? List.of() : had.groups();
        List<RouteGroup> now = has == null ? List.of() : has.groups();
        return old.size() == now.size()
                && IntStream.range(0, old.size())
                        .allMatch(i -> old.get(i).routes().size() == 1
                                ? old.get(i).actsLike(now.get(i))
                                : alike.computeIfAbsent(
                                        List.of(
                                                old.get(i).listener(),
                                                old.get(i).hostname(),
                                                now.get(i).listener(),
                                                now.get(i).hostname()),
                                        same -> old.get(i).actsLike(now.get(i))));
    }

    private void onOneGateway(
            Gateway.Id id, Host host, @Nullable Delivery old, @Nullable Delivery now, Consumer<RequestChange> judge) {
        judge.accept(new RequestChange(Relation.SAME_GATEWAY, old, now));
        if (old != null && old.winner() != null && (now == null || !now.isForwarded())) {
            departed.computeIfAbsent(id, key -> new LinkedHashSet<>()).add(host);
        } else if (now != null && now.isServed() && (old == null || !old.isForwarded())) {
            arrived.computeIfAbsent(id, key -> new LinkedHashSet<>()).add(host);
            formerWayIn(now).ifPresent(former -> judge.accept(new RequestChange(Relation.OTHER_LISTENER, former, now)));
        }
    }

    /** A URL that one Gateway gives up and another takes is the same request to its users. */
    private void acrossGateways(
            Gateway.Id from,
            Gateway.Id to,
            @Nullable Delivery old,
            @Nullable Delivery now,
            Consumer<RequestChange> judge) {
        if (old == null
                || now == null
                || !now.isServed()
                || isForwarded(is.get(from), now.request())
                || isForwarded(was.get(to), now.request())) {
            return;
        }
        Request request = now.request();
        List<Delivery> left = departed.keySet().stream()
                .filter(id -> !isForwarded(is.get(id), request))
                .flatMap(id -> deliver(was.get(id), request).stream())
                .filter(each -> each.winner() != null)
                .toList();
        List<Delivery> come = arrived.keySet().stream()
                .filter(id -> !isForwarded(was.get(id), request))
                .flatMap(id -> deliver(is.get(id), request).stream())
                .filter(Delivery::isServed)
                .toList();
        if (predecessor(now, come, left)
                .filter(partner -> partner.listener() == old.listener())
                .isPresent()) {
            judge.accept(new RequestChange(Relation.OTHER_GATEWAY, old, now));
        }
    }

    /**
     * Of the ways in that went, the one that a new one replaces. Both are paired from the weakest up, so a guarded and an
     * open Gateway that are renamed together lose nothing. Where fewer come than went, the best guarded ones count.
     */
    private static Optional<Delivery> predecessor(Delivery now, List<Delivery> come, List<Delivery> left) {
        List<Delivery> gone = left.stream().sorted(WEAKEST_FIRST).toList();
        long weaker = come.stream()
                .sorted(WEAKEST_FIRST)
                .takeWhile(other -> other.listener() != now.listener())
                .count();
        return gone.stream()
                .skip(Math.max(0, Math.min(gone.size() - 1, weaker + Math.max(0, gone.size() - come.size()))))
                .findFirst();
    }

    /** For a route that comes to a listener: the way in that it left for it or, if it left none, its weakest. */
    private Optional<Delivery> formerWayIn(Delivery now) {
        Ref object = now.rule().route();
        List<Route> had = before.routes(object).stream().filter(Route::isServed).toList();
        List<Route> has = after.routes(object);
        if (had.isEmpty() || isOn(had, now.listener())) {
            return Optional.empty();
        }
        List<Delivery> ways = through(before, had, now);
        List<Delivery> left =
                ways.stream().filter(old -> !isOn(has, old.listener())).toList();
        return left.isEmpty()
                ? ways.stream().min(WEAKEST_FIRST)
                : predecessor(
                        now,
                        through(
                                after,
                                has.stream()
                                        .filter(route -> !isOn(had, route.listener()))
                                        .toList(),
                                now),
                        left);
    }

    private static boolean isOn(List<Route> routes, Listener listener) {
        return routes.stream()
                .anyMatch(route -> route.listener().port().equals(listener.port())
                        && route.listener().node().equals(listener.node()));
    }

    /** A request like this one through each of the routes, where they serve it. */
    private static List<Delivery> through(Model model, List<Route> routes, Delivery like) {
        Request request = like.request();
        List<Delivery> found = new ArrayList<>();
        for (Route route : routes) {
            List<String> served = route.servedHostnames();
            String host = served.stream().anyMatch(hostname -> Hostnames.covers(hostname, request.host()))
                    ? request.host()
                    : Hostnames.example(served.get(0), taken -> false);
            deliver(
                            Router.of(model, route.listener()).orElse(null),
                            request.to(route.listener().port(), host))
                    .filter(delivery ->
                            delivery.isServed() && delivery.rule().route().equals(route.object()))
                    .ifPresent(found::add);
        }
        return found;
    }

    private static boolean hasRoutes(@Nullable Router router, Host host) {
        return router != null
                && router.table(host.port, Hostnames.example(host.hostname, taken -> false))
                        .filter(table -> !table.groups().isEmpty())
                        .isPresent();
    }

    private static Optional<Delivery> deliver(@Nullable Router router, Request request) {
        return router == null ? Optional.empty() : router.deliver(request);
    }

    private static boolean isForwarded(@Nullable Router router, Request request) {
        return deliver(router, request).filter(Delivery::isForwarded).isPresent();
    }
}
