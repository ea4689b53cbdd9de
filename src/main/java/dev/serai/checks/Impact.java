package dev.serai.checks;

import dev.serai.checks.invariants.InvariantChange;
import dev.serai.checks.invariants.Proof;
import dev.serai.model.Model;
import dev.serai.resource.Finding;
import dev.serai.traffic.Comparison;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a change does to requests.
 *
 * @param findings errors first
 */
public record Impact(List<Finding> findings, List<Rerouting> reroutings, List<PolicyChange> policies) {
    public static final Impact NONE = new Impact(List.of(), List.of(), List.of());

    /** Without a base, every breach of an Invariant is news. */
    public static Impact withoutBase(Model model) {
        return new Impact(
                Proof.allIn(model, false).stream()
                        .flatMap(Proof::findings)
                        .sorted()
                        .toList(),
                List.of(),
                List.of());
    }

    /** @param whole whether the models hold a whole cluster, and not files that may leave objects out */
    public static Impact of(Model before, Model after, boolean whole) {
        return of(new Comparison(before, after), after, whole);
    }

    public static Impact of(Comparison comparison, Model after, boolean whole) {
        Harms harms = new Harms(comparison.after());
        ProtectionLosses losses = new ProtectionLosses(comparison, harms);
        Rerouting.Collector reroutings = new Rerouting.Collector();
        PolicyChange.Collector policies = new PolicyChange.Collector(comparison.after());
        List<ChangeCheck> checks = List.of(
                losses,
                new CloudedLosses(harms),
                new Handshakes(comparison, losses),
                new ClientAddresses(comparison, harms),
                new TrafficLosses(comparison, whole, harms),
                new Takeovers(comparison.after(), harms),
                new BackendExposures(comparison, harms),
                reroutings,
                policies);
        comparison.sweep(change -> checks.forEach(check -> check.judge(change)));
        checks.forEach(ChangeCheck::finish);
        List<Finding> findings = Stream.concat(
                        harms.all().stream(), new InvariantChange(comparison, after, whole).findings())
                .sorted()
                .toList();
        return new Impact(findings, reroutings.all(), policies.all());
    }
}
