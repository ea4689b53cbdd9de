package dev.serai.checks;

import dev.serai.model.Gateway;
import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Route;
import dev.serai.model.Scheme;
import dev.serai.readers.core.Target;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.traffic.Candidate;
import dev.serai.traffic.Comparison;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.RequestChange;
import dev.serai.traffic.Router;
import dev.serai.traffic.Samples;
import dev.serai.traffic.Share;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds requests that were served and now fail, although their route still asks for them.
 *
 * @param whole whether the objects are all there are, so that an absent backend is missing and not kept elsewhere
 */
record TrafficLosses(Comparison comparison, boolean whole, Harms harms) implements ChangeCheck {
    @Override
    public void judge(RequestChange change) {
        Delivery old = change.before();
        Delivery now = change.after();
        if (change.relation() != RequestChange.Relation.SAME_GATEWAY || old == null || !old.isServed()) {
            return;
        }
        if (now == null || now.winner() == null) {
            judgeDetached(old, now);
        } else if (now.rule().route().equals(old.rule().route()) || Harms.isStillClaimed(comparison.after(), old)) {
            now.denial()
                    .filter(denial -> denial.status() == 500 || !denial.intended() && isShutOut(now))
                    .ifPresent(denial -> harms.add(
                            now,
                            Reason.TrafficLost,
                            denial.why(),
                            () -> Harms.places(denial.by()),
                            () -> denial.status() >= 500
                                    ? "now gets %s, on %s: %s; mend that"
                                            .formatted(denial.status(), now.way(), denial.why())
                                    : "now gets %s, as do all requests of %s: %s; narrow %s to a DENY, or allow the rest too"
                                            .formatted(
                                                    denial.status(),
                                                    now.way(),
                                                    denial.why(),
                                                    Harms.named(denial.by()))));
            judgeBackends(old, now);
        }
    }

    /** A policy that admits some of a rule's requests is meant to refuse the others. */
    private boolean isShutOut(Delivery now) {
        Candidate winner = Objects.requireNonNull(now.winner());
        return comparison
                .after()
                .memo(
                        List.of(winner.rule().node(), now.listener()),
                        () -> new Samples(comparison.after())
                                .protections(winner.route(), winner.rule())
                                .refused());
    }

    private void judgeBackends(Delivery old, Delivery now) {
        List<Share> had = old.shares();
        if (had.stream().noneMatch(share -> share.percent() > 0 && !fails(share))) {
            return;
        }
        for (Share share : now.shares()) {
            if (share.percent() > 0
                    && fails(share)
                    && had.stream()
                            .noneMatch(each -> each.backend().isSame(share.backend())
                                    && fails(each)
                                    && each.percent() >= share.percent())) {
                String cause = share.backend() + " is refused, as " + share.fault();
                harms.add(
                        now,
                        Reason.TrafficLost,
                        cause,
                        () -> List.of(FieldRef.of(share.backend().object())),
                        () -> "now %s%s, on %s: %s; restore the backend, or take it out of the route"
                                .formatted(
                                        now.rule().http() ? "gets 500" : "is closed",
                                        share.percent() < 100 ? " some of the time" : "",
                                        now.way(),
                                        cause));
            }
        }
    }

    private boolean fails(Share share) {
        return whole ? !share.fault().isEmpty() : share.isRefused();
    }

    private void judgeDetached(Delivery old, @Nullable Delivery now) {
        // Nothing tells what a Gateway that is only presumed really served.
        if (Router.of(comparison.before(), old.listener())
                        .orElseThrow()
                        .gateway()
                        .isPresumed()
                || !Harms.isStillClaimed(comparison.after(), old)
                || isGivenUp(old)
                || movedClass(old)) {
            return;
        }
        List<Ref> takers = takers(old, now);
        String cause = takers.isEmpty()
                ? cause(old, now)
                : "the gateway now tries only the rules of " + Harms.named(takers) + " for it";
        harms.add(
                old,
                Reason.TrafficLost,
                cause,
                () -> Harms.places(takers, List.of(old.listener().node().object(), old.gateway())),
                () -> "reached %s, and now %s: %s; restore that, or change or delete the route too"
                        .formatted(old.result(), now == null ? "finds no listener" : "gets " + now.result(), cause));
    }

    /** If the route is still on its listener, those that keep the gateway from trying it. */
    private List<Ref> takers(Delivery old, @Nullable Delivery now) {
        Ref route = old.rule().route();
        if (now == null
                || comparison.after().routes(route).stream()
                        .noneMatch(kept -> kept.isServed() && kept.listener() == now.listener())) {
            return List.of();
        }
        return Router.of(comparison.after(), now.listener())
                .flatMap(router ->
                        router.table(now.request().port(), now.request().host()))
                .stream()
                .flatMap(table -> table.groups().stream())
                .flatMap(group -> group.routes().stream())
                .map(Route::object)
                .filter(other -> comparison.changed().contains(other) && !other.equals(route))
                .limit(3)
                .toList();
    }

    /** A route names neither the plain listener beside the one for HTTPS, nor the hosts that it had only from its listener. */
    private boolean isGivenUp(Delivery old) {
        Listener listener = old.listener();
        Candidate won = Objects.requireNonNull(old.winner());
        String host = old.request().host();
        return comparison.after().routes(won.rule().route()).stream()
                .filter(route -> route.isServed() && route.listener().gateway().equals(old.gateway()))
                .map(Route::listener)
                .anyMatch(kept -> {
                    boolean narrowed = won.hostname().isEmpty()
                            && kept.node().equals(listener.node())
                            && kept.port().equals(listener.port())
                            && Hostnames.covers(listener.hostname(), kept.hostname())
                            && !Hostnames.covers(kept.hostname(), host);
                    boolean secured = !won.route().pinned()
                            && listener.port().scheme() == Scheme.HTTP
                            && kept.port().scheme() == Scheme.HTTPS
                            && Hostnames.covers(kept.hostname(), host);
                    return narrowed || secured;
                });
    }

    /** An Ingress that names no class goes wherever the default is. */
    private boolean movedClass(Delivery old) {
        return Gateway.isClass(old.gateway())
                && comparison.after().routes(old.rule().route()).stream()
                        .anyMatch(route ->
                                route.isServed() && !route.listener().gateway().equals(old.gateway()));
    }

    private String cause(Delivery old, @Nullable Delivery now) {
        Listener listener = old.listener();
        Model after = comparison.after();
        Optional<Ref> deleted = Stream.of(old.gateway(), listener.node().object())
                .filter(parent -> !after.has(parent))
                .findFirst();
        if (deleted.isPresent()) {
            return deleted.get() + " is deleted";
        }
        if (now != null && now.listener().node().equals(listener.node())) {
            return listener + " no longer admits the route";
        }
        if (after.gateways().stream()
                .flatMap(gateway -> gateway.listeners().stream())
                .noneMatch(each -> each.node().equals(listener.node()))) {
            return listener
                    + (after.part(listener.node().object()) instanceof Target owner
                                    && owner.sections().contains(listener.name())
                            ? " serves nothing any more"
                            : " is gone");
        }
        return now == null
                ? listener + " has another port, protocol or hostname"
                : now.listener() + " now owns the host";
    }
}
