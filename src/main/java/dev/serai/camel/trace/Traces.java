package dev.serai.camel.trace;

import dev.serai.resource.Ref;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The recent passes, and who listens for new ones. Each route has a history of its own, so a busy one crowds no other out. */
public final class Traces {
    private final Map<String, RouteHistory> histories = new HashMap<>();
    private final List<Consumer<PassRecord>> listeners = new CopyOnWriteArrayList<>();
    private final List<BiConsumer<String, PassRecord.Write>> writeListeners = new CopyOnWriteArrayList<>();
    private final Map<String, LongAdder> stepCounts = new ConcurrentHashMap<>();
    private final AtomicInteger watchers = new AtomicInteger();
    private volatile long watchedUntil = System.nanoTime();
    private volatile RouteWords words = new RouteWords(Stream::empty);
    private volatile boolean showsDerived;
    private long lastId;

    /**
     * Of one route.
     *
     * @param failed its failed passes on record
     * @param failing the objects of those that no pass has succeeded over since; a batch counts as one
     * @param dropped its passes that have given way to newer ones
     */
    public record Tally(int failed, int failing, long dropped) {}

    /** A retry is always traced in detail, so a lasting failure is on record in full. */
    public Trace begin(String route, @Nullable Ref object, String cause, int retry) {
        return new Trace(this, new Trace.Start(route, object, cause, retry, false), retry > 0 || isWatched());
    }

    /** In detail only while someone watches, since a whole fleet may be retried at once. */
    public Trace beginBrief(String route, Ref object, String cause, int retry) {
        return new Trace(this, new Trace.Start(route, object, cause, retry, false), isWatched());
    }

    public Trace beginAdmission(String route, Ref object, String cause) {
        return new Trace(this, new Trace.Start(route, object, cause, 0, true), isWatched());
    }

    /** Names all that a pass may show once it has touched a Secret. */
    public void knowWords(RouteWords known) {
        words = known;
    }

    /** Has passes hide no more than a Secret's own values. */
    public void showDerived(boolean shown) {
        showsDerived = shown;
    }

    @Nullable
    RouteWords wordsAfterSecret() {
        return showsDerived ? null : words;
    }

    /** The listener hears of every pass, on that pass's thread. It must not block. */
    public void listen(Consumer<PassRecord> listener) {
        listeners.add(listener);
    }

    /** The listener hears of every write to a cluster, with its route, also of those that a record has no room for. */
    public void listenToWrites(BiConsumer<String, PassRecord.Write> listener) {
        writeListeners.add(listener);
    }

    void wrote(String route, PassRecord.Write write) {
        writeListeners.forEach(listener -> listener.accept(route, write));
    }

    /** As {@link #listen}, and steps record what they change, until the result is run. */
    public Runnable watch(Consumer<PassRecord> watcher) {
        listeners.add(watcher);
        watchers.incrementAndGet();
        return () -> {
            if (listeners.remove(watcher)) {
                watchers.decrementAndGet();
            }
        };
    }

    /** Steps record what they change for that long, for a reader who asks again and again rather than listens. */
    public void watchFor(Duration time) {
        watchedUntil = System.nanoTime() + time.toNanos();
    }

    private boolean isWatched() {
        return watchers.get() > 0 || watchedUntil - System.nanoTime() > 0;
    }

    /** By route. */
    public synchronized Map<String, Tally> tallies() {
        Map<String, Tally> tallies = new HashMap<>();
        histories.forEach((route, history) -> tallies.put(route, history.tally()));
        return tallies;
    }

    /** The last failure over each object that counts as failing. */
    public synchronized List<PassRecord> unmended() {
        return histories.values().stream().flatMap(RouteHistory::unmended).toList();
    }

    /** Its failures stay on record, but no object counts as failing: a next version may never pass over them. */
    public synchronized void stopped(String route) {
        RouteHistory history = histories.get(route);
        if (history != null) {
            history.forgetFailing();
        }
    }

    /** Oldest first. */
    public List<PassRecord> recent() {
        List<PassRecord> all;
        synchronized (this) {
            all = histories.values().stream().flatMap(RouteHistory::passes).toList();
        }
        return all.stream().sorted(Comparator.comparingLong(PassRecord::id)).toList();
    }

    /** How many messages have reached the step with that id. */
    public long count(String step) {
        LongAdder count = stepCounts.get(step);
        return count == null ? 0 : count.sum();
    }

    LongAdder counter(String step) {
        return stepCounts.computeIfAbsent(step, unused -> new LongAdder());
    }

    PassRecord add(LongFunction<PassRecord> numbered) {
        PassRecord record;
        synchronized (this) {
            record = numbered.apply(++lastId);
            histories
                    .computeIfAbsent(record.route(), unused -> new RouteHistory())
                    .add(record);
        }
        for (Consumer<PassRecord> listener : listeners) {
            listener.accept(record);
        }
        return record;
    }
}
