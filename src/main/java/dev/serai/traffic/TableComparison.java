package dev.serai.traffic;

import dev.serai.model.Defence;
import dev.serai.model.FieldTest;
import dev.serai.model.Match;
import dev.serai.model.Profile;
import dev.serai.model.Request;
import dev.serai.model.Way;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The witnesses of two tables for one region. Any request that the two treat differently is won by the same two rules as
 * one of these, and passes the same tests of their guards.
 *
 * <p>Two matches that are on both sides, ranked as before, cannot win on one side each. So it asks only about a kept match
 * whose rule acts otherwise, and about each match that came, went or moved, with those that overlap it.
 */
final class TableComparison {
    private static final int MOST_PAIRS = 1_000_000;

    private final Witnesses witnesses;
    private final HostRegion region;
    private final Side before;
    private final Side after;
    private final Set<Request> requests = new LinkedHashSet<>();
    private final List<Candidate> unsettled = new ArrayList<>(0);
    private int pairs;
    private boolean cutShort;

    /** @param byMatch in order */
    private record Side(@Nullable HostTable table, Map<Match, List<Candidate>> byMatch) {
        static Side of(@Nullable HostTable table) {
            Map<Match, List<Candidate>> byMatch = new LinkedHashMap<>();
            (table == null ? List.<Candidate>of() : table.candidates())
                    .forEach(candidate -> byMatch.computeIfAbsent(candidate.match(), match -> new ArrayList<>(1))
                            .add(candidate));
            return new Side(table, byMatch);
        }

        @Nullable
        Candidate first(Match match) {
            List<Candidate> all = byMatch.get(match);
            return all == null ? null : all.get(0);
        }

        Witnesses.Goal winning(@Nullable Match match) {
            return table == null ? Witnesses.Goal.ANY : table.winning(match);
        }

        Stream<Match> overlapping(Match match) {
            return table == null
                    ? Stream.empty()
                    : table.overlapping(match).map(Candidate::match).distinct();
        }
    }

    TableComparison(Witnesses witnesses, HostRegion region, @Nullable HostTable before, @Nullable HostTable after) {
        this.witnesses = witnesses;
        this.region = region;
        this.before = Side.of(before);
        this.after = Side.of(after);
        compare();
    }

    Set<Request> requests() {
        return requests;
    }

    /** The rules for which the search was cut short. */
    List<Candidate> unsettled() {
        return unsettled;
    }

    boolean isComplete() {
        return !cutShort;
    }

    private void compare() {
        List<Match> keptBefore = before.byMatch.keySet().stream()
                .filter(after.byMatch::containsKey)
                .toList();
        List<Match> keptAfter = after.byMatch.keySet().stream()
                .filter(before.byMatch::containsKey)
                .toList();
        Set<Match> kept = new HashSet<>();
        for (int i = 0; i < keptBefore.size(); i++) {
            if (keptBefore.get(i).equals(keptAfter.get(i))) {
                kept.add(keptBefore.get(i));
            }
        }
        for (Match match : after.byMatch.keySet()) {
            if (!kept.contains(match)) {
                add(null, match, Witnesses.Goal.ANY);
                before.overlapping(match).forEach(old -> add(old, match, Witnesses.Goal.ANY));
                addRivalled(after, match, kept);
            } else if (!actsAlike(match)) {
                add(match, match, Witnesses.Goal.ANY);
                addRivalled(before, match, kept);
                addRivalled(after, match, kept);
            }
        }
        for (Match match : before.byMatch.keySet()) {
            if (!kept.contains(match)) {
                add(match, null, Witnesses.Goal.ANY);
                after.overlapping(match).filter(kept::contains).forEach(now -> add(match, now, Witnesses.Goal.ANY));
                addRivalled(before, match, kept);
            }
        }
    }

    private boolean actsAlike(Match match) {
        List<Candidate> was = before.byMatch.getOrDefault(match, List.of());
        List<Candidate> is = after.byMatch.getOrDefault(match, List.of());
        return was.size() == is.size()
                && IntStream.range(0, was.size())
                        .allMatch(i -> was.get(i)
                                        .route()
                                        .hostnames()
                                        .equals(is.get(i).route().hostnames())
                                && was.get(i).route().rules().size()
                                        == is.get(i).route().rules().size()
                                && was.get(i).way().actsLike(is.get(i).way()));
    }

    /** A changed rule also bears on requests that it does not win: as a tie, by another's pick, or by its path alone. */
    private void addRivalled(Side side, Match match, Set<Match> kept) {
        HostTable table = Objects.requireNonNull(side.table);
        Candidate changed = Objects.requireNonNull(side.first(match));
        Map<Witnesses.Goal, Match> rivalling = new LinkedHashMap<>();
        if (table.mayTie()) {
            side.byMatch.getOrDefault(match, List.of()).stream()
                    .flatMap(table::rivalling)
                    .forEach(goal -> rivalling.put(goal, match));
        }
        for (Profile vendor : HostTable.rematched(changed.way()).keySet()) {
            Matching.of(changed.written(), vendor)
                    .forEach(rematched -> rivalling.put(table.picking(vendor, rematched), rematched));
            if (kept.contains(match)) {
                add(match, match, table.picking(vendor, null));
            }
        }
        Defence own = changed.way().defence();
        rivalling.forEach((goal, rival) -> side.overlapping(rival)
                .filter(other -> kept.contains(other)
                        && !own.equals(
                                Objects.requireNonNull(side.first(other)).way().defence()))
                .forEach(other -> add(other, other, goal)));
        if (table.profile().pathFirst()) {
            match.fields()
                    .forEach(field -> requests.addAll(witnesses
                            .passing(region, List.of(match.tests().get(0), field.negate()), List.of())
                            .requests()));
        }
    }

    /** @param old null for no rule, and so is {@code now} */
    private void add(@Nullable Match old, @Nullable Match now, Witnesses.Goal also) {
        List<Candidate> both = new ArrayList<>(2);
        Optional.ofNullable(old).map(before::first).ifPresent(both::add);
        Optional.ofNullable(now).map(after::first).ifPresent(both::add);
        boolean complete = ++pairs <= MOST_PAIRS;
        if (complete) {
            List<FieldTest> splitters = new ArrayList<>(0);
            both.forEach(candidate -> splitters.addAll(candidate.way().distinctions(region.hostname())));
            Witnesses.Found found = witnesses.reaching(
                    region, List.of(before.winning(old), after.winning(now), also), List.of(), splitters);
            requests.addAll(found.requests());
            complete = found.complete();
        }
        cutShort |= !complete;
        if (!complete
                && both.size() == 2
                && mayLose(both.get(0).way(), both.get(1).way())) {
            unsettled.add(both.get(1));
        }
    }

    private boolean mayLose(Way old, Way now) {
        Defence had = old.defence();
        return (!had.guards().isEmpty() || !had.fixed().verdicts().isEmpty()) && !had.equals(now.defence());
    }
}
