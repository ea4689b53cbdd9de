package dev.serai.checks;

import dev.serai.checks.FormerWays.Arrival;
import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.model.State;
import dev.serai.model.Workload;
import dev.serai.readers.core.LoginProxies;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.traffic.Comparison;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.RequestChange;
import dev.serai.traffic.Samples;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds a new way to a backend, or to a path of it, past the guards that stood on every way before. */
final class BackendExposures implements ChangeCheck {
    private static final List<Protection> GUARDS = List.of(Protection.AUTHENTICATION, Protection.AUTHORIZATION);

    private final Comparison comparison;
    private final Harms harms;
    private final Samples samples;
    private final Map<Set<Ref>, FormerWays> former = new HashMap<>();
    private final List<Arrival> arrivals = new ArrayList<>();

    BackendExposures(Comparison comparison, Harms harms) {
        this.comparison = comparison;
        this.harms = harms;
        this.samples = new Samples(comparison.before());
    }

    // A request that came to the same place before is held against itself, by the check of lost protections.
    @Override
    public void judge(RequestChange change) {
        Delivery old = change.before();
        Delivery now = change.after();
        if (now != null && change.relation() == RequestChange.Relation.SAME_GATEWAY) {
            Arrival.allOf(now)
                    .filter(arrival -> old == null
                            || !rewritesAlike(old, now)
                            || Arrival.allOf(old)
                                    .noneMatch(was -> was.backend()
                                                    .object()
                                                    .equals(arrival.backend().object())
                                            && was.path().equals(arrival.path())))
                    .forEach(arrivals::add);
        }
    }

    /** One witness says little about the other paths of a rewrite, so only equal rewrites count as the same way. */
    private static boolean rewritesAlike(Delivery old, Delivery now) {
        return old.winner() != null
                && Objects.equals(old.rule().rewrite(), now.rule().rewrite());
    }

    @Override
    public void finish() {
        for (Arrival arrival : arrivals) {
            Ref backend = arrival.backend().object();
            judge(
                    arrival,
                    Stream.of(Stream.of(backend), twins(comparison.after(), backend).stream(), proxied(backend))
                            .flatMap(refs -> refs)
                            .collect(Collectors.toSet()));
        }
        for (Ref changed : comparison.changed()) {
            if (comparison.after().part(changed) instanceof Workload workload) {
                judgeDoor(workload);
                judgeSelector(workload);
            }
        }
    }

    private static List<Ref> twins(Model model, Ref backend) {
        return model.part(backend) instanceof Workload workload ? workload.twins(model) : List.of();
    }

    /** The backends at the other end of a login proxy. */
    private Stream<Ref> proxied(Ref backend) {
        return Stream.of(comparison.before(), comparison.after())
                .flatMap(model -> new LoginProxies(model).linked(backend));
    }

    private FormerWays formerWays(Set<Ref> backends) {
        return former.computeIfAbsent(backends, same -> new FormerWays(comparison.before(), samples, backends));
    }

    private void judge(Arrival arrival, Set<Ref> backends) {
        Delivery now = arrival.delivery();
        Ref route = now.rule().route();
        if (harms.has(route, Reason.AuthPolicyLost)
                || harms.has(route, Reason.BackendExposed)
                || GUARDS.stream().allMatch(guard -> now.verdict(guard).state() == State.ON)) {
            return;
        }
        FormerWays ways = formerWays(backends);
        boolean found = GUARDS.stream()
                .filter(guard -> now.verdict(guard).state() != State.ON && ways.mayHaveHad(guard))
                .anyMatch(guard -> passes(arrival, ways.all(), guard, "") || passesOnSomePath(arrival, ways, guard));
        if (!found) {
            judgeOtherGateway(arrival, ways);
        }
    }

    private boolean passesOnSomePath(Arrival arrival, FormerWays ways, Protection guard) {
        Stream<String> guarded = ways.all().stream()
                .filter(old -> old.delivery().verdict(guard).holds())
                .map(Arrival::path)
                .distinct();
        return ways.all().stream().anyMatch(old -> old.delivery().verdict(guard).holds())
                && Stream.concat(
                                Stream.of(arrival),
                                guarded.flatMap(path -> arrival.withPath(comparison.after(), path).stream()))
                        .anyMatch(way -> passes(way, ways.to(way.path()), guard, "the path " + way.path() + " of "));
    }

    /** @param part goes before the backend's name */
    private boolean passes(Arrival arrival, List<Arrival> old, Protection guard, String part) {
        Delivery now = arrival.delivery();
        State had = FormerWays.weakest(old, guard);
        State has = now.declared(guard).state();
        if (had.compareTo(State.CONDITIONAL) < 0
                || has.compareTo(had) >= 0
                || guard == Protection.AUTHORIZATION
                        && old.stream().allMatch(way -> ProtectionLosses.changedVendor(way.delivery(), now))) {
            return false;
        }
        Delivery example = old.get(0).delivery();
        // The same doubt has been told of the request itself.
        if (has != State.OFF && harms.has(now.rule().route(), Reason.ProtectionUnknown)) {
            return true;
        }
        harms.add(
                now,
                has == State.OFF ? Reason.BackendExposed : Reason.ProtectionUnknown,
                "no " + guard + " to " + arrival.backend().object(),
                () -> Harms.places(
                        example.verdict(guard).from(),
                        List.of(arrival.backend().object(), example.rule().route())),
                () -> "reaches %s%s %s, on %s; every way there had that, as %s from %s, so guard this one too"
                        .formatted(
                                part,
                                arrival.backend(),
                                has == State.OFF ? "without " + guard : "with " + guard + " that is " + has,
                                now.way(),
                                example.rule(),
                                Harms.named(example.verdict(guard).from())));
        return true;
    }

    /** A backend that only other Gateways led to, even if openly. A Gateway that replaces another opens nothing. */
    private void judgeOtherGateway(Arrival arrival, FormerWays ways) {
        Delivery now = arrival.delivery();
        Ref gateway = now.gateway();
        if (now.declared(Protection.AUTHENTICATION).state() != State.OFF) {
            return;
        }
        Set<Ref> others = ways.gateways();
        if (!others.isEmpty()
                && !others.contains(gateway)
                && others.stream().noneMatch(other -> isReplaced(other, gateway))) {
            harms.add(
                    now,
                    Reason.NewlyExposed,
                    "no authentication on " + gateway,
                    List::of,
                    () ->
                            "reaches %s without authentication, on %s; only %s served that backend before, so add authentication unless it is meant to be open here"
                                    .formatted(arrival.backend(), now.way(), Harms.named(others)));
        }
    }

    private boolean isReplaced(Ref old, Ref successor) {
        return comparison.before().has(old)
                && !comparison.after().has(old)
                && !comparison.before().has(successor)
                && comparison.after().has(successor);
    }

    /** A backend that clients can now reach without any gateway. */
    private void judgeDoor(Workload workload) {
        if (workload.exposure().isEmpty()) {
            return;
        }
        Ref ref = workload.ref();
        Set<Ref> behind = new HashSet<>(workload.twins(comparison.after()));
        boolean wasOpen = comparison.before().part(ref) instanceof Workload old
                && !old.exposure().isEmpty();
        if (!wasOpen) {
            behind.add(ref);
            proxied(ref).forEach(behind::add);
        }
        // A login proxy stands on this way in too.
        boolean asksItself = new LoginProxies(comparison.after()).guard(ref, 0).isPresent();
        List<Arrival> old = formerWays(behind).all();
        GUARDS.stream()
                .filter(guard -> !asksItself || guard != Protection.AUTHENTICATION)
                .flatMap(guard -> old.stream()
                        .filter(way -> way.delivery().verdict(guard).holds()
                                && FormerWays.weakest(formerWays(behind).to(way.path()), guard)
                                                .compareTo(State.CONDITIONAL)
                                        >= 0)
                        .map(way -> Map.entry(guard, way)))
                .findFirst()
                .ifPresent(way -> {
                    Delivery example = way.getValue().delivery();
                    harms.add(
                            new FieldRef(ref, workload.exposure()),
                            null,
                            Reason.BackendExposed,
                            "no gateway to " + ref,
                            List::of,
                            () ->
                                    "%s lets clients reach %s without a gateway, past the %s that %s had from %s; make it a ClusterIP"
                                            .formatted(
                                                    workload.exposure(),
                                                    way.getValue().backend().object(),
                                                    way.getKey(),
                                                    example.rule(),
                                                    Harms.named(example.verdict(way.getKey())
                                                            .from())));
                });
    }

    /** A backend that now leads to other programs opens those to the routes that it already had. */
    private void judgeSelector(Workload workload) {
        Model after = comparison.after();
        Set<Ref> gained = new HashSet<>(workload.twins(after));
        twins(comparison.before(), workload.ref()).forEach(gained::remove);
        if (!gained.isEmpty() && comparison.before().has(workload.ref())) {
            new FormerWays(after, new Samples(after), Set.of(workload.ref()))
                    .all()
                    .forEach(arrival -> judge(arrival, gained));
        }
    }
}
