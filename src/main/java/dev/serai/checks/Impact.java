package dev.serai.checks;

import dev.serai.model.Model;
import dev.serai.resource.Finding;
import dev.serai.traffic.Comparison;
import java.util.List;

/**
 * What a change does to requests.
 *
 * @param findings errors first
 */
public record Impact(List<Finding> findings, List<Rerouting> reroutings, List<PolicyChange> policies) {
    public static final Impact NONE = new Impact(List.of(), List.of(), List.of());

    /** @param whole whether the models hold a whole cluster, and not files that may leave objects out */
    public static Impact of(Model before, Model after, boolean whole) {
        Comparison comparison = new Comparison(before, after);
        Harms harms = new Harms(comparison.after());
        ProtectionLosses losses = new ProtectionLosses(comparison, harms);
        Rerouting.Collector reroutings = new Rerouting.Collector();
        PolicyChange.Collector policies = new PolicyChange.Collector(comparison.after());
        List<ChangeCheck> checks = List.of(
                losses,
                new Handshakes(comparison, losses),
                new ClientAddresses(comparison, harms),
                new TrafficLosses(comparison, whole, harms),
                new Takeovers(comparison.after(), harms),
                new BackendExposures(comparison, harms),
                reroutings,
                policies);
        comparison.sweep(change -> checks.forEach(check -> check.judge(change)));
        checks.forEach(ChangeCheck::finish);
        return new Impact(harms.all(), reroutings.all(), policies.all());
    }
}
