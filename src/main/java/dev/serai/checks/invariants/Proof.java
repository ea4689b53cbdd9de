package dev.serai.checks.invariants;

import dev.serai.model.Gateway;
import dev.serai.model.Invariant;
import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.Remains;
import dev.serai.readers.Readers;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.Condition;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.traffic.Comparison;
import dev.serai.traffic.HostProbe;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one Invariant comes to, over all the requests of one model. Immutable. */
public final class Proof {
    private static final int MOST_WITNESSES = 10;

    private static final String HOLDS = "Holds";
    private static final Comparator<Region> ORDER = Comparator.comparing((Region region) -> region.gateway.gateway())
            .thenComparing(region -> Objects.toString(region.gateway.presumedListener(), ""))
            .thenComparing(Region::host);

    private final Ref invariant;
    private final Model model;
    private final boolean whole;

    /** The regions in which it selects some request. */
    private final Map<Region, List<Breach>> regions;

    private final List<Breach> breaches;

    private record Region(Gateway.Id gateway, Comparison.Host host) {}

    private Proof(Ref invariant, Model model, boolean whole, Map<Region, List<Breach>> regions) {
        this.invariant = invariant;
        this.model = model;
        this.whole = whole;
        this.regions = regions;
        this.breaches = Breach.byRule(regions.values().stream().flatMap(List::stream));
    }

    /**
     * One for each Invariant, by name. They are worked out once for a model.
     *
     * @param whole whether the model holds a whole cluster, and not files that may leave objects out
     */
    public static List<Proof> allIn(Model model, boolean whole) {
        return model.memo(
                List.of(Proof.class, whole),
                () -> model.all(Invariant.KIND).stream()
                        .map(part -> of(part.ref(), model, whole))
                        .toList());
    }

    public static Proof of(Ref invariant, Model model, boolean whole) {
        return new Proof(invariant, model, whole, Map.of()).over(new Comparison(model, model), model, true);
    }

    /** The same as {@link #of} a later model, but it looks only at the hosts that the difference can reach. */
    public Proof next(Model later) {
        Comparison comparison = new Comparison(model, later);
        boolean kept = !comparison.isWide()
                && later.reader(PolicyReader.class).equals(model.reader(PolicyReader.class))
                && later.part(invariant) instanceof Invariant now
                && model.part(invariant) instanceof Invariant old
                && now.isLike(old)
                && !(now.unserved() && !now.requests().backends().isEmpty());
        return kept ? over(comparison, later, false) : of(invariant, later, whole);
    }

    private Proof over(Comparison comparison, Model later, boolean everywhere) {
        Map<Region, List<Breach>> found = new TreeMap<>(ORDER);
        if (later.part(invariant) instanceof Invariant rule) {
            Prover prover = new Prover(rule, null, later.presuming(later), whole);
            Set<Gateway.Id> gateways =
                    prover.routers().map(router -> router.gateway().id()).collect(Collectors.toSet());
            found.putAll(regions);
            found.keySet().removeIf(region -> !gateways.contains(region.gateway));
            prover.routers()
                    .forEach(router -> prover.hosts(comparison, router, everywhere)
                            .forEach(host -> {
                                Region region = new Region(router.gateway().id(), host);
                                found.remove(region);
                                prover.probe(router, null, host)
                                        .filter(HostProbe::isRegion)
                                        .ifPresent(probe -> {
                                            List<Breach> here = prover.breaches(probe, later)
                                                    .toList();
                                            if (!here.isEmpty() || prover.selectsAny(probe)) {
                                                found.put(region, here);
                                            }
                                        });
                            }));
        }
        return new Proof(invariant, later, whole, found);
    }

    public Ref invariant() {
        return invariant;
    }

    /** One for each rule that breaks it, the certain ones first. */
    public List<Breach> breaches() {
        return breaches;
    }

    public Condition holds() {
        if (model.lacks(invariant)) {
            return unknown(Reason.TargetNotFound.name(), "There is no " + invariant);
        }
        if (!breaches.isEmpty()) {
            Breach first = breaches.get(0);
            String message = first.finding().object() + ": " + first.finding().message()
                    + (breaches.size() == 1 ? "" : ". " + breaches.size() + " rules in all");
            return first.certain()
                    ? Condition.unmet(HOLDS, Reason.InvariantBroken.name(), message)
                    : unknown(Reason.InvariantBroken.name(), message);
        }
        return obstacle()
                .map(why -> unknown(Reason.NotRead.name(), why))
                .or(() -> idle().map(finding -> unknown(finding.reason(), finding.message())))
                .orElseGet(() -> Condition.met(HOLDS, "Proven", "Every request that it selects meets it"));
    }

    /** Why there may be requests that the model does not show. */
    private Optional<String> obstacle() {
        return Stream.concat(
                        Readers.unread(model).stream().map(kind -> kind + " cannot be read"),
                        model.find(Key.MALFORMED, Part.Malformed.class)
                                .filter(part -> part.ref().equals(invariant)
                                        || !part.ref().kind().equals(Invariant.KIND))
                                .flatMap(part -> Remains.faultOf(part).stream())
                                .map(fault -> fault.object() + " is malformed: " + fault.message()))
                .findFirst();
    }

    /** The warning for one that selects nothing. */
    Optional<Finding> idle() {
        return Optional.of(
                        Finding.warning(
                                new FieldRef(invariant, "spec.requests"),
                                Reason.SelectsNothing,
                                "It selects no request that a gateway takes; check the spelling in spec.requests, and what spec.except leaves"))
                .filter(warning -> regions.isEmpty() && model.part(invariant) instanceof Invariant);
    }

    private static Condition unknown(String reason, String message) {
        return new Condition(HOLDS, Condition.Status.UNKNOWN, reason, message, false);
    }

    public Stream<Finding> findings() {
        return Stream.concat(breaches.stream().map(Breach::finding), idle().stream());
    }

    /** The condition {@code Holds}, and under {@code status} the other fields of the Invariant's. */
    public Map<String, Object> toJson() {
        Condition holds = holds();
        Map<String, Object> status = new LinkedHashMap<>();
        status.put("violations", breaches.size());
        status.put(
                "witnesses",
                breaches.stream().limit(MOST_WITNESSES).map(Breach::toJson).toList());
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("holds", holds.status().toString());
        json.put("reason", holds.reason());
        json.put("message", holds.message());
        json.put("status", status);
        return json;
    }
}
