package dev.serai.checks;

import dev.serai.model.Gateway;
import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Protection;
import dev.serai.model.Request;
import dev.serai.traffic.Comparison;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.Router;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows each listener that asks for a client certificate through a change, whether or not it has a route. */
record Handshakes(Comparison comparison, ProtectionLosses losses) implements ChangeCheck {
    @Override
    public void finish() {
        for (Router was : comparison.isWide() ? Router.allOf(comparison.before()) : List.<Router>of()) {
            for (Listener listener : was.gateway().listeners()) {
                if (listener.way()
                        .protections(Request.get(listener.port(), ""))
                        .get(Protection.CLIENT_TLS)
                        .holds()) {
                    knock(comparison.before(), listener)
                            .ifPresent(old -> successors(was.gateway(), listener)
                                    .forEach(next -> knock(comparison.after(), next)
                                            .ifPresent(now -> losses.judgeHandshake(old, now))));
                }
            }
        }
    }

    /**
     * The listener of that name, or else the new ones that take some of its hosts on its port. If its Gateway is gone, those
     * in its place on the new Gateways of its namespace.
     */
    private List<Listener> successors(Gateway was, Listener listener) {
        Gateway now = comparison.after().gateways().stream()
                .filter(each -> each.id().equals(was.id()))
                .findFirst()
                .orElse(null);
        if (now == null) {
            return comparison.after().gateways().stream()
                    .filter(each -> !each.isPresumed()
                            && !comparison.before().has(each.ref())
                            && each.ref().namespace().equals(was.ref().namespace()))
                    .flatMap(each -> each.listeners().stream())
                    .filter(next -> next.port().number() == listener.port().number()
                            && next.hostname().equals(listener.hostname()))
                    .toList();
        }
        List<Listener> kept = now.listeners().stream()
                .filter(next -> next.node().equals(listener.node()))
                .toList();
        if (!kept.isEmpty()) {
            return kept;
        }
        Set<Node> known = was.listeners().stream().map(Listener::node).collect(Collectors.toSet());
        return now.listeners().stream()
                .filter(next -> next.port().number() == listener.port().number()
                        && !known.contains(next.node())
                        && Hostnames.overlap(listener.hostname(), next.hostname()))
                .toList();
    }

    /** A request for a host of the listener's: one that a route names, if there is one. */
    private static Optional<Delivery> knock(Model model, Listener listener) {
        Router router = Router.of(model, listener).orElseThrow();
        return Stream.concat(
                        router.routes(listener).stream().flatMap(route -> route.servedHostnames().stream()),
                        Stream.of(listener.hostname()))
                .flatMap(hostname ->
                        router
                                .deliver(Request.get(
                                        listener.port(),
                                        router.region(listener.port(), hostname).example()))
                                .stream())
                .filter(delivery -> delivery.listener() == listener)
                .findFirst();
    }
}
