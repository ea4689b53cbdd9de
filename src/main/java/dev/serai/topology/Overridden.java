package dev.serai.topology;

import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the policies that lose every rule on every path. */
final class Overridden {
    static final String REASON = "Overridden";

    private static final Set<Effective.Cause> TOLD_ELSEWHERE =
            Set.of(Effective.Cause.CONFLICT, Effective.Cause.NO_ISSUER, Effective.Cause.TERMINATING);

    private final Set<Ref> winners = new HashSet<>();
    private final Map<Ref, Effective.Shadowed> firstLoss = new HashMap<>();

    private Overridden() {}

    /** Listeners count for DNS and TLS. The other kinds act on requests, so only the paths of routes count. */
    static List<Finding> in(Inventory inventory, Paths paths) {
        Overridden tally = new Overridden();
        for (Gateway gateway : inventory.all(Gateway.class)) {
            tally.count(paths.ofListeners(gateway), Kinds.EXCLUSIVE);
        }
        for (Route route : inventory.all(Route.class)) {
            tally.count(paths.ofRoute(route), Kinds.MERGED);
        }
        return tally.firstLoss.entrySet().stream()
                .filter(loss -> !tally.winners.contains(loss.getKey()))
                .map(loss -> finding(loss.getValue()))
                .toList();
    }

    private void count(List<PolicyPath> paths, List<Kind> kinds) {
        for (PolicyPath path : paths) {
            for (Effective effective : path.policies()) {
                if (kinds.contains(effective.kind())) {
                    effective.rules().forEach(rule -> winners.add(rule.from()));
                    effective.shadowed().stream()
                            .filter(loss -> !TOLD_ELSEWHERE.contains(loss.cause()))
                            .forEach(loss -> firstLoss.putIfAbsent(loss.rule().from(), loss));
                }
            }
        }
    }

    private static Finding finding(Effective.Shadowed loss) {
        // A default that every route replaces may be there on purpose, such as one that denies all.
        String remedy = switch (loss.cause()) {
            case ATOMIC_DEFAULT -> "unless it is only a fallback, give it defaults with strategy merge, or overrides";
            case MERGED_DEFAULT -> "unless it is only a fallback, put its rules under overrides";
            case ATOMIC_OVERRIDE -> "give that policy strategy merge, or delete this one";
            default -> "change one of the two, or delete this one";
        };
        return Finding.warning(
                loss.rule().from(),
                REASON,
                "it has no effect on any path: %s loses because %s; %s"
                        .formatted(loss.rule().key(), loss.because(), remedy));
    }
}
