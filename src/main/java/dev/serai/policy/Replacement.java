package dev.serai.policy;

import dev.serai.model.Defeat;
import dev.serai.resource.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The most specific policy replaces the others whole, even if it is empty. With Envoy Gateway's {@code mergeType}, a
 * route's or a rule's is merged into one parent: the most specific policy above the route.
 */
final class Replacement {
    private Replacement() {}

    static void settle(List<Placed> ranked, Site site, Contest contest) {
        List<Placed> rivals = new ArrayList<>(ranked);
        rivals.removeIf(placed -> !hasEffect(placed.policy(), site, contest));
        // The most specific first, and on one step the senior.
        rivals.sort(Comparator.comparing(Placed::level).reversed());
        while (!rivals.isEmpty()) {
            Placed child = rivals.remove(0);
            boolean merges = child.policy().block().mode() != Block.Mode.PLAIN
                    && child.level().isOnRoute();
            Policy parent = rivals.stream()
                    .filter(placed -> merges && !placed.level().isOnRoute())
                    .map(Placed::policy)
                    .findFirst()
                    .orElse(null);
            if (win(child, parent, site, contest)) {
                Defeat defeat = merges ? Defeat.OTHER_PARENT : replacedBy(child);
                rivals.stream()
                        .filter(placed -> placed.policy() != parent)
                        .forEach(placed -> contest.lose(placed.policy(), defeat, child.ref()));
                return;
            }
            contest.lose(child.policy(), Defeat.UNUSABLE, site.gateway());
        }
    }

    private static Defeat replacedBy(Placed winner) {
        return winner.level().isOnRoute()
                        && winner.policy().entry().merging().levels() == Merging.Levels.REPLACE_OR_PATCH
                ? Defeat.NOT_MERGED
                : Defeat.REPLACED;
    }

    // On connections, a policy with none of the fields that apply there displaces nothing.
    private static boolean hasEffect(Policy policy, Site site, Contest contest) {
        if (site.carriesRequests()
                || policy.entry().enforcing().onConnections().isEmpty()
                || policy.block().provisions().stream().anyMatch(provision -> applies(policy, provision, site))) {
            return true;
        }
        contest.lose(policy, Defeat.CONNECTIONS_ONLY, site.owner());
        return false;
    }

    private static boolean applies(Policy policy, Provision provision, Site site) {
        List<String> fields = policy.entry().enforcing().onConnections();
        return site.carriesRequests() || fields.isEmpty() || fields.contains(provision.key());
    }

    /** False, and nothing is decided, if the vendor would ignore the result. */
    private static boolean win(Placed placed, @Nullable Policy parent, Site site, Contest contest) {
        Policy child = placed.policy();
        List<Provision> result = child.block().provisions();
        Json own = child.settings();
        if (parent != null) {
            result = Block.fields(
                    SpecPatch.merge(child, parent.settings(), own),
                    field -> own.get(field).exists() ? child.ref() : parent.ref());
        }
        if (placed.level().isOnRoute()
                && child.entry().enforcing().skips().contains(Skip.UNUSABLE_CREDENTIALS)
                && CredentialFaults.areUnusable(Provision.assemble(result), site)) {
            return false;
        }
        if (parent != null) {
            contest.applied.add(parent);
            parent.block().provisions().stream()
                    .filter(provision -> own.get(provision.key()).exists())
                    .forEach(provision -> contest.lose(List.of(provision), Defeat.PATCHED, child.ref()));
        }
        contest.applied.add(child);
        for (Provision provision : result) {
            if (applies(child, provision, site)) {
                contest.winners.add(provision);
            } else {
                contest.lose(List.of(provision), Defeat.CONNECTIONS_ONLY, site.owner());
            }
        }
        return true;
    }
}
