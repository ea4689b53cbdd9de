package dev.serai.traffic;

import dev.serai.gatewayapi.matching.GatewayPort;
import dev.serai.gatewayapi.matching.GatewayRouter;
import dev.serai.gatewayapi.matching.HostPatterns;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.resource.Ref;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sweeps each Gateway through a change, and hands each witness to those who judge it. */
final class Comparison {
    private record Host(GatewayPort port, String name) {}

    private record Handover(Side.Address from, Side.Address to, GatewayPort port) {}

    private final Side before;
    private final Side after;
    private final Harms harms;
    private final ProtectionLosses losses;
    private final TrafficLosses traffic;
    private final Arrivals arrivals;
    private final Map<List<Object>, Rerouting> reroutings = new LinkedHashMap<>();
    private final Map<Side.Address, Set<Host>> departed = new LinkedHashMap<>();
    private final Map<Side.Address, Set<Host>> arrived = new LinkedHashMap<>();

    Comparison(Side before, Side after, boolean whole) {
        this.before = before;
        this.after = after;
        this.harms = new Harms(after);
        this.losses = new ProtectionLosses(after, harms);
        this.traffic = new TrafficLosses(before, after, whole, harms);
        this.arrivals = new Arrivals(before, after, losses, harms);
    }

    Impact impact() {
        Set<Side.Address> addresses = new LinkedHashSet<>(before.addresses());
        addresses.addAll(after.addresses());
        for (Side.Address address : addresses) {
            GatewayRouter now = after.gateway(address);
            sweep(address, address, crossing -> onOneGateway(address, now, crossing))
                    .run();
        }
        for (Handover handover : handovers()) {
            sweep(handover.from, handover.to, crossing -> acrossGateways(handover, crossing))
                    .onPort(handover.port);
        }
        before.addresses().forEach(new Handshakes(before, after, losses)::judge);
        return new Impact(harms.all(), List.copyOf(reroutings.values()));
    }

    private Sweep sweep(Side.Address from, Side.Address to, Consumer<Crossing> judge) {
        return new Sweep(before, before.gateway(from), after, after.gateway(to), judge, this::doubt);
    }

    private void doubt(Delivery example) {
        harms.add(
                example.gateway(),
                Harms.Reason.UNKNOWN,
                "not all compared on " + example.listener(),
                example,
                () ->
                        "stands for requests that could not all be compared: the regular expressions or header matches for its host on %s are too intricate; simplify them, or try the requests that matter"
                                .formatted(example.listener()));
    }

    private void onOneGateway(Side.Address address, GatewayRouter gateway, Crossing crossing) {
        Rerouting.of(address.gateway(), crossing)
                .ifPresent(rerouting -> reroutings.putIfAbsent(identity(crossing, rerouting), rerouting));
        traffic.judge(crossing, gateway);
        Host host = new Host(crossing.request().port(), crossing.request().host());
        Passage old = crossing.before();
        Passage now = crossing.after();
        if (now == null || !now.isServed()) {
            if (old != null
                    && old.delivery().winner() != null
                    && (now == null || !now.delivery().isForwarded())) {
                departed.computeIfAbsent(address, key -> new LinkedHashSet<>()).add(host);
            }
            return;
        }
        arrivals.judgeExposure(now);
        judgeLosses(crossing);
        if (old == null || !old.delivery().isForwarded()) {
            arrived.computeIfAbsent(address, key -> new LinkedHashSet<>()).add(host);
            arrivals.judgeAgainstOtherListeners(now);
        }
    }

    // A redirect's location differs with each witness, so the rules tell which witnesses are alike.
    private static List<Object> identity(Crossing crossing, Rerouting rerouting) {
        return List.of(
                rerouting.gateway(),
                crossing.request().port(),
                crossing.request().host(),
                way(crossing.before()),
                way(crossing.after()));
    }

    private static String way(@Nullable Passage passage) {
        return passage == null
                ? ""
                : passage.delivery().rule().map(RouteRule::locator).orElse("")
                        + passage.protections().refused();
    }

    /** A URL that one Gateway gives up and another takes is the same request to its users. */
    private void acrossGateways(Handover handover, Crossing crossing) {
        WebRequest request = crossing.request();
        if (crossing.isServed()
                && after.pass(after.gateway(handover.from), request)
                        .filter(still -> still.delivery().isForwarded())
                        .isEmpty()
                && before.pass(before.gateway(handover.to), request)
                        .filter(already -> already.delivery().isForwarded())
                        .isEmpty()) {
            judgeLosses(crossing);
        }
    }

    private Set<Handover> handovers() {
        Set<Handover> handovers = new LinkedHashSet<>();
        departed.forEach((from, left) -> arrived.forEach((to, come) -> {
            if (!from.equals(to)) {
                Stream.concat(
                                left.stream().filter(host -> hasRoutes(after.gateway(to), host)),
                                come.stream().filter(host -> hasRoutes(before.gateway(from), host)))
                        .forEach(host -> handovers.add(new Handover(from, to, host.port)));
            }
        }));
        return handovers;
    }

    private static boolean hasRoutes(GatewayRouter gateway, Host host) {
        return gateway.owner(host.port, host.name)
                .filter(owner -> HostPatterns.covering(host.name).stream().anyMatch(owner.routeHostnames()::contains))
                .isPresent();
    }

    private void judgeLosses(Crossing crossing) {
        Passage old = crossing.before();
        Passage now = crossing.after();
        if (old != null && now != null && old.delivery().winner() != null && !fellToAnother(crossing, old, now)) {
            losses.judge(old, now);
        }
    }

    /** Its rule was removed, and what takes it instead leads to none of the backends that were guarded. */
    private boolean fellToAnother(Crossing crossing, Passage old, Passage now) {
        if (old.sharesBackendWith(now) || crossing.isStillClaimed()) {
            return false;
        }
        Ref route = now.rule().route();
        boolean edited = route.equals(old.rule().route())
                && !old.delivery()
                        .listener()
                        .rulesFor(crossing.request().host())
                        .has(route, now.winner().match());
        return !edited;
    }
}
