package dev.serai.checks.invariants;

import dev.serai.model.FieldTest;
import dev.serai.model.Hostnames;
import dev.serai.model.Invariant;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Protections;
import dev.serai.model.Request;
import dev.serai.model.RequestSet;
import dev.serai.model.State;
import dev.serai.model.Way;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.traffic.Candidate;
import dev.serai.traffic.Comparison;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.HostProbe;
import dev.serai.traffic.Router;
import dev.serai.traffic.Samples;
import dev.serai.traffic.Witnesses;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds one invariant against the requests of one region after another. Not thread-safe. */
final class Prover {
    private final Invariant invariant;
    private final @Nullable Invariant former;
    private final Model model;
    private final boolean whole;
    private final Set<String> hostnames;
    private final Witnesses witnesses = new Witnesses();

    /**
     * @param former what was asked before a change, so that its breaches are not told again; null if nothing was
     * @param whole whether the model holds a whole cluster, where a Gateway that is absent serves nothing
     */
    Prover(Invariant invariant, @Nullable Invariant former, Model model, boolean whole) {
        this.invariant = invariant;
        this.former = former;
        this.model = model;
        this.whole = whole;
        this.hostnames = sets().flatMap(set -> set.hosts().stream()).collect(Collectors.toSet());
    }

    private Stream<RequestSet> sets() {
        return former == null ? invariant.sets() : Stream.concat(invariant.sets(), former.sets());
    }

    Stream<Router> routers() {
        List<String> named = invariant.requests().gateways();
        return Router.allOf(model).stream()
                .filter(router -> !(whole && router.gateway().isPresumed()))
                .filter(router ->
                        named.isEmpty() || named.contains(router.gateway().ref().qualifiedName()));
    }

    Set<Comparison.Host> hosts(Comparison comparison, Router router, boolean all) {
        return HostProbe.hosts(comparison, router.gateway(), all, hostnames);
    }

    /** Empty if the invariant says nothing of those hosts. */
    Optional<HostProbe> probe(Router router, @Nullable Router old, Comparison.Host host) {
        if (!invariant.requests().hosts().isEmpty()
                && invariant.requests().hosts().stream()
                        .noneMatch(pattern -> Hostnames.covers(pattern, host.hostname()))) {
            return Optional.empty();
        }
        return Optional.of(new HostProbe(witnesses, router, old, host, hostnames));
    }

    /** Those that were not there before, if the probe knows a before. A rule may come more than once. */
    Stream<Breach> breaches(HostProbe probe, Model before) {
        return selected(probe).filter(this::isSuspect).flatMap(candidate -> breach(probe, candidate, before).stream());
    }

    private Optional<Breach> breach(HostProbe probe, Candidate candidate, Model before) {
        Samples.Found found = takenBy(probe, candidate, false);
        Optional<Breach> shown = shown(probe, found, before);
        // Beside an old breach there may be a new one, among the requests that another rule took before.
        if (shown.isEmpty()
                && former != null
                && found.deliveries().stream()
                        .anyMatch(each ->
                                !Fault.allOf(invariant, each, model, whole).isEmpty())) {
            found = takenBy(probe, candidate, true);
            shown = shown(probe, found, before);
        }
        return shown.isPresent()
                        || found.complete()
                        || former != null && former.isLike(invariant) && probe.had(candidate)
                ? shown
                : Optional.of(Breach.unsettled(invariant, candidate));
    }

    private Optional<Breach> shown(HostProbe probe, Samples.Found found, Model before) {
        return found.deliveries().stream()
                .flatMap(delivery -> news(probe, delivery, before).map(fault -> Map.entry(delivery, fault)))
                .min(Comparator.comparing(each -> each.getValue().state() == State.UNKNOWN))
                .map(first -> Breach.of(
                        invariant,
                        first.getKey(),
                        first.getValue(),
                        model.gateways().size() > 1));
    }

    private Stream<Fault> news(HostProbe probe, Delivery delivery, Model before) {
        List<Fault> faults = Fault.allOf(invariant, delivery, model, whole);
        List<Fault> known = former == null || faults.isEmpty()
                ? List.of()
                : probe.formerly(delivery.request())
                        .flatMap(old -> Fault.allOf(former, old, before, whole).stream())
                        .toList();
        return faults.stream()
                .filter(fault -> known.stream().noneMatch(fault::isKnownFrom))
                .limit(1);
    }

    /** Whether a rule takes some request that the invariant is about. For one that none may take, a listener is enough. */
    boolean selectsAny(HostProbe probe) {
        Listener listener = probe.listener();
        if (invariant.unserved()
                && listener != null
                && invariant.requests().has(listener, probe.example())
                && (invariant.requests().backends().isEmpty() || namesAService())) {
            return true;
        }
        return selected(probe)
                .anyMatch(candidate -> takenBy(probe, candidate, false).deliveries().stream()
                        .anyMatch(delivery -> Fault.isSelected(invariant, delivery)));
    }

    private boolean namesAService() {
        return invariant.requests().backends().stream()
                .map(name -> name.split("/", 2))
                .anyMatch(name -> model.has(new Ref(Kind.SERVICE, name[0], name[1])));
    }

    private Stream<Candidate> selected(HostProbe probe) {
        RequestSet requests = invariant.requests();
        return probe.candidates()
                .filter(candidate -> requests.has(candidate.route().listener(), probe.example())
                        && (requests.backends().isEmpty()
                                || Stream.concat(
                                                candidate.rule().backends().stream(),
                                                candidate.rule().mirrors().stream())
                                        .anyMatch(requests::has)));
    }

    /** Most rules meet the invariant whatever the request, and need no search. */
    private boolean isSuspect(Candidate candidate) {
        if (invariant.unserved() || Fault.isForeign(invariant, candidate.rule())) {
            return true;
        }
        Way way = candidate.way();
        if (invariant.protections().isEmpty() || candidate.rule().redirect() != null) {
            return false;
        }
        Protections given = way.protections(Request.get(way.listener().port(), ""));
        return way.legs().stream()
                        .anyMatch(leg -> !leg.guards().defence().guards().isEmpty())
                || !way.defence().rematched().isEmpty()
                || invariant.protections().stream()
                        .anyMatch(each ->
                                Fault.enforced(given.get(each), model, whole).state() != State.ON);
    }

    private Samples.Found takenBy(HostProbe probe, Candidate candidate, boolean byPast) {
        List<FieldTest> tests = invariant.requests().tests();
        return probe.takenBy(
                candidate,
                tests,
                sets().filter(set -> set.has(candidate.route().listener(), probe.example()))
                        .flatMap(set -> set.tests().stream())
                        .filter(test -> !tests.contains(test))
                        .distinct()
                        .toList(),
                byPast);
    }
}
