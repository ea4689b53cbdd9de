package dev.serai.checks;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Defeat;
import dev.serai.model.Guards;
import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.Route;
import dev.serai.model.Way;
import dev.serai.policy.Attaching;
import dev.serai.policy.Entry;
import dev.serai.policy.Provision;
import dev.serai.policy.Resolution;
import dev.serai.readers.policies.PolicyGuards;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the policies that their vendor does not enforce, and those that lose every rule on every path. */
final class IneffectivePolicies implements Check {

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
            Defeat.WIDER_HOSTNAME,
            "give the route the listener's hostname",
            Defeat.LISTENER_SET,
            "attach the route to a listener of the Gateway itself",
            Defeat.GROUP_OMITTED,
            "set the target's group to " + GatewayApi.GROUP,
            Defeat.SHARED_PORT,
            "aim it at the whole Gateway",
            Defeat.SHARED_PATH,
            "target both routes, or give each a path of its own",
            Defeat.SECOND_GLOBAL,
            "keep one of the two",
            Defeat.TWICE,
            "put their settings in one",
            Defeat.UNUSABLE,
            "see its status for what to change");

    private record Skipping(Ref policy, Defeat defeat) {}

    @Override
    public void run(Configuration configuration, Consumer<Finding> findings) {
        Model model = configuration.model();
        Tally tally = new Tally();
        for (Part part : model.find(Key.ROUTES)) {
            for (Route route : model.routes(part)) {
                route.rules().forEach(rule -> tally.count(route.way(rule)));
            }
        }
        model.gateways()
                .forEach(gateway -> Stream.concat(gateway.listeners().stream(), gateway.notes().keySet().stream())
                        .forEach(listener -> tally.count(listener.way())));
        tally.skipped.values().forEach(findings);
        tally.firstLoss.values().stream()
                .filter(loser -> !tally.winners.contains(loser.provision().from()))
                .map(IneffectivePolicies::overridden)
                .forEach(findings);
    }

    private static final class Tally {
        private final Set<Guards> counted = new HashSet<>();
        private final Set<Ref> winners = new HashSet<>();
        private final Map<Ref, Resolution.Loser> firstLoss = new HashMap<>();
        private final Map<Skipping, Finding> skipped = new HashMap<>();

        /** Listeners count for the kinds that act on them. The others act on requests, so the ways of routes count. */
        private void count(Way way) {
            boolean listener = way.rule() == null;
            for (Way.Leg leg : way.legs()) {
                if (leg.guards() instanceof PolicyGuards guards && (listener || counted.add(guards))) {
                    for (Resolution resolution : guards.resolutions()) {
                        boolean concerned = resolution.entry().actsOnListeners() == listener;
                        if (concerned && resolution.entry().attaching().aims()) {
                            rank(resolution);
                        }
                        for (Resolution.Loser loser : resolution.losers()) {
                            if (concerned || listener && loser.defeat() == Defeat.OTHER_CONTROLLER) {
                                skip(resolution.entry(), loser, way);
                            }
                        }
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

        private void skip(Entry entry, Resolution.Loser loser, Way way) {
            String remedy = SKIPPED.get(loser.defeat());
            Ref policy = loser.provision().from();
            // What an annotation names is most often meant for an Ingress, or for another Gateway.
            if (remedy != null
                    && !(entry.attaches(Attaching.Method.ANNOTATION) && loser.defeat() == Defeat.OTHER_CONTROLLER)) {
                skipped.computeIfAbsent(
                        new Skipping(policy, loser.defeat()),
                        key -> Finding.warning(
                                FieldRef.of(policy),
                                Reason.NotEnforced,
                                "%s is not enforced on %s%s, because %s; %s"
                                        .formatted(
                                                entry.isInline() ? "its " + entry.root() : "it",
                                                way.rule() == null
                                                        ? ""
                                                        : way.rule().route() + " via ",
                                                way.listener(),
                                                loser.defeat().because(loser.by()),
                                                remedy)));
            }
        }
    }

    private static Finding overridden(Resolution.Loser loser) {
        return Finding.warning(
                FieldRef.of(loser.provision().from()),
                Reason.Overridden,
                "it has no effect on any path: %s loses because %s; %s"
                        .formatted(
                                loser.provision().key(),
                                loser.defeat().because(loser.by()),
                                OUTRANKED.get(loser.defeat())));
    }
}
