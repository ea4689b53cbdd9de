package dev.serai.traffic;

import dev.serai.gatewayapi.matching.GatewayRouter;
import dev.serai.gatewayapi.matching.HostPatterns;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.Scheme;
import dev.serai.policy.Denial;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds requests that were served and now fail, although their route still asks for them.
 *
 * @param whole whether the objects are all there are, so that an absent backend is missing and not kept elsewhere
 */
record TrafficLosses(Side before, Side after, boolean whole, Harms harms) {
    /** @param gateway the one that the request went to, as it is now */
    void judge(Crossing crossing, GatewayRouter gateway) {
        Passage old = crossing.before();
        Passage now = crossing.after();
        if (old == null || !old.isServed()) {
            return;
        }
        if (now == null || now.delivery().winner() == null) {
            judgeDetached(old, now, gateway);
        } else if (crossing.isStillClaimed()
                || now.rule().route().equals(old.rule().route())) {
            judgeBroken(old, now);
        }
    }

    private void judgeBroken(Passage old, Passage now) {
        Denial denial = now.protections().denial();
        if (denial != null && denial.status() == 500) {
            harms.add(
                    now.rule().route(),
                    Harms.Reason.TRAFFIC,
                    denial.why(),
                    now.delivery(),
                    () -> "now gets 500, on %s: %s; mend that".formatted(now.place(), denial.why()));
        }
        if (whole && Share.allOf(old.rule(), before.topology.routing()).stream().noneMatch(Share::isServed)) {
            return;
        }
        List<Share> shares = whole && !now.delivery().shares().isEmpty()
                ? Share.allOf(now.rule(), after.topology.routing())
                : now.delivery().shares();
        List<Share> had = whole
                ? Share.allOf(old.rule(), before.topology.routing())
                : old.delivery().shares();
        for (Share share : shares) {
            boolean failedBefore = had.stream()
                    .anyMatch(each -> each.backend().isSame(share.backend())
                            && each.fault().isPresent()
                            && each.percent() >= share.percent());
            if (share.percent() > 0 && share.fault().isPresent() && !failedBefore) {
                String cause =
                        share.backend() + " is refused, as " + share.fault().get();
                harms.add(
                        now.rule().route(),
                        Harms.Reason.TRAFFIC,
                        cause,
                        now.delivery(),
                        () -> "now %s%s, on %s: %s; restore the backend, or take it out of the route"
                                .formatted(
                                        now.rule().isHttp() ? "gets 500" : "is closed",
                                        share.percent() < 100 ? " some of the time" : "",
                                        now.place(),
                                        cause));
            }
        }
    }

    private void judgeDetached(Passage old, @Nullable Passage now, GatewayRouter gateway) {
        Ref route = old.rule().route();
        ListenerRouter listener = old.delivery().listener();
        // Nothing tells what a Gateway that was kept in other files really served.
        if (before.topology.object(old.delivery().gateway()).isEmpty()
                || !after.routing.asksFor(
                        route, listener.owned(), old.delivery().request())
                || isGivenUp(old, gateway)) {
            return;
        }
        String cause = cause(old, now, gateway);
        harms.add(
                route,
                Harms.Reason.TRAFFIC,
                cause,
                old.delivery(),
                () -> "reached %s, and now %s: %s; restore that, or change or delete the route too"
                        .formatted(old.outcome(), now == null ? "finds no listener" : "gets " + now.outcome(), cause));
    }

    /** A route names neither the plain listener beside the one for HTTPS, nor the hosts that it had only from its listener. */
    private boolean isGivenUp(Passage old, GatewayRouter gateway) {
        ListenerRouter listener = old.delivery().listener();
        Ref route = old.rule().route();
        boolean unpinned = before.entriesOf(route).stream()
                .anyMatch(
                        entry -> entry.listener() == listener && !entry.route().pinned());
        String host = old.delivery().request().host();
        return after.entriesOf(route).stream()
                .filter(entry -> entry.gateway() == gateway)
                .map(Side.Entry::listener)
                .anyMatch(kept -> {
                    boolean narrowed = old.winner().hostname().isEmpty()
                            && kept.port().equals(listener.port())
                            && HostPatterns.covers(listener.hostname(), kept.hostname())
                            && !HostPatterns.covers(kept.hostname(), host)
                            && kept.toString().equals(listener.toString());
                    boolean secured = unpinned
                            && listener.port().scheme() == Scheme.HTTP
                            && kept.port().scheme() == Scheme.HTTPS
                            && HostPatterns.covers(kept.hostname(), host);
                    return narrowed || secured;
                });
    }

    private String cause(Passage old, @Nullable Passage now, GatewayRouter gateway) {
        ListenerRouter listener = old.delivery().listener();
        Optional<Ref> deleted = Stream.of(gateway.gateway(), listener.owned().owner())
                .filter(parent -> after.topology.object(parent).isEmpty())
                .findFirst();
        if (deleted.isPresent()) {
            return deleted.get() + " is deleted";
        }
        if (now != null && now.delivery().listener().toString().equals(listener.toString())) {
            return listener + " no longer admits the route";
        }
        if (gateway.listeners().stream().noneMatch(each -> each.toString().equals(listener.toString()))) {
            return listener
                    + (after.topology
                                    .sections(listener.owned().owner())
                                    .contains(listener.owned().listener().name())
                            ? " serves nothing any more"
                            : " is gone");
        }
        return now == null
                ? listener + " has another port, protocol or hostname"
                : now.delivery().listener() + " now owns the host";
    }
}
