package dev.serai.traffic;

import dev.serai.model.FieldTest;
import dev.serai.model.Match;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Candidates, filed by what their paths start with, in lower case, and then by their rarest exact field, so that a look-up does not grow
 * with the number of routes. Immutable.
 */
final class RuleIndex {
    /** Up to so many are simply tried in turn. */
    private static final int FEW = 8;

    private final List<Candidate> all;
    private final NavigableMap<String, Shelf> byStart = new TreeMap<>();

    /** Those whose paths start alike. */
    private record Shelf(List<Candidate> all, List<Candidate> unfiled, Map<FieldTest, List<Candidate>> byField) {}

    RuleIndex(List<Candidate> candidates, Ranking ranking) {
        candidates.sort(ranking);
        this.all = candidates;
        if (all.size() <= FEW) {
            return;
        }
        Map<FieldTest, Integer> uses = new HashMap<>();
        all.forEach(candidate -> candidate.match().fields().forEach(field -> uses.merge(field, 1, Integer::sum)));
        for (Candidate candidate : all) {
            Shelf shelf = byStart.computeIfAbsent(
                    candidate.match().path().foldedStart(),
                    start -> new Shelf(new ArrayList<>(1), new ArrayList<>(1), new HashMap<>()));
            shelf.all.add(candidate);
            FieldTest rarest = null;
            for (FieldTest field : candidate.match().fields()) {
                if (field.isExact() && (rarest == null || uses.getOrDefault(field, 0) < uses.getOrDefault(rarest, 0))) {
                    rarest = field;
                }
            }
            (rarest == null ? shelf.unfiled : shelf.byField.computeIfAbsent(rarest, key -> new ArrayList<>(1)))
                    .add(candidate);
        }
    }

    /** In order. */
    List<Candidate> all() {
        return all;
    }

    /**
     * Lists, each in order, that hold all whose paths may take one with this start, and whose exact fields are among these.
     *
     * @param fields null for any
     */
    List<List<Candidate>> near(String path, @Nullable Supplier<List<FieldTest>> fields) {
        if (byStart.isEmpty()) {
            return List.of(all);
        }
        String start = path.toLowerCase(Locale.ROOT);
        List<List<Candidate>> lists = new ArrayList<>();
        Map.Entry<String, Shelf> entry = byStart.floorEntry(start);
        while (entry != null) {
            String key = entry.getKey();
            if (!start.startsWith(key)) {
                entry = byStart.floorEntry(start.substring(0, Arrays.mismatch(start.toCharArray(), key.toCharArray())));
                continue;
            }
            Shelf shelf = entry.getValue();
            if (fields == null || shelf.byField.isEmpty()) {
                lists.add(shelf.all);
            } else {
                lists.add(shelf.unfiled);
                fields.get().forEach(field -> lists.add(shelf.byField.getOrDefault(field, List.of())));
            }
            entry = key.isEmpty() ? null : byStart.floorEntry(key.substring(0, key.length() - 1));
        }
        return lists;
    }

    /** At least those that share a request with the match. */
    Stream<Candidate> overlapping(Match match) {
        String start = match.path().foldedStart();
        Stream<List<Candidate>> below =
                byStart.subMap(start, false, start + Character.MAX_VALUE, false).values().stream()
                        .map(Shelf::all);
        return Stream.concat(near(start, null).stream(), below)
                .flatMap(List::stream)
                .filter(candidate -> mayOverlap(candidate.match(), match));
    }

    private static boolean mayOverlap(Match one, Match other) {
        String start = one.path().foldedStart();
        String otherStart = other.path().foldedStart();
        if (!start.startsWith(otherStart) && !otherStart.startsWith(start)) {
            return false;
        }
        for (FieldTest test : one.fields()) {
            for (FieldTest theirs : other.fields()) {
                if (test.isExact() && theirs.isExact() && test.field().equals(theirs.field()) && !test.equals(theirs)) {
                    return false;
                }
            }
        }
        return true;
    }
}
