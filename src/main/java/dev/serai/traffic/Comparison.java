package dev.serai.traffic;

import dev.serai.model.Gateway;
import dev.serai.model.Hostnames;
import dev.serai.model.Model;
import dev.serai.model.Port;
import dev.serai.model.Request;
import dev.serai.resource.Ref;
import dev.serai.traffic.RequestChange.Relation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

    private final Model before;
    private final Model after;
    private final Set<Ref> changed;
    private final ChangeReach reach;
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
        this.reach = ChangeReach.of(before, after, changed);
        Router.allOf(before).forEach(router -> was.put(router.gateway().id(), router));
        Router.allOf(after).forEach(router -> is.put(router.gateway().id(), router));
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
        return reach.reached() == null;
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
        return reach.hosts(was.get(id), is.get(id), everywhere);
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
            Predecessors.formerWayIn(before, after, now)
                    .ifPresent(former -> judge.accept(new RequestChange(Relation.OTHER_LISTENER, former, now)));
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
        if (Predecessors.among(now, come, left)
                .filter(partner -> partner.listener() == old.listener())
                .isPresent()) {
            judge.accept(new RequestChange(Relation.OTHER_GATEWAY, old, now));
        }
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
