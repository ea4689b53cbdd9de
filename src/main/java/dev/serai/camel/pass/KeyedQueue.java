package dev.serai.camel.pass;

import dev.serai.resource.Ref;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The keys that need a pass, first come first served.
 *
 * <ul>
 *   <li>A key is queued once however often it is added, and is never with two workers.
 *   <li>What is added while the key is with a worker is kept, and queues it again afterwards.
 *   <li>News cuts a retry's wait short, but never a hold, which is a pace that was asked for.
 *   <li>While closed it takes nothing in and hands nothing out. It calls nothing under its lock but {@code echo}.
 * </ul>
 */
public final class KeyedQueue {
    private static final int CAUSES_KEPT = 8;
    private static final Cause REQUEUE = Cause.of("requeue");
    private static final long NEVER = Long.MAX_VALUE;

    private final ReentrantLock lock = new ReentrantLock();
    private final Condition due = lock.newCondition();
    private final Map<Ref, Entry> entries = new HashMap<>();
    private final NavigableSet<Entry> waiting =
            new TreeSet<>(Comparator.<Entry>comparingLong(entry -> entry.dueAt).thenComparingLong(entry -> entry.turn));
    private final long origin = System.nanoTime();
    private long turns;
    private int running;
    private boolean open;

    /** @param failures how many passes in a row have failed; with no causes, this is a retry */
    public record Work(Ref key, List<Cause> causes, int failures) {}

    /** @param retry null after a success */
    public record Next(@Nullable Duration retry, Duration hold) {}

    /** @param turns moves whenever anything is queued */
    public record Load(int running, int queued, int retrying, long turns) {}

    private static final class Entry {
        private final Ref key;
        private final List<Cause> causes = new ArrayList<>(1);
        private int failures;
        private boolean taken;
        private long heldUntil;
        private long repeatAt = NEVER;
        private long dueAt;
        private long turn;

        Entry(Ref key) {
            this.key = key;
        }
    }

    public void add(Ref key, Cause cause) {
        add(key, cause, Duration.ZERO);
    }

    /** The delay counts from the key's first news: more of it does not put the key off further. */
    public void add(Ref key, Cause cause, Duration delay) {
        lock.lock();
        try {
            if (!open) {
                return;
            }
            Entry entry = entries.computeIfAbsent(key, Entry::new);
            boolean news = entry.causes.isEmpty();
            if (entry.causes.size() <= CAUSES_KEPT) {
                entry.causes.add(entry.causes.size() < CAUSES_KEPT ? cause : Cause.MORE);
            }
            if (news && !entry.taken) {
                schedule(entry, now() + delay.toNanos());
            }
        } finally {
            lock.unlock();
        }
    }

    /** Null if no key is due within that time. */
    public @Nullable Work take(Duration patience) throws InterruptedException {
        long until = now() + patience.toNanos();
        lock.lockInterruptibly();
        try {
            while (true) {
                long next = waiting.isEmpty() ? Long.MAX_VALUE : waiting.first().dueAt;
                if (next > now()) {
                    if (until <= now()) {
                        return null;
                    }
                    due.awaitNanos(Math.min(next, until) - now());
                } else {
                    Entry entry = Objects.requireNonNull(waiting.pollFirst());
                    if (entry.repeatAt <= now()) {
                        entry.causes.add(REQUEUE);
                    }
                    if (!entry.causes.isEmpty() || entry.failures > 0) {
                        return hand(entry);
                    }
                    entries.remove(entry.key);
                }
            }
        } finally {
            // Someone must be left watching the clock for the next key.
            if (!waiting.isEmpty()) {
                due.signal();
            }
            lock.unlock();
        }
    }

    private Work hand(Entry entry) {
        Work work = new Work(entry.key, List.copyOf(entry.causes), entry.failures);
        entry.causes.clear();
        entry.repeatAt = NEVER;
        entry.taken = true;
        running++;
        return work;
    }

    /** For the worker that has the key: it is due again after that time, unless another pass comes first. */
    public void repeat(Ref key, Duration after) {
        lock.lock();
        try {
            Objects.requireNonNull(entries.get(key)).repeatAt = now() + after.toNanos();
        } finally {
            lock.unlock();
        }
    }

    /** @param echo picks out the causes that are only the finished pass's own writes */
    public void finish(Ref key, Predicate<Cause> echo, Next next) {
        lock.lock();
        try {
            Entry entry = Objects.requireNonNull(entries.get(key));
            running--;
            entry.taken = false;
            entry.causes.removeIf(echo);
            entry.failures = next.retry == null ? 0 : entry.failures + 1;
            entry.heldUntil = now() + next.hold.toNanos();
            if (!open
                    || entry.causes.isEmpty() && next.retry == null && next.hold.isZero() && entry.repeatAt == NEVER) {
                entries.remove(key);
            } else if (entry.causes.isEmpty() && next.retry != null) {
                schedule(entry, Math.min(entry.repeatAt, now() + next.retry.toNanos()));
            } else {
                schedule(entry, entry.causes.isEmpty() && entry.repeatAt != NEVER ? entry.repeatAt : now());
            }
        } finally {
            lock.unlock();
        }
    }

    /** Closing drops all that waits. */
    public void setOpen(boolean opened) {
        lock.lock();
        try {
            open = opened;
            if (!opened) {
                waiting.clear();
                entries.values().removeIf(entry -> !entry.taken);
            }
        } finally {
            lock.unlock();
        }
    }

    public Load load() {
        lock.lock();
        try {
            int queued = 0;
            int retrying = 0;
            for (Entry entry : waiting) {
                queued += entry.causes.isEmpty() ? 0 : 1;
                retrying += entry.causes.isEmpty() && entry.failures > 0 ? 1 : 0;
            }
            return new Load(running, queued, retrying, turns);
        } finally {
            lock.unlock();
        }
    }

    private void schedule(Entry entry, long at) {
        waiting.remove(entry);
        entry.dueAt = Math.max(at, entry.heldUntil);
        entry.turn = ++turns;
        waiting.add(entry);
        due.signal();
    }

    private long now() {
        return System.nanoTime() - origin;
    }
}
