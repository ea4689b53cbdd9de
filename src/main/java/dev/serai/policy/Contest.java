package dev.serai.policy;

import dev.serai.model.Defeat;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The winners and losers so far, while one kind's strategy goes through the policies on a path. */
final class Contest {
    final List<Provision> winners = new ArrayList<>();
    final List<Resolution.Loser> losers = new ArrayList<>();
    final List<Policy> applied = new ArrayList<>();
    boolean contested;

    void win(Policy policy) {
        applied.add(policy);
        winners.addAll(policy.block().provisions());
    }

    /** A policy without settings loses too, so that it is seen on the path. */
    void lose(Policy policy, Defeat defeat, Ref by) {
        List<Provision> provisions = policy.block().provisions();
        boolean empty =
                provisions.isEmpty() && policy.entry().merging().levels().splitsFields();
        lose(empty ? List.of(new Provision(List.of(), Json.of(Map.of()), policy.ref())) : provisions, defeat, by);
    }

    void lose(Collection<Provision> provisions, Defeat defeat, Ref by) {
        provisions.forEach(provision -> losers.add(new Resolution.Loser(provision, defeat, by)));
    }
}
