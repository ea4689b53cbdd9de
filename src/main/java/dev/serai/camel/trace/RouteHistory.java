package dev.serai.camel.trace;

import dev.serai.resource.Ref;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The passes of one route that are on record. Each sort has a budget of its own, so that a pass only ever gives way to
 * its like: no run of successes pushes out a failure, and no object's retries push out another's only one. Not thread-safe.
 */
final class RouteHistory {
    private static final int BUDGET_BYTES = 1024 * 1024;
    /** Under load, every collection would copy a whole budget of them. */
    private static final int ADMISSIONS = 200;

    private final Shelf<Optional<Ref>> lastFailures = new Shelf<>(RouteHistory::subject);
    private final Shelf<Long> earlierFailures = new Shelf<>(PassRecord::id);
    private final Shelf<Long> deniedOrCaught = new Shelf<>(PassRecord::id);
    private final Shelf<Long> writing = new Shelf<>(PassRecord::id);
    private final Shelf<Long> others = new Shelf<>(PassRecord::id);
    private final Set<Optional<Ref>> failing = new HashSet<>();
    private long dropped;

    private record Weighed(PassRecord pass, int weight) {}

    private final class Shelf<K> {
        private final Map<K, Weighed> oldestFirst = new LinkedHashMap<>();
        private final Function<PassRecord, K> key;
        private int weight;

        Shelf(Function<PassRecord, K> key) {
            this.key = key;
        }

        /** Returns the pass that had the same key. */
        @Nullable
        PassRecord add(PassRecord pass) {
            Weighed added = new Weighed(pass, pass.weight());
            Weighed former = oldestFirst.remove(key.apply(pass));
            oldestFirst.put(key.apply(pass), added);
            weight += added.weight - (former == null ? 0 : former.weight);
            int most = pass.admission() ? ADMISSIONS : Integer.MAX_VALUE;
            Iterator<Weighed> oldest = oldestFirst.values().iterator();
            while (oldestFirst.size() > most || weight > BUDGET_BYTES && oldestFirst.size() > 1) {
                Weighed gone = oldest.next();
                oldest.remove();
                weight -= gone.weight;
                dropped(gone.pass);
            }
            return former == null ? null : former.pass;
        }
    }

    void add(PassRecord pass) {
        if (pass.outcome() == PassOutcome.FAILED) {
            failing.add(subject(pass));
            PassRecord earlier = lastFailures.add(pass);
            if (earlier != null) {
                earlierFailures.add(earlier);
            }
            return;
        }
        // A pass that another follows has settled nothing.
        if (pass.outcome() != PassOutcome.SUPERSEDED && pass.outcome() != PassOutcome.WAITING) {
            failing.remove(subject(pass));
        }
        (pass.outcome() == PassOutcome.DENIED || pass.caught() ? deniedOrCaught : pass.wrote() ? writing : others)
                .add(pass);
    }

    Stream<PassRecord> passes() {
        return Stream.of(lastFailures, earlierFailures, deniedOrCaught, writing, others)
                .flatMap(shelf -> shelf.oldestFirst.values().stream())
                .map(Weighed::pass);
    }

    /** The last failure over each object that no pass has succeeded over since. */
    Stream<PassRecord> unmended() {
        return lastFailures.oldestFirst.values().stream()
                .map(Weighed::pass)
                .filter(pass -> failing.contains(subject(pass)));
    }

    void forgetFailing() {
        failing.clear();
    }

    Traces.Tally tally() {
        return new Traces.Tally(
                lastFailures.oldestFirst.size() + earlierFailures.oldestFirst.size(), failing.size(), dropped);
    }

    private void dropped(PassRecord pass) {
        dropped++;
        if (!lastFailures.oldestFirst.containsKey(subject(pass))) {
            failing.remove(subject(pass));
        }
    }

    /** Empty for a batch. */
    private static Optional<Ref> subject(PassRecord pass) {
        return Optional.ofNullable(pass.object());
    }
}
