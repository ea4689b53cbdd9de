package dev.serai.fleet;

import dev.serai.fleet.Ledger.Rejection;
import dev.serai.fleet.Ledger.Trial;
import dev.serai.resource.Json;
import dev.serai.resource.Selector;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The hub's next step with one set: what its ledger says now, and which revisions are still needed. */
final class Rollout {
    /** So that a member which rejects a template that others accept has one to go back to. */
    private static final int ALWAYS_KEPT = 3;

    private final ConstraintSet set;
    private final List<MemberReport> candidates;
    private final List<Revision> kept;
    private final Ledger ledger;
    private final Instant now;

    Rollout(History before, List<MemberReport> members, Instant now) {
        this.set = before.set();
        this.now = now;
        List<MemberReport> selected = members.stream()
                .filter(member -> member.listed() && set.selects(member.labels()))
                .toList();
        // Where the set runs dry, a template that denies everything does no harm.
        this.candidates = selected.stream()
                .filter(member -> member.isServed() && set.updating().matches(member.labels()))
                .sorted(Comparator.comparing(
                                (MemberReport member) -> set.enforcing().matches(member.labels()))
                        .thenComparing(MemberReport::name))
                .toList();
        Ledger heard = before.ledger();
        for (MemberReport member : selected) {
            heard = heard.hearing(
                    member.name(), member.progress(set).map(Progress::verdicts).orElse(Map.of()));
        }
        boolean forAll = set.clusters() != null
                && (set.updating().equals(Selector.ALL)
                        || !selected.isEmpty()
                                && members.stream().allMatch(MemberReport::listed)
                                && selected.stream()
                                        .allMatch(member -> set.updating().matches(member.labels())));
        History after = before.with(heard.with(forAll ? before.latest().number() : heard.released(), Trial.NONE));
        boolean news = before.latest().packed().isEmpty() || !after.untried().equals(before.untried());
        Trial trial =
                after.untried().isEmpty() ? Trial.NONE : next(before.ledger().trial(), news);
        this.kept = needed(after);
        this.ledger = after.ledger()
                .with(after.ledger().released(), trial)
                .about(kept.stream()
                        .flatMap(revision -> revision.contents().templates().stream())
                        .map(Wish::fingerprint)
                        .collect(Collectors.toSet()));
    }

    /** The ControllerRevisions that the set is to have, the newest first. */
    List<Map<String, Object>> revisions(Json object) {
        return kept.stream()
                .map(revision -> revision.toObject(object, revision.equals(kept.get(0)) ? ledger : revision.ledger()))
                .toList();
    }

    /** How long the member on trial has left before another gets its turn; empty if there is no other. */
    Optional<Duration> patience() {
        return candidates.size() < 2 || ledger.trial().equals(Trial.NONE)
                ? Optional.empty()
                : Optional.of(Duration.between(now, ledger.trial().deadline(candidates.size()))
                        .plusMillis(1));
    }

    /** @param news whether there are other templates to try than there were */
    private Trial next(Trial trial, boolean news) {
        List<String> names = candidates.stream().map(MemberReport::name).toList();
        int at = names.indexOf(trial.member());
        if (names.isEmpty()) {
            return trial;
        } else if (at < 0 || news) {
            return new Trial(names.get(Math.max(at, 0)), 0, now);
        }
        boolean unable = trial.turn() < names.size()
                && candidates.get(at).progress(set).filter(Progress::cannotTry).isPresent();
        return names.size() > 1 && (unable || !now.isBefore(trial.deadline(names.size())))
                ? new Trial(names.get((at + 1) % names.size()), trial.turn() + 1, now)
                : trial;
    }

    private static List<Revision> needed(History history) {
        Set<Long> numbers = new HashSet<>(Set.of(history.ledger().released()));
        history.revisions().stream().limit(ALWAYS_KEPT).forEach(revision -> numbers.add(revision.number()));
        // What the members hold while a later one is unsound or rejected, so that the status can name it.
        history.revisions().stream()
                .filter(revision -> revision.contents().problems().isEmpty()
                        && revision.contents().templates().stream()
                                .allMatch(template -> history.ledger().allows(template, "")))
                .findFirst()
                .ifPresent(whole -> numbers.add(whole.number()));
        Stream.concat(Stream.of(""), history.ledger().rejections().stream().map(Rejection::member))
                .distinct()
                .forEach(member -> {
                    numbers.addAll(history.share(member, true, true).sources());
                    numbers.addAll(history.share(member, false, true).sources());
                });
        return history.revisions().stream()
                .filter(revision -> numbers.contains(revision.number()))
                .toList();
    }
}
