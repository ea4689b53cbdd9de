package dev.serai.fleet;

import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** One set's status, from what is known of each member. */
final class Tally {
    private static final int NAMED = 10;

    private final ConstraintSet set;
    private final SortedMap<String, Trouble> failing = new TreeMap<>();
    private final SortedSet<String> awaited = new TreeSet<>();
    private int clusters;
    private int synced;
    private int enforced;
    private int unheard;
    private long violations;

    Tally(ConstraintSet set, List<MemberReport> members) {
        this.set = set;
        Set<String> selected = members.stream()
                .filter(member -> set.selects(member.labels()))
                .map(MemberReport::name)
                .collect(Collectors.toSet());
        for (MemberReport member : members) {
            if (!member.listed() && member.trouble() != null && set.clusters() != null) {
                failing.put(member.name(), member.trouble());
            } else if (selected.contains(member.name()) && !selected.contains(member.sameAs())) {
                count(member);
            }
        }
    }

    private void count(MemberReport member) {
        clusters++;
        Progress progress = member.sets() == null ? null : member.sets().get(set.name());
        if (member.trouble() != null) {
            failing.put(member.name(), member.trouble());
        } else if (progress == null || !progress.version().equals(set.version())) {
            unheard += progress == null && member.sets() == null ? 1 : 0;
            awaited.add(member.name());
        } else {
            synced += progress.synced() ? 1 : 0;
            enforced += progress.enforced() ? 1 : 0;
            violations += progress.violations();
            if (progress.trouble() != null) {
                failing.put(member.name(), progress.trouble());
            } else if (!progress.enforced()) {
                awaited.add(member.name());
            }
        }
    }

    /** Whether the stored status is likely right, and only members not yet heard from since a start say otherwise. */
    boolean isPremature(Json stored) {
        return unheard > 0
                && stored.get("status", "observedGeneration").integer(-1)
                        == Metadata.of(stored).generation()
                && stored.get("status", "clusters").integer(-1) == clusters;
    }

    Map<String, Object> fields(long generation) {
        return Map.of(
                "observedGeneration", generation,
                "clusters", clusters,
                "synced", synced,
                "enforced", enforced,
                "violations", violations,
                "summary",
                        synced + "/" + clusters + " synced, " + violations
                                + (violations == 1 ? " violation" : " violations"),
                "failing",
                        failing.entrySet().stream()
                                .limit(NAMED)
                                .map(each -> Map.of(
                                        "cluster",
                                        each.getKey(),
                                        "reason",
                                        each.getValue().reason(),
                                        "message",
                                        each.getValue().message()))
                                .toList());
    }

    /** @param offline whether there is no Gatekeeper to wait for */
    Condition ready(boolean offline) {
        if (!set.fault().isEmpty()) {
            return Condition.unmet(
                    "Ready", "Invalid", set.fault() + "; nothing of this set is removed until that is mended");
        }
        if (!failing.isEmpty()) {
            // A conflict is for the set's author to mend, whatever else the members suffer.
            Map.Entry<String, Trouble> first = Collections.min(
                    failing.entrySet(),
                    Comparator.comparing(each -> !each.getValue().reason().equals("Conflicted")));
            return Condition.unmet(
                    "Ready",
                    first.getValue().reason(),
                    first.getKey() + ": " + first.getValue().message()
                            + (failing.size() == 1 ? "" : "; " + (failing.size() - 1) + " more failing"));
        }
        if (clusters == 0) {
            return Condition.dangling("Ready", "NoMembers", "clusterSelector selects no member");
        }
        if (synced == clusters && (offline || enforced == clusters)) {
            return Condition.met("Ready", "Synced", "Every selected member holds this generation");
        }
        return new Condition(
                "Ready",
                Condition.Status.UNKNOWN,
                synced < clusters ? "Syncing" : "AwaitingGatekeeper",
                "Waiting for " + awaited.stream().limit(NAMED).collect(Collectors.joining(", "))
                        + (awaited.size() > NAMED ? " and " + (awaited.size() - NAMED) + " more" : ""),
                false);
    }
}
