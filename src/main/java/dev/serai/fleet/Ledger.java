package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What the hub remembers of a set's roll-out. A template is known by its {@link Wish#fingerprint}.
 *
 * @param released the newest revision that was meant for every member; 0 if none was
 * @param accepted the templates that some member's Gatekeeper has accepted
 */
record Ledger(long released, SortedSet<String> accepted, List<Rejection> rejections, Trial trial) {
    static final Ledger EMPTY = new Ledger(0, new TreeSet<>(), List.of(), Trial.NONE);

    /** With these limits it fits into an annotation. */
    private static final int MOST_REJECTIONS = 200;

    private static final int LONGEST_WORDS = 400;

    record Rejection(String template, String member, String words) {}

    /**
     * Where the templates that no member has judged yet are being tried.
     *
     * @param turn how many members have had them before this one
     */
    record Trial(String member, int turn, Instant since) {
        static final Trial NONE = new Trial("", 0, Instant.EPOCH);

        private static final Duration PATIENCE = Duration.ofSeconds(10);
        private static final int MOST_DOUBLINGS = 5;

        /** The patience doubles once all have had a turn, or Gatekeepers that are merely slow would never be heard. */
        Instant deadline(int candidates) {
            return since.plus(PATIENCE.multipliedBy(1L << Math.min(turn / candidates, MOST_DOUBLINGS)));
        }
    }

    static Ledger of(Json json) {
        Json trial = json.get("trial");
        return new Ledger(
                json.get("released").integer(0),
                new TreeSet<>(json.get("accepted").texts()),
                json.get("rejections").items().stream()
                        .map(each -> new Rejection(
                                each.get("template").text(),
                                each.get("member").text(),
                                each.get("words").text()))
                        .toList(),
                new Trial(
                        trial.get("member").text(),
                        (int) trial.get("turn").integer(0),
                        Instant.ofEpochMilli(trial.get("since").integer(0))));
    }

    // Sorted, so that the same ledger is the same text.
    Map<String, Object> toMap() {
        return new TreeMap<>(Map.of(
                "released",
                released,
                "accepted",
                accepted,
                "rejections",
                rejections.stream()
                        .map(each -> new TreeMap<>(
                                Map.of("template", each.template, "member", each.member, "words", each.words)))
                        .toList(),
                "trial",
                new TreeMap<>(
                        Map.of("member", trial.member, "turn", trial.turn, "since", trial.since.toEpochMilli()))));
    }

    boolean allows(Wish template, String member) {
        return accepted.contains(template.fingerprint())
                && rejection(template.fingerprint(), member).isEmpty();
    }

    Optional<Rejection> rejection(String template, String member) {
        return rejections.stream()
                .filter(each -> each.template.equals(template) && each.member.equals(member))
                .findFirst();
    }

    Optional<Rejection> firstRejection(Wish template) {
        return rejections.stream()
                .filter(each -> each.template.equals(template.fingerprint()))
                .findFirst();
    }

    /** @param verdicts by template: Gatekeeper's error on that member, or nothing if it has accepted it */
    Ledger hearing(String member, Map<String, String> verdicts) {
        if (verdicts.isEmpty()) {
            return this;
        }
        SortedSet<String> good = new TreeSet<>(accepted);
        List<Rejection> bad = new ArrayList<>(rejections);
        verdicts.forEach((template, error) -> {
            Optional<Rejection> known = rejection(template, member);
            if (error.isEmpty()) {
                good.add(template);
                known.ifPresent(bad::remove);
            } else if (known.isEmpty() && (bad.size() < MOST_REJECTIONS || !accepted.contains(template))) {
                bad.add(new Rejection(template, member, Text.cut(error, LONGEST_WORDS)));
            }
        });
        return new Ledger(released, good, bad, trial);
    }

    /** Forgets the other templates. */
    Ledger about(Set<String> templates) {
        SortedSet<String> good = new TreeSet<>(accepted);
        good.retainAll(templates);
        return new Ledger(
                released,
                good,
                rejections.stream()
                        .filter(each -> templates.contains(each.template))
                        .toList(),
                trial);
    }

    Ledger with(long newlyReleased, Trial next) {
        return new Ledger(newlyReleased, accepted, rejections, next);
    }
}
