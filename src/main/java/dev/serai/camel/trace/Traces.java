package dev.serai.camel.trace;

import dev.serai.resource.Ref;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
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
import org.jspecify.annotations.Nullable;

/**
 * The recent passes. Each route has a budget of its own, and another for its failures, so that neither a busy route
 * nor a run of successes pushes out what someone will come looking for.
 */
public final class Traces {
    private static final int BUDGET_BYTES = 1024 * 1024;
    /** Under load, every collection would copy a whole budget of them. */
    private static final int ADMISSIONS = 200;

    private final Map<String, Ring> successes = new HashMap<>();
    private final Map<String, Ring> failures = new HashMap<>();
    private final List<Consumer<PassRecord>> listeners = new CopyOnWriteArrayList<>();
    private final List<BiConsumer<String, PassRecord.Write>> writeListeners = new CopyOnWriteArrayList<>();
    private final Map<String, LongAdder> stepCounts = new ConcurrentHashMap<>();
    private final AtomicInteger watchers = new AtomicInteger();
    private long lastId;

    private static final class Ring {
        private final Deque<PassRecord> records = new ArrayDeque<>();
        private final Deque<Integer> weights = new ArrayDeque<>();
        private int weight;

        void add(PassRecord record) {
            records.addLast(record);
            weights.addLast(record.weight());
            weight += weights.getLast();
            int most = record.admission() ? ADMISSIONS : Integer.MAX_VALUE;
            while (records.size() > most || weight > BUDGET_BYTES && records.size() > 1) {
                records.removeFirst();
                weight -= weights.removeFirst();
            }
        }
    }

    /** A retry is always traced in detail, so a lasting failure is on record in full. */
    public Trace begin(String route, @Nullable Ref object, String cause, int retry) {
        return new Trace(this, new Trace.Start(route, object, cause, retry, false), retry > 0 || watchers.get() > 0);
    }

    /** In detail only while someone watches, since a whole fleet may be retried at once. */
    public Trace beginBrief(String route, Ref object, String cause, int retry) {
        return new Trace(this, new Trace.Start(route, object, cause, retry, false), watchers.get() > 0);
    }

    public Trace beginAdmission(String route, Ref object, String operation, boolean recorded) {
        return new Trace(
                recorded ? this : new Traces(),
                new Trace.Start(route, object, operation + " request", 0, true),
                watchers.get() > 0);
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

    /** Oldest first. */
    public synchronized List<PassRecord> recent() {
        return List.of(successes, failures).stream()
                .flatMap(rings -> rings.values().stream())
                .flatMap(ring -> ring.records.stream())
                .sorted(Comparator.comparingLong(PassRecord::id))
                .toList();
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
            (record.outcome() == Outcome.FAILED ? failures : successes)
                    .computeIfAbsent(record.route(), unused -> new Ring())
                    .add(record);
        }
        for (Consumer<PassRecord> listener : listeners) {
            listener.accept(record);
        }
        return record;
    }
}
