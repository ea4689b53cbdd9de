package dev.serai.traffic;

import dev.serai.gatewayapi.matching.GatewayRouter;
import dev.serai.gatewayapi.matching.HostPatterns;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.policy.Protection;
import dev.serai.topology.Node;
import dev.serai.topology.Routing;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows each listener that asks for a client certificate through a change, whether or not it has a route. */
record Handshakes(Side before, Side after, ProtectionLosses losses) {
    void judge(Side.Address address) {
        GatewayRouter was = before.gateway(address);
        for (ListenerRouter listener : was.listeners()) {
            if (!ProtectionLosses.holds(before.guard(listener).protections().get(Protection.CLIENT_TLS))) {
                continue;
            }
            Passage old = knock(before, was, listener);
            if (after.has(address)) {
                GatewayRouter now = after.gateway(address);
                successors(was, listener, now).forEach(next -> losses.judgeHandshake(old, knock(after, now, next)));
            } else {
                replacements(address)
                        .forEach(now -> now.listeners().stream()
                                .filter(next -> isInPlaceOf(listener, next))
                                .forEach(next -> losses.judgeHandshake(old, knock(after, now, next))));
            }
        }
    }

    /** The listener of that name, or else the new ones that take some of its hosts on its port. */
    private static List<ListenerRouter> successors(GatewayRouter was, ListenerRouter listener, GatewayRouter now) {
        List<ListenerRouter> kept = now.listeners().stream()
                .filter(next -> Routing.node(next).equals(Routing.node(listener)))
                .toList();
        if (!kept.isEmpty()) {
            return kept;
        }
        Set<Node> known = was.listeners().stream().map(Routing::node).collect(Collectors.toSet());
        return now.listeners().stream()
                .filter(next -> next.port().number() == listener.port().number()
                        && !known.contains(Routing.node(next))
                        && HostPatterns.shared(listener.hostname(), next.hostname())
                                .isPresent())
                .toList();
    }

    /** The new Gateways in a deleted one's namespace. */
    private Stream<GatewayRouter> replacements(Side.Address deleted) {
        return after.addresses().stream()
                .filter(address -> !before.has(address)
                        && address.presumedListener().isEmpty()
                        && address.gateway()
                                .namespace()
                                .equals(deleted.gateway().namespace()))
                .map(after::gateway);
    }

    private static boolean isInPlaceOf(ListenerRouter old, ListenerRouter next) {
        return old.port().number() == next.port().number() && old.hostname().equals(next.hostname());
    }

    /** A request for a host of the listener's: one that a route names, if there is one. */
    private static Passage knock(Side side, GatewayRouter gateway, ListenerRouter listener) {
        Set<String> hostnames = gateway.hostnames(listener.port());
        String host = hostnames.stream()
                .map(hostname -> HostPatterns.example(hostname, hostnames::contains))
                .filter(example -> gateway.owner(listener.port(), example).orElse(null) == listener)
                .findFirst()
                .orElseThrow();
        return side.pass(
                gateway,
                listener,
                listener.rulesFor(host),
                new WebRequest("GET", listener.port(), host, "/", "", new TreeMap<>()));
    }
}
