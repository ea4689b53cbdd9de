package dev.serai.policy;

import dev.serai.model.Defeat;
import dev.serai.policy.istio.AuthorizationPolicy;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Placeholder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Works out the effective policies of a path, each kind by the strategies that its entry names. */
public final class Resolver {
    private Resolver() {}

    /**
     * @param placed the least specific first, and on one step the senior
     * @return one for each kind that bears on the path, in the order of kinds
     */
    public static List<Resolution> resolve(Site site, List<Placed> placed) {
        Map<Kind, List<Placed>> byKind = new TreeMap<>();
        for (Placed each : placed) {
            if (bears(each, site)) {
                byKind.computeIfAbsent(each.policy().entry().kind(), kind -> new ArrayList<>())
                        .add(each);
            }
        }
        return byKind.values().stream()
                .map(rivals -> resolve(site, rivals, placed))
                .toList();
    }

    private static boolean bears(Placed placed, Site site) {
        Enforcing enforcing = placed.policy().entry().enforcing();
        boolean forWaypoints = enforcing.skips().contains(Skip.WAYPOINT)
                && (placed.level() == Level.CLASS || placed.level().isOnBackend());
        return enforcing.reaches(site.carried()) && !forWaypoints;
    }

    private static Resolution resolve(Site site, List<Placed> rivals, List<Placed> all) {
        Entry entry = rivals.get(0).policy().entry();
        Contest contest = new Contest();
        // A policy that names several steps of the path counts at the most specific where it applies.
        Map<Policy, Placed> standing = new LinkedHashMap<>();
        Map<Policy, Placed.Obstacle> stopped = new LinkedHashMap<>();
        for (Placed placed : rivals) {
            obstacle(placed, site).ifPresentOrElse(obstacle -> stopped.put(placed.policy(), obstacle), () -> {
                standing.remove(placed.policy());
                standing.put(placed.policy(), placed);
            });
        }
        List<Placed> ranked = List.copyOf(standing.values());
        stopped.keySet().removeAll(standing.keySet());
        switch (entry.merging().levels()) {
            case REPLACE, REPLACE_OR_PATCH -> Replacement.settle(ranked, site, contest);
            case PER_LISTENER -> perListener(rivals, standing, stopped, contest);
            case PER_FIELD -> perField(ranked, site, contest);
            case PER_PORT -> ranked.forEach(placed -> perPort(placed.policy(), site, contest));
            case DEFAULTS_OVERRIDES -> DefaultsOverrides.settle(ranked, contest);
            case ADDITIVE, ALLOW_DENY, LISTED -> ranked.forEach(placed -> add(placed, all, contest));
        }
        stopped.forEach((policy, obstacle) -> contest.lose(policy, obstacle.defeat(), obstacle.by()));
        return new Resolution(
                entry,
                List.copyOf(contest.winners),
                List.copyOf(contest.losers),
                List.copyOf(contest.applied),
                contest.winners.isEmpty()
                        ? List.of()
                        : entry.enforcing().requires().stream()
                                .filter(site.unmet()::contains)
                                .map(requirement -> requirement.unmet)
                                .toList(),
                contest.contested);
    }

    private static Optional<Placed.Obstacle> obstacle(Placed placed, Site site) {
        Policy policy = placed.policy();
        Enforcing enforcing = policy.entry().enforcing();
        if (!policy.targets().unread().isEmpty()) {
            return Optional.of(new Placed.Obstacle(Defeat.UNREAD_TARGET, placed.target()));
        }
        if (!enforcing.by(site.controller())) {
            return Optional.of(new Placed.Obstacle(Defeat.OTHER_CONTROLLER, site.gateway()));
        }
        Optional<Placed.Obstacle> first = Optional.ofNullable(placed.obstacle());
        for (Skip skip : enforcing.skips()) {
            first = first.or(() -> skip.of(placed, site));
        }
        return first;
    }

    // Even a listener's policy that is rejected or being deleted keeps the Gateway's out.
    private static void perListener(
            List<Placed> rivals, Map<Policy, Placed> standing, Map<Policy, Placed.Obstacle> stopped, Contest contest) {
        List<Placed> own = rivals.stream()
                .filter(placed -> placed.level() == Level.LISTENER
                        && placed.policy().targets().unread().isEmpty())
                .toList();
        Optional<Placed> holder = own.stream()
                .filter(placed -> !placed.policy().isWithdrawn())
                .findFirst()
                .or(() -> own.stream().findFirst());
        for (Placed placed :
                Stream.concat(own.stream(), rivals.stream()).distinct().toList()) {
            Placed.Obstacle obstacle = stopped.remove(placed.policy());
            if (obstacle != null) {
                contest.lose(placed.policy(), obstacle.defeat(), obstacle.by());
            } else if (holder.isPresent() && placed.level() != Level.LISTENER) {
                contest.lose(
                        placed.policy(), Defeat.LISTENER_POLICY, holder.get().ref());
            } else if (standing.containsKey(placed.policy())) {
                contest.win(placed.policy());
            }
        }
    }

    private static void perField(List<Placed> ranked, Site site, Contest contest) {
        Map<String, Provision> won = new TreeMap<>();
        boolean reordered = ranked.stream()
                .map(Placed::policy)
                .anyMatch(policy -> policy.isReordered()
                        || !Collections.disjoint(policy.entry().merging().reorderedBy(), site.annotations()));
        for (Placed placed : ranked.stream()
                .sorted(Comparator.comparing(Placed::level).reversed())
                .toList()) {
            contest.applied.add(0, placed.policy());
            for (Provision provision : placed.policy().block().provisions()) {
                Provision earlier = won.putIfAbsent(provision.key(), provision);
                if (earlier != null) {
                    contest.lose(List.of(provision), Defeat.SAME_FIELD, earlier.from());
                    contest.contested |= reordered;
                }
            }
        }
        contest.winners.addAll(won.values());
    }

    private static void perPort(Policy policy, Site site, Contest contest) {
        Json settings = policy.settings();
        Json chosen = settings.get("perPort").items().stream()
                .filter(entry -> Placeholder.isIn(entry.get("port").value())
                        || entry.get("port").integer(0) == site.port())
                .map(entry -> entry.get("tls"))
                .findFirst()
                .orElse(settings.get("default"));
        contest.applied.add(policy);
        contest.winners.addAll(Block.fields(chosen, field -> policy.ref()));
    }

    private static void add(Placed placed, List<Placed> all, Contest contest) {
        Policy policy = placed.policy();
        AuthorizationPolicy access = policy.access();
        Optional<Placed> closer =
                all.stream().filter(other -> displaces(other, placed)).findFirst();
        Optional<Placed> twin =
                all.stream().filter(other -> isTwin(other, placed)).findFirst();
        if (access != null && access.isIgnored()) {
            contest.lose(policy, Defeat.DRY_RUN, policy.ref());
        } else if (closer.isPresent()) {
            contest.lose(policy, Defeat.REPLACED, closer.get().ref());
        } else if (twin.isPresent()) {
            contest.lose(
                    policy,
                    closeness(placed) == 0 ? Defeat.SECOND_GLOBAL : Defeat.TWICE,
                    twin.get().ref());
        } else {
            contest.win(policy);
        }
    }

    // Kong runs one plugin of a name: the route's, else the Service's, else the global one. A disabled one is no rival.
    private static boolean displaces(Placed rival, Placed placed) {
        return closeness(rival) > closeness(placed)
                && isSameType(rival, placed)
                && !Boolean.TRUE.equals(
                        rival.policy().settings().get("disabled").value());
    }

    private static boolean isTwin(Placed rival, Placed placed) {
        return closeness(rival) == closeness(placed) && !placed.policy().isReserved() && isSameType(rival, placed);
    }

    // One that is for some consumers leaves the others to its rival.
    private static boolean isSameType(Placed rival, Placed placed) {
        String identity = placed.policy().entry().merging().identity();
        return !identity.isEmpty()
                && rival.ref().kind().group().equals(placed.ref().kind().group())
                && !rival.ref().equals(placed.ref())
                && !rival.policy().isReserved()
                && rival.policy()
                        .settings()
                        .get(identity)
                        .equals(placed.policy().settings().get(identity));
    }

    private static int closeness(Placed placed) {
        if (placed.level().isOnRoute()) {
            return 2;
        }
        return placed.level().isOnBackend() ? 1 : 0;
    }
}
