package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.policy.Attaching;
import dev.serai.policy.Defeat;
import dev.serai.policy.Entry;
import dev.serai.policy.Provision;
import dev.serai.policy.Resolution;
import dev.serai.resource.Finding;
import dev.serai.resource.Ref;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the policies that their vendor does not enforce, and those that lose every rule on every path. */
final class Ineffective {
    static final String OVERRIDDEN = "Overridden";
    static final String NOT_ENFORCED = "NotEnforced";

    // A default that every route replaces may be there on purpose, such as one that denies all.
    private static final Map<Defeat, String> OUTRANKED = Map.of(
            Defeat.ATOMIC_DEFAULT, "unless it is only a fallback, give it defaults with strategy merge, or overrides",
            Defeat.MERGED_DEFAULT, "unless it is only a fallback, put its rules under overrides",
            Defeat.ATOMIC_OVERRIDE, "give that policy strategy merge, or delete this one",
            Defeat.MERGED_OVERRIDE, "change one of the two, or delete this one",
            Defeat.NOTHING_TO_GATE, "change one of the two, or delete this one",
            Defeat.LISTENER_POLICY, "change one of the two, or delete this one",
            Defeat.REPLACED, "unless it is only a fallback, repeat its settings in that policy",
            Defeat.OTHER_PARENT, "unless it is only a fallback, repeat its settings in that policy",
            Defeat.NOT_MERGED, "unless it is only a fallback, give that policy mergeType: StrategicMerge");

    private static final Map<Defeat, String> SKIPPED = Map.of(
            Defeat.OTHER_CONTROLLER,
                    "use what that controller offers or, if it is only renamed, set topology.controller-aliases",
            Defeat.WIDER_HOSTNAME, "give the route the listener's hostname",
            Defeat.LISTENER_SET, "attach the route to a listener of the Gateway itself",
            Defeat.GROUP_OMITTED, "set the target's group to " + GatewayApi.GROUP,
            Defeat.SHARED_PORT, "aim it at the whole Gateway",
            Defeat.SHARED_PATH, "target both routes, or give each a path of its own",
            Defeat.UNUSABLE, "see its status for what to change");

    private record Skipping(Ref policy, Defeat defeat) {}

    private final Set<Leg> counted = new HashSet<>();
    private final Set<Ref> winners = new HashSet<>();
    private final Map<Ref, Resolution.Loser> firstLoss = new HashMap<>();
    private final Map<Skipping, Finding> skipped = new HashMap<>();

    private Ineffective() {}

    static List<Finding> in(Inventory inventory, Paths paths) {
        Ineffective tally = new Ineffective();
        for (Route route : inventory.all(Route.class)) {
            paths.ofRoute(route).forEach(guard -> tally.count(guard, false));
        }
        for (Gateway gateway : inventory.all(Gateway.class)) {
            paths.ofListeners(gateway).forEach(guard -> tally.count(guard, true));
        }
        return Stream.concat(
                        tally.skipped.values().stream(),
                        tally.firstLoss.entrySet().stream()
                                .filter(loss -> !tally.winners.contains(loss.getKey()))
                                .map(loss -> overridden(loss.getValue())))
                .toList();
    }

    /** Listeners count for the kinds that act on them. The others act on requests, so the paths of routes count. */
    private void count(Guard guard, boolean listener) {
        if (listener || counted.addAll(guard.legs())) {
            for (Leg leg : guard.legs()) {
                for (Resolution resolution : leg.resolutions()) {
                    boolean concerned = resolution.entry().actsOnListeners() == listener;
                    if (concerned && resolution.entry().attaching().aims()) {
                        rank(resolution);
                    }
                    resolution.losers().stream()
                            .filter(loser -> concerned || listener && loser.defeat() == Defeat.OTHER_CONTROLLER)
                            .forEach(loser -> skip(resolution.entry(), loser, guard.path()));
                }
            }
        }
    }

    private void rank(Resolution resolution) {
        Set<String> keys = new HashSet<>();
        for (Provision winner : resolution.winners()) {
            winners.add(winner.from());
            keys.add(winner.key());
        }
        boolean replaces = resolution.entry().merging().levels().splitsFields();
        for (Resolution.Loser loser : resolution.losers()) {
            Provision lost = loser.provision();
            // Setting a field anew lower down is what levels are for. Dropping one is what people miss.
            if (loser.defeat() == Defeat.PATCHED) {
                winners.add(lost.from());
            } else if (OUTRANKED.containsKey(loser.defeat()) && !(replaces && keys.contains(lost.key()))) {
                firstLoss.putIfAbsent(lost.from(), loser);
            }
        }
    }

    private void skip(Entry entry, Resolution.Loser loser, PolicyPath path) {
        String remedy = SKIPPED.get(loser.defeat());
        Ref policy = loser.provision().from();
        // What an annotation names is most often meant for an Ingress, or for another Gateway.
        if (remedy != null && !entry.attaches(Attaching.Way.ANNOTATION)) {
            skipped.computeIfAbsent(
                    new Skipping(policy, loser.defeat()),
                    key -> Finding.warning(
                            policy,
                            NOT_ENFORCED,
                            "%s is not enforced on %s%s, because %s; %s"
                                    .formatted(
                                            entry.isInline() ? "its " + entry.root() : "it",
                                            path.end().isListener()
                                                    ? ""
                                                    : path.end().object() + " via ",
                                            path.listener(),
                                            loser.defeat().because(loser.by()),
                                            remedy)));
        }
    }

    private static Finding overridden(Resolution.Loser loser) {
        return Finding.warning(
                loser.provision().from(),
                OVERRIDDEN,
                "it has no effect on any path: %s loses because %s; %s"
                        .formatted(
                                loser.provision().key(),
                                loser.defeat().because(loser.by()),
                                OUTRANKED.get(loser.defeat())));
    }
}
