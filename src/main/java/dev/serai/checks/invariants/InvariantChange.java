package dev.serai.checks.invariants;

import dev.serai.model.Gateway;
import dev.serai.model.Invariant;
import dev.serai.model.Model;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.traffic.Comparison;
import dev.serai.traffic.Router;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a change does to the Invariants. It looks only at the hosts that the change can reach. Not thread-safe. */
public final class InvariantChange {
    private final Comparison comparison;
    private final Model before;
    private final Model after;
    private final boolean whole;

    /** @param whole whether the models hold a whole cluster, and not files that may leave objects out */
    public InvariantChange(Comparison comparison, Model after, boolean whole) {
        this.comparison = comparison;
        this.before = comparison.before();
        // A cluster is judged as its status will be, where a Service that is absent may come at any time.
        this.after = whole ? after.presuming(after) : comparison.after();
        this.whole = whole;
    }

    /** The requests that break an invariant, and did not before. They are found as they are asked for. */
    public Stream<Breach> breaches(Invariant invariant) {
        Invariant former = before.part(invariant.ref()) instanceof Invariant old ? old : null;
        boolean edited = former == null || !former.isLike(invariant);
        Prover prover = new Prover(invariant, former, after, whole);
        Map<Gateway.Id, Router> was = new HashMap<>();
        Router.allOf(before).forEach(router -> was.put(router.gateway().id(), router));
        return prover.routers()
                .flatMap(router ->
                        prover.hosts(comparison, router, edited).stream().map(host -> Map.entry(router, host)))
                .flatMap(place -> prover
                        .probe(
                                place.getKey(),
                                former == null
                                        ? null
                                        : was.get(place.getKey().gateway().id()),
                                place.getValue())
                        .stream())
                .filter(probe -> edited || !probe.isUnchanged())
                .flatMap(probe -> prover.breaches(probe, before));
    }

    public Stream<Finding> findings() {
        return Stream.concat(
                after.all(Invariant.KIND, Invariant.class)
                        .flatMap(invariant -> Breach.byRule(breaches(invariant)).stream())
                        .map(Breach::finding),
                comparison.changed().stream()
                        .filter(ref -> ref.kind().equals(Invariant.KIND))
                        .flatMap(ref ->
                                Stream.concat(loosened(ref).stream(), Proof.of(ref, after, whole).idle().stream())));
    }

    private Optional<Finding> loosened(Ref ref) {
        if (!(before.part(ref) instanceof Invariant old)) {
            return Optional.empty();
        }
        if (!(after.part(ref) instanceof Invariant now)) {
            boolean replaced = after.all(Invariant.KIND, Invariant.class)
                    .anyMatch(other -> other.looserThan(old).isEmpty());
            return Optional.of(
                            Finding.warning(
                                    FieldRef.of(ref),
                                    Reason.InvariantLoosened,
                                    "The change deletes it, so nothing holds its requests to it any more; make sure that is meant"))
                    .filter(warning -> !replaced);
        }
        List<String> fields = now.looserThan(old);
        return fields.stream()
                .findFirst()
                .map(first -> Finding.warning(
                        new FieldRef(ref, first),
                        Reason.InvariantLoosened,
                        "The change makes it allow more, by " + String.join(" and ", fields)
                                + "; make sure that is meant"));
    }
}
