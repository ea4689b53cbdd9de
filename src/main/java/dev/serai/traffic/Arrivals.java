package dev.serai.traffic;

import dev.serai.gatewayapi.matching.BackendRef;
import dev.serai.gatewayapi.matching.HostPatterns;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.policy.Protection;
import dev.serai.policy.State;
import dev.serai.resource.Ref;
import dev.serai.topology.Routing;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Judges a request that a Gateway did not serve before, and so cannot be held against itself. */
record Arrivals(Side before, Side after, ProtectionLosses losses, Harms harms) {
    private static final Comparator<Passage> BY_PROTECTION =
            Comparator.comparingLong(passage -> Protection.OF_REQUESTS.stream()
                    .map(passage::verdict)
                    .filter(ProtectionLosses::holds)
                    .count());

    /**
     * A rule that comes to a listener is held against its best guarded way in that it left or, if it left none, against
     * its weakest.
     */
    void judgeAgainstOtherListeners(Passage now) {
        Ref route = now.rule().route();
        List<Side.Entry> entries = before.entriesOf(route);
        if (entries.stream()
                .anyMatch(entry -> isSame(entry.listener(), now.delivery().listener()))) {
            return;
        }
        List<Passage> ways = entries.stream()
                .flatMap(entry -> entry.route().hostnamesOn(entry.listener().hostname()).stream()
                        .flatMap(hostname -> through(entry, hostname, now).stream()))
                .filter(old -> old.isServed() && old.rule().route().equals(route))
                .toList();
        ways.stream()
                .filter(old -> after.entriesOf(route).stream()
                        .noneMatch(
                                entry -> isSame(entry.listener(), old.delivery().listener())))
                .max(BY_PROTECTION)
                .or(() -> ways.stream().min(BY_PROTECTION))
                .ifPresent(old -> losses.judgeRequest(old, now));
    }

    private Optional<Passage> through(Side.Entry entry, String hostname, Passage now) {
        WebRequest request = now.delivery().request();
        String served =
                HostPatterns.shared(entry.listener().hostname(), hostname).orElseThrow();
        String host = HostPatterns.covers(served, request.host())
                ? request.host()
                : HostPatterns.example(served, taken -> false);
        SortedMap<String, String> headers = new TreeMap<>(request.headers());
        headers.remove("host");
        return before.pass(
                entry.gateway(),
                new WebRequest(
                        request.method(), entry.listener().port(), host, request.path(), request.query(), headers));
    }

    private static boolean isSame(ListenerRouter one, ListenerRouter other) {
        return one.port().equals(other.port()) && Routing.node(one).equals(Routing.node(other));
    }

    /** Whether it opens a backend that only other Gateways led to. A Gateway that replaces another opens nothing. */
    void judgeExposure(Passage now) {
        Ref gateway = now.delivery().gateway();
        if (now.declared(Protection.AUTHENTICATION).state() != State.OFF) {
            return;
        }
        for (BackendRef backend : now.delivery().backends()) {
            Set<Ref> others = before.gatewaysBefore(backend.object());
            if (!others.isEmpty()
                    && !others.contains(gateway)
                    && others.stream().noneMatch(other -> isReplaced(other, gateway))) {
                harms.add(
                        now.rule().route(),
                        Harms.Reason.EXPOSED,
                        "no authentication on " + gateway,
                        now.delivery(),
                        () ->
                                "reaches %s without authentication, on %s; only %s served that backend before, so add authentication unless it is meant to be open here"
                                        .formatted(backend, now.place(), Harms.named(others)));
            }
        }
    }

    private boolean isReplaced(Ref old, Ref successor) {
        return before.topology.object(old).isPresent()
                && after.topology.object(old).isEmpty()
                && before.topology.object(successor).isEmpty()
                && after.topology.object(successor).isPresent();
    }
}
