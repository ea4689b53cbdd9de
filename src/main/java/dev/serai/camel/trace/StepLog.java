package dev.serai.camel.trace;

import dev.serai.camel.trace.PassRecord.StepRecord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one pass. It keeps the first hundred, and of the later ones those that a reader comes for: the last to
 * fail, those that still run, and the steps round them.
 */
final class StepLog {
    private static final int FIRST = 100;
    private static final int LATE_FAILURES = 10;

    private final String ownRoute;
    private final long beganNanos;
    private final List<Entry> first = new ArrayList<>();
    private final Set<Entry> lateRunning = new HashSet<>();
    private final Deque<Entry> lateFailures = new ArrayDeque<>();
    private final Set<String> through = new LinkedHashSet<>();
    private long count;
    private boolean forked;
    private @Nullable Throwable cutOff;
    private long begunBeforeCutOff;

    /** One message's time in one step. The log's lock guards what is not final. */
    final class Entry {
        private final String id;
        private final String route;
        private final @Nullable Entry outer;
        private final int depth;
        private final int message;
        private final long number = count++;
        private final long startNanos = elapsed();
        private long nanos = -1;
        private List<String> change = List.of();
        private @Nullable Throwable failure;
        private @Nullable Throwable innerFailure;

        private Entry(String id, String route, @Nullable Entry outer, int message) {
            this.message = message;
            this.id = id;
            this.route = route;
            this.outer = outer;
            this.depth = outer == null ? 0 : outer.depth + 1;
        }

        private boolean isAmongFirst() {
            return number < FIRST;
        }

        private StepLog log() {
            return StepLog.this;
        }

        /** Its failure, unless that only passed through it on the way out. */
        private @Nullable Throwable ownFailure() {
            return innerFailure == null || !innerFailure.equals(failure) ? failure : null;
        }
    }

    /** @param through the routes that the pass entered besides its own */
    record Told(List<StepRecord> steps, long omitted, List<String> through) {}

    StepLog(String ownRoute, long beganNanos) {
        this.ownRoute = ownRoute;
        this.beganNanos = beganNanos;
    }

    /**
     * @param outer the step that the message is in; one of another pass counts as none
     * @param message tells apart the copies that a fork has made
     */
    synchronized Entry began(String id, String route, @Nullable Entry outer, int message) {
        Entry entry = new Entry(id, route, outer != null && outer.log().equals(this) ? outer : null, message);
        (entry.isAmongFirst() ? first : lateRunning).add(entry);
        forked |= message != first.get(0).message;
        cameThrough(route);
        return entry;
    }

    synchronized void cameThrough(String route) {
        if (!route.equals(ownRoute) && !route.isEmpty()) {
            through.add(route);
        }
    }

    /** Whether the next step will be kept, however it ends. */
    synchronized boolean hasRoom() {
        return count < FIRST;
    }

    synchronized void changed(Entry entry, List<String> change) {
        entry.change = change;
    }

    /** The steps that are running now fail with that, which no message carries. */
    synchronized void cutOff(Throwable failure) {
        cutOff = failure;
        begunBeforeCutOff = count;
    }

    synchronized void ended(Entry entry, @Nullable Throwable thrown) {
        Throwable failure = entry.number < begunBeforeCutOff ? cutOff : thrown;
        entry.nanos = elapsed() - entry.startNanos;
        entry.failure = failure;
        if (failure != null && entry.outer != null) {
            entry.outer.innerFailure = failure;
        }
        if (!entry.isAmongFirst()) {
            lateRunning.remove(entry);
            if (entry.ownFailure() != null) {
                lateFailures.addLast(entry);
            }
            if (lateFailures.size() > LATE_FAILURES) {
                lateFailures.removeFirst();
            }
        }
    }

    /** Each step stands before those inside it, and a branch is told whole, however parallel ones took turns. */
    synchronized Told tell(Function<Throwable, String> describe) {
        List<Entry> kept = kept();
        List<Placed> begun = new ArrayList<>(kept.size());
        long next = 0;
        for (Entry entry : kept) {
            begun.add(new Placed(entry, entry.number - next));
            next = entry.number + 1;
        }
        List<StepRecord> steps = new ArrayList<>(kept.size());
        for (Placed step : forked ? Walk.over(begun) : begun) {
            steps.add(step.told(describe));
        }
        return new Told(List.copyOf(steps), count - kept.size(), List.copyOf(through));
    }

    /** In the order in which they began. */
    private List<Entry> kept() {
        if (count <= FIRST) {
            return first;
        }
        Set<Entry> kept = new TreeSet<>(Comparator.comparingLong(entry -> entry.number));
        kept.addAll(first);
        List<Entry> late = new ArrayList<>(lateFailures);
        lateRunning.stream().limit(FIRST).forEach(late::add);
        for (Entry entry : late) {
            Entry step = entry;
            while (step != null && kept.add(step)) {
                step = step.outer;
            }
        }
        return List.copyOf(kept);
    }

    private long elapsed() {
        return System.nanoTime() - beganNanos;
    }

    private record Placed(Entry entry, long omittedBefore) {
        StepRecord told(Function<Throwable, String> describe) {
            Throwable own = entry.ownFailure();
            boolean running = entry.nanos < 0;
            return new StepRecord(
                    entry.id,
                    running ? entry.log().elapsed() - entry.startNanos : entry.nanos,
                    entry.change,
                    entry.failure != null,
                    entry.route,
                    entry.depth,
                    entry.startNanos,
                    own == null ? "" : describe.apply(own),
                    running,
                    omittedBefore);
        }
    }

    private record Walk(Map<@Nullable Entry, List<Placed>> inside, List<Placed> steps) {
        static List<Placed> over(List<Placed> begun) {
            Walk walk = new Walk(new HashMap<>(), new ArrayList<>());
            begun.forEach(step -> walk.inside
                    .computeIfAbsent(step.entry.outer, unused -> new ArrayList<>())
                    .add(step));
            walk.into(null);
            return walk.steps;
        }

        private void into(@Nullable Entry outer) {
            List<Placed> within = inside.getOrDefault(outer, List.of());
            for (Placed placed : outer == null ? within : byBranch(within)) {
                steps.add(placed);
                into(placed.entry);
            }
        }

        private static List<Placed> byBranch(List<Placed> steps) {
            Map<Integer, List<Placed>> branches = new LinkedHashMap<>();
            steps.forEach(step -> branches.computeIfAbsent(step.entry.message, unused -> new ArrayList<>())
                    .add(step));
            return branches.values().stream().flatMap(List::stream).toList();
        }
    }
}
