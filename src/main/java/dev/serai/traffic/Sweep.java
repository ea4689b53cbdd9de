package dev.serai.traffic;

import dev.serai.gatewayapi.matching.AttachedRoute;
import dev.serai.gatewayapi.matching.GatewayPort;
import dev.serai.gatewayapi.matching.GatewayRouter;
import dev.serai.gatewayapi.matching.HostPatterns;
import dev.serai.gatewayapi.matching.HostRules;
import dev.serai.gatewayapi.matching.HostWitnesses;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.TextMatch;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.gatewayapi.matching.Witnesses;
import dev.serai.policy.Distinctions;
import dev.serai.resource.Ref;
import dev.serai.topology.Routing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends witnesses through a Gateway as it was and a Gateway as it is. Every request that they treat differently
 * behaves like one of the witnesses, unless {@code incomplete} hears of its host. Hostnames whose routes the
 * change does not touch are skipped unparsed.
 */
final class Sweep {
    /** The listeners that own a host on each side. */
    private record Owners(
            @Nullable ListenerRouter before, @Nullable ListenerRouter after) {}

    private record Tier(Owners owners, String hostname) {}

    private final Side before;
    private final Side after;
    private final GatewayRouter was;
    private final GatewayRouter now;
    private final Consumer<Crossing> judge;
    private final Consumer<Delivery> incomplete;
    private final Map<Tier, Boolean> touched = new HashMap<>();

    Sweep(
            Side before,
            GatewayRouter was,
            Side after,
            GatewayRouter now,
            Consumer<Crossing> judge,
            Consumer<Delivery> incomplete) {
        this.before = before;
        this.after = after;
        this.was = was;
        this.now = now;
        this.judge = judge;
        this.incomplete = incomplete;
    }

    void run() {
        Set<GatewayPort> ports = new TreeSet<>(was.ports());
        ports.addAll(now.ports());
        ports.forEach(this::onPort);
    }

    void onPort(GatewayPort port) {
        Set<String> hostnames = new TreeSet<>(was.hostnames(port));
        hostnames.addAll(now.hostnames(port));
        Distinctions drawn = Stream.concat(distinctions(before, was, port), distinctions(after, now, port))
                .reduce(Distinctions.NONE, Distinctions::plus);
        HostWitnesses hosts = HostWitnesses.of(port, hostnames, boundaries(drawn));
        boolean complete = hosts.complete();
        for (String host : hosts.examples()) {
            Owners owners = new Owners(
                    was.owner(port, host).orElse(null), now.owner(port, host).orElse(null));
            if (needsWitnesses(owners, host, hostnames, drawn.hosts().isEmpty())) {
                onHost(port, host, owners, complete);
                complete = true;
            }
        }
    }

    private static Stream<Distinctions> distinctions(Side side, GatewayRouter gateway, GatewayPort port) {
        return gateway.listeners().stream()
                .filter(listener -> listener.port().equals(port))
                .map(listener -> side.guard(listener).distinctions());
    }

    private static Witnesses.Boundaries boundaries(Distinctions drawn) {
        return new Witnesses.Boundaries(
                drawn.hostRegexes().stream().map(TextMatch::regex).toList(),
                drawn.pathRegexes().stream().map(TextMatch::regex).toList(),
                drawn.methods().isEmpty() ? List.of() : drawn.methodSamples());
    }

    // Untouched routes of a narrower hostname only hide some of what changes under the wider one, which has its own
    // turn.
    private boolean needsWitnesses(Owners owners, String host, Set<String> hostnames, boolean hostsAlike) {
        List<String> covering = HostPatterns.covering(host);
        String own = covering.stream().filter(hostnames::contains).findFirst().orElse("");
        boolean widest = Stream.of(owners.before, owners.after)
                .anyMatch(owner -> owner != null && owner.hostname().equals(own));
        return (hostsAlike && !widest ? List.of(own) : covering)
                .stream().anyMatch(hostname -> touched.computeIfAbsent(new Tier(owners, hostname), this::isTouched));
    }

    private boolean isTouched(Tier tier) {
        ListenerRouter old = tier.owners.before;
        ListenerRouter current = tier.owners.after;
        List<AttachedRoute> had = old == null ? List.of() : old.routesOf(tier.hostname);
        List<AttachedRoute> has = current == null ? List.of() : current.routesOf(tier.hostname);
        if (old == null || current == null || had.size() != has.size()) {
            return had.size() != has.size();
        }
        return IntStream.range(0, had.size())
                .anyMatch(i -> !had.get(i).source().sameAs(has.get(i).source())
                        || !treatsAlike(old, current, has.get(i).source().ref()));
    }

    private boolean treatsAlike(ListenerRouter old, ListenerRouter current, Ref route) {
        return old.isHttp() == current.isHttp()
                && after.routing.backends(route).stream()
                        .allMatch(backend -> before.routing
                                        .fault(route, backend)
                                        .equals(after.routing.fault(route, backend))
                                && before.topology.object(backend.object()).isPresent()
                                        == after.topology
                                                .object(backend.object())
                                                .isPresent())
                && after.routing.rules(route).stream()
                        .allMatch(rule -> before.guards
                                .on(Routing.node(old), rule)
                                .sameAs(after.guards.on(Routing.node(current), rule)));
    }

    private void onHost(GatewayPort port, String host, Owners owners, boolean complete) {
        ListenerRouter old = owners.before;
        ListenerRouter current = owners.after;
        HostRules had = old == null ? HostRules.NONE : old.rulesFor(host);
        HostRules has = current == null ? HostRules.NONE : current.rulesFor(host);
        Witnesses witnesses = Witnesses.between(port, host, had, has, boundariesOf(owners, host));
        boolean guarded = false;
        for (WebRequest request : witnesses.requests()) {
            Passage then = old == null ? null : before.pass(was, old, had, request);
            guarded |= then != null && !then.protections().verdicts().isEmpty();
            judge.accept(
                    new Crossing(request, then, current == null ? null : after.pass(now, current, has, request), has));
        }
        if (guarded && current != null && !(complete && witnesses.complete())) {
            incomplete.accept(after.pass(
                            now, current, has, witnesses.requests().iterator().next())
                    .delivery());
        }
    }

    private Witnesses.Boundaries boundariesOf(Owners owners, String host) {
        return boundaries((owners.before == null
                        ? Distinctions.NONE
                        : before.guard(owners.before).distinctions(host))
                .plus(
                        owners.after == null
                                ? Distinctions.NONE
                                : after.guard(owners.after).distinctions(host)));
    }
}
