package dev.serai.policy;

import dev.serai.model.Defeat;
import dev.serai.resource.Ref;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Kuadrant's strategy. It starts at the lowest policy and walks up; each changes the result by its own mode. */
final class DefaultsOverrides {
    private final Map<String, Provision> winners = new TreeMap<>();
    private final Contest contest;

    private DefaultsOverrides(Contest contest) {
        this.contest = contest;
    }

    static void settle(List<Placed> ranked, Contest contest) {
        DefaultsOverrides result = new DefaultsOverrides(contest);
        for (int i = ranked.size() - 1; i >= 0; i--) {
            result.meet(ranked.get(i).policy());
        }
        contest.winners.addAll(result.winners.values());
        Set<Ref> sources = new HashSet<>();
        contest.winners.forEach(winner -> sources.add(winner.from()));
        for (Placed placed : ranked) {
            if (sources.contains(placed.ref())) {
                contest.applied.add(placed.policy());
            }
        }
    }

    private void meet(Policy policy) {
        Block block = policy.block();
        List<String> gates = policy.entry().merging().gates();
        switch (block.mode()) {
            case MERGED_DEFAULTS -> block.provisions().forEach(provision -> merge(provision, false));
            case MERGED_OVERRIDES -> block.provisions().forEach(provision -> merge(provision, true));
            case ATOMIC_OVERRIDES -> replaceWith(policy, Defeat.ATOMIC_OVERRIDE);
            default ->
                winners.values().stream()
                        .filter(winner -> !gates.contains(winner.place().get(0)))
                        .findFirst()
                        .ifPresentOrElse(
                                lower -> contest.lose(policy, Defeat.ATOMIC_DEFAULT, lower.from()),
                                () -> replaceWith(policy, Defeat.NOTHING_TO_GATE));
        }
    }

    private void merge(Provision provision, boolean overrides) {
        Provision lower = winners.putIfAbsent(provision.key(), provision);
        if (lower != null && overrides) {
            winners.put(provision.key(), provision);
            contest.lose(List.of(lower), Defeat.MERGED_OVERRIDE, provision.from());
        } else if (lower != null) {
            contest.lose(List.of(provision), Defeat.MERGED_DEFAULT, lower.from());
        }
    }

    private void replaceWith(Policy policy, Defeat defeat) {
        contest.lose(winners.values(), defeat, policy.ref());
        winners.clear();
        policy.block().provisions().forEach(provision -> winners.put(provision.key(), provision));
    }
}
