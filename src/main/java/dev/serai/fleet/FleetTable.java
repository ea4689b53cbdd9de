package dev.serai.fleet;

import dev.serai.resource.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How each member stands with each set that selects it. */
public record FleetTable(List<Column> sets, List<Row> members) {
    /** The reasons for which Serai leaves a member alone on purpose. */
    private static final Set<String> HOLDS =
            Set.of("Paused", "Terminating", "OpaIntegrationDisabled", "NamespaceScoped", "Duplicate");

    private static final Set<String> OF_THE_HUB = Set.of("ListingFailed", "PassFailed");

    /** The worst first. Only the last two are fine. */
    public enum State {
        FAILING,
        UNKNOWN,
        HELD,
        PENDING,
        SYNCED,
        UNSELECTED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** @param reason as in a set's status */
    public record Verdict(State state, String reason, String message) {}

    /**
     * @param violations of the last audit; 0 where the member has not said
     * @param revision the one that the member holds whole; 0 if none is known
     * @param latest whether that is the set's present one
     */
    public record Cell(Verdict verdict, boolean dryRun, long violations, long revision, boolean latest) {
        /** Of a member that has not said what it holds. */
        public Cell(Verdict verdict, boolean dryRun) {
            this(verdict, dryRun, 0, 0, false);
        }
    }

    /** @param fault empty if the set is sound */
    public record Column(String name, String fault) {}

    /**
     * @param verdict the member's own trouble, or else that of its worst cell
     * @param cells by the name of the set
     */
    public record Row(String name, Map<String, String> labels, Verdict verdict, Map<String, Cell> cells) {}

    /** @param doubt why no good report can be believed; empty if they can */
    public static FleetTable of(List<Json> sets, List<Json> members, String doubt) {
        List<ConstraintSet> read = sets.stream()
                .map(ConstraintSet::of)
                .sorted(Comparator.comparing(ConstraintSet::name))
                .toList();
        return new FleetTable(
                read.stream().map(set -> new Column(set.name(), set.fault())).toList(),
                members.stream().map(member -> row(member, read, doubt)).toList());
    }

    private static Row row(Json object, List<ConstraintSet> sets, String doubt) {
        MemberReport member = MemberReport.of(object);
        Verdict own = own(member, doubt);
        Map<String, Cell> cells = new TreeMap<>();
        sets.stream()
                .filter(set -> member.listed() && set.selects(member.labels()))
                .forEach(set -> cells.put(set.name(), cell(member, own, set)));
        Verdict worst = Stream.concat(Stream.of(own), cells.values().stream().map(Cell::verdict))
                .min(Comparator.comparing(Verdict::state))
                .orElse(own);
        return new Row(member.name(), member.labels(), worst, cells);
    }

    private static Verdict own(MemberReport member, String doubt) {
        Trouble trouble = member.trouble();
        // What keeps Serai from reading the hub is no member's fault.
        if (trouble != null && !doubt.isEmpty() && OF_THE_HUB.contains(trouble.reason())) {
            return new Verdict(State.UNKNOWN, "NotKnown", doubt);
        } else if (trouble != null && member.listed() && trouble.reason().equals("ListingFailed")) {
            return new Verdict(State.UNKNOWN, "NotKnown", "its source on the hub cannot be listed");
        } else if (trouble != null) {
            return new Verdict(
                    HOLDS.contains(trouble.reason()) ? State.HELD : State.FAILING, trouble.reason(), trouble.message());
        } else if (!doubt.isEmpty()) {
            return new Verdict(State.UNKNOWN, "NotKnown", doubt);
        } else if (!member.isServed()) {
            return new Verdict(State.UNKNOWN, "Connecting", "it has not answered yet");
        }
        return new Verdict(State.UNSELECTED, "NoSet", "no set selects it");
    }

    private static Cell cell(MemberReport member, Verdict own, ConstraintSet set) {
        boolean dryRun = !set.enforcing().matches(member.labels());
        Progress progress = member.progress(set).orElse(null);
        if (own.state != State.UNSELECTED) {
            return new Cell(own, dryRun);
        } else if (progress == null) {
            return new Cell(new Verdict(State.PENDING, "Syncing", "it has not had this generation yet"), dryRun);
        }
        return new Cell(verdict(progress, set), dryRun, progress.violations(), progress.revision(), progress.latest());
    }

    private static Verdict verdict(Progress progress, ConstraintSet set) {
        Trouble trouble = progress.trouble();
        if (trouble != null) {
            return new Verdict(State.FAILING, trouble.reason(), trouble.message());
        } else if (!set.fault().isEmpty()) {
            return new Verdict(State.FAILING, "Invalid", set.fault());
        } else if (!progress.synced()) {
            return new Verdict(State.PENDING, "Syncing", progress.waitsFor());
        } else if (!progress.enforced()) {
            return new Verdict(State.PENDING, "AwaitingGatekeeper", progress.waitsFor());
        }
        return new Verdict(State.SYNCED, progress.latest() ? "Synced" : "Staged", "");
    }
}
