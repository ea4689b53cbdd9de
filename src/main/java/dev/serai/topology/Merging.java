package dev.serai.topology;

import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Kuadrant's defaults and overrides, for AuthPolicy and the rate-limit kinds. */
final class Merging {
    private final Map<String, Effective.Rule> winners = new TreeMap<>();
    private final List<Effective.Shadowed> losers = new ArrayList<>();

    private Merging() {}

    /**
     * Starts at the lowest policy and walks up; each changes the result by its own mode.
     *
     * @param ranked of one kind: the higher level first, and on one node the senior
     */
    static Effective of(List<Policy> ranked) {
        Merging result = new Merging();
        for (int i = ranked.size() - 1; i >= 0; i--) {
            result.meet(ranked.get(i));
        }
        return new Effective(
                ranked.get(0).kind(),
                true,
                List.copyOf(result.winners.values()),
                List.copyOf(result.losers),
                List.of());
    }

    private void meet(Policy policy) {
        Block block = policy.block();
        if (policy.terminating()) {
            lose(block.rules(), Effective.Cause.TERMINATING, policy.ref());
        } else if (block.merges()) {
            block.rules().forEach(rule -> merge(rule, block.overrides()));
        } else if (block.overrides()) {
            replaceWith(policy, Effective.Cause.ATOMIC_OVERRIDE);
        } else {
            winners.values().stream()
                    .filter(Block::acts)
                    .findFirst()
                    .ifPresentOrElse(
                            lower -> lose(block.rules(), Effective.Cause.ATOMIC_DEFAULT, lower.from()),
                            () -> replaceWith(policy, Effective.Cause.NOTHING_TO_GATE));
        }
    }

    private void merge(Effective.Rule rule, boolean overrides) {
        Effective.Rule lower = winners.putIfAbsent(rule.key(), rule);
        if (lower != null && overrides) {
            winners.put(rule.key(), rule);
            lose(List.of(lower), Effective.Cause.MERGED_OVERRIDE, rule.from());
        } else if (lower != null) {
            lose(List.of(rule), Effective.Cause.MERGED_DEFAULT, lower.from());
        }
    }

    private void replaceWith(Policy policy, Effective.Cause cause) {
        lose(winners.values(), cause, policy.ref());
        winners.clear();
        policy.block().rules().forEach(rule -> winners.put(rule.key(), rule));
    }

    private void lose(Collection<Effective.Rule> rules, Effective.Cause cause, Ref by) {
        rules.forEach(rule -> losers.add(new Effective.Shadowed(rule, cause, by)));
    }
}
