package dev.serai.fleet;

import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One set's status, from what is known of each member. */
public final class Tally {
    private static final int NAMED = 10;

    private final ConstraintSet set;
    private final boolean offline;
    private final SortedMap<String, Trouble> failing = new TreeMap<>();
    private final SortedMap<String, Progress> reports = new TreeMap<>();

    /** With what each waits for, if that is known. */
    private final SortedMap<String, String> awaited = new TreeMap<>();

    private int clusters;
    private int unheard;

    /** @param offline whether there is no Gatekeeper to wait for, and no record of what the members had before */
    Tally(ConstraintSet set, List<MemberReport> members, boolean offline) {
        this.set = set;
        this.offline = offline;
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

    public static List<Tally> of(List<Json> sets, List<Json> members) {
        List<MemberReport> reports = members.stream().map(MemberReport::of).toList();
        return sets.stream()
                .map(set -> new Tally(ConstraintSet.of(set), reports, false))
                .toList();
    }

    private void count(MemberReport member) {
        clusters++;
        Progress progress = member.progress(set).orElse(null);
        if (member.trouble() != null) {
            failing.put(member.name(), member.trouble());
        } else if (progress == null) {
            unheard += member.sets() == null ? 1 : 0;
            awaited.put(member.name(), "");
        } else {
            reports.put(member.name(), progress);
            Trouble trouble = progress.trouble();
            if (trouble != null && !(offline && trouble.reason().equals(Trouble.NO_REVISION))) {
                failing.put(member.name(), trouble);
            } else if (trouble == null && !(offline ? progress.synced() : progress.enforced())) {
                awaited.put(member.name(), progress.waitsFor());
            }
        }
    }

    public String name() {
        return set.name();
    }

    /** How many members are selected, and how many of them are synced, enforced, and so on. */
    public Map<String, Integer> members() {
        return Map.of(
                "selected", clusters,
                "synced", those(Progress::synced),
                "enforced", those(Progress::enforced),
                "audited", those(Progress::audited),
                "updated", those(Progress::latest),
                "failing", failing.size());
    }

    /** What the audits so far have found. That is empty, and not 0, while some audit is missing. */
    public OptionalLong violations() {
        long found = reports.values().stream().mapToLong(Progress::violations).sum();
        return found > 0 || clusters > 0 && those(Progress::audited) == clusters
                ? OptionalLong.of(found)
                : OptionalLong.empty();
    }

    /** Whether the stored status is likely right, and only members not yet heard from since a start say otherwise. */
    boolean isPremature(Json stored) {
        return unheard > 0
                && stored.get("status", "observedGeneration").integer(-1)
                        == Metadata.of(stored).generation()
                && stored.get("status", "clusters").integer(-1) == clusters;
    }

    /** A null removes its field. */
    Map<String, @Nullable Object> fields() {
        Map<String, @Nullable Object> fields = new HashMap<>(Map.of(
                "observedGeneration", set.generation(),
                "clusters", clusters,
                "synced", those(Progress::synced),
                "enforced", those(Progress::enforced),
                "audited", those(Progress::audited),
                "summary", summary(),
                "revisions", revisions(),
                "failing",
                        failing.entrySet().stream()
                                .limit(NAMED)
                                .map(each -> Map.of(
                                        "cluster", each.getKey(),
                                        "reason", each.getValue().reason(),
                                        "message", each.getValue().message()))
                                .toList()));
        fields.put("violations", violations().isPresent() ? violations().getAsLong() : null);
        return fields;
    }

    private String summary() {
        long found = violations().orElse(-1);
        int audited = those(Progress::audited);
        int behind = those(progress -> progress.synced() && !progress.latest());
        return those(Progress::synced) + "/" + clusters + " synced"
                + (found < 0 ? "" : ", " + found + (found == 1 ? " violation" : " violations"))
                + (audited < clusters ? ", " + audited + " audited" : "")
                + (behind > 0 ? ", " + behind + " not updated" : "");
    }

    /** Who has which, the newest first. */
    private List<Map<String, Object>> revisions() {
        SortedMap<Long, List<String>> holders = reports.entrySet().stream()
                .filter(each -> each.getValue().revision() > 0)
                .collect(Collectors.groupingBy(
                        each -> each.getValue().revision(),
                        () -> new TreeMap<Long, List<String>>(Comparator.reverseOrder()),
                        Collectors.mapping(Map.Entry::getKey, Collectors.toList())));
        return holders.entrySet().stream()
                .map(each -> Map.<String, Object>of(
                        "revision", each.getKey(),
                        "latest", those(progress -> progress.latest() && progress.revision() == each.getKey()) > 0,
                        "clusters", each.getValue().size(),
                        "names", each.getValue().stream().limit(NAMED).toList()))
                .toList();
    }

    public Condition ready() {
        if (!set.fault().isEmpty()) {
            return Condition.unmet("Ready", "Invalid", set.fault() + ". What is in force stays until that is mended");
        } else if (!failing.isEmpty()) {
            return firstFailure();
        } else if (clusters == 0) {
            return Condition.dangling("Ready", "NoMembers", "clusterSelector selects no member");
        } else if (!awaited.isEmpty()) {
            return waiting();
        }
        int updated = those(Progress::latest);
        return updated == clusters
                ? Condition.met("Ready", "Synced", "Every selected member holds this generation")
                : Condition.met(
                        "Ready",
                        "Staged",
                        updated + " of " + clusters + " members hold this generation, and the rest an earlier one");
    }

    private Condition firstFailure() {
        // A conflict is for the set's author to mend, whatever else the members suffer.
        Map.Entry<String, Trouble> first = Collections.min(
                failing.entrySet(),
                Comparator.comparing(each -> !each.getValue().reason().equals(Trouble.CONFLICTED)));
        String reason = first.getValue().reason();
        return new Condition(
                "Ready",
                Condition.Status.FALSE,
                reason,
                first.getKey() + ": " + first.getValue().message()
                        + (failing.size() == 1 ? "" : "; " + (failing.size() - 1) + " more failing"),
                // Files do not show what a member syncs of its own accord.
                offline && reason.equals(Trouble.NOT_SYNCED));
    }

    private Condition waiting() {
        String why = awaited.entrySet().stream()
                .filter(each -> !each.getValue().isEmpty())
                .map(each -> "; on " + each.getKey() + ", " + each.getValue())
                .findFirst()
                .orElse("");
        return new Condition(
                "Ready",
                Condition.Status.UNKNOWN,
                those(Progress::synced) < clusters ? "Syncing" : "AwaitingGatekeeper",
                "Waiting for " + awaited.keySet().stream().limit(NAMED).collect(Collectors.joining(", "))
                        + (awaited.size() > NAMED ? " and " + (awaited.size() - NAMED) + " more" : "") + why,
                false);
    }

    private int those(Predicate<Progress> test) {
        return (int) reports.values().stream().filter(test).count();
    }
}
