package dev.serai.camel.pass;

import dev.serai.camel.trace.Trace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** Knows the running passes, and cuts off those that are past their time. */
public final class Watchdog {
    private static final long ROUND_MILLIS = 500;
    private static final Set<Watchdog> STARTED = ConcurrentHashMap.newKeySet();

    private final Map<Pass, Term> running = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable CutOffException> lastCutOff = new AtomicReference<>();
    private @Nullable ScheduledExecutorService timer;

    private record Term(long began, Duration limit) {
        Duration age() {
            return Duration.ofNanos(System.nanoTime() - began);
        }
    }

    /** The steps that any pass of this process is in, for a last word when memory has run out. */
    public static List<String> busySteps() {
        return STARTED.stream()
                .flatMap(watchdog -> watchdog.running.keySet().stream())
                .map(Pass::step)
                .distinct()
                .sorted()
                .toList();
    }

    public synchronized void start() {
        timer = Executors.newSingleThreadScheduledExecutor(task -> {
            Thread thread = new Thread(task, "watchdog");
            thread.setDaemon(true);
            return thread;
        });
        timer.scheduleWithFixedDelay(this::cutOffOverdue, ROUND_MILLIS, ROUND_MILLIS, TimeUnit.MILLISECONDS);
        STARTED.add(this);
    }

    public synchronized void stop() {
        STARTED.remove(this);
        if (timer != null) {
            timer.shutdownNow();
        }
    }

    /** Does the work as that pass, on this thread, and returns what made it fail, if anything. */
    public @Nullable Throwable run(Pass pass, Duration limit, Exchange exchange, Trace.Work work) {
        running.put(pass, new Term(System.nanoTime(), limit));
        try {
            Throwable failure = pass.run(exchange, work);
            if (failure instanceof CutOffException cutOff) {
                lastCutOff.set(cutOff);
            }
            return failure;
        } finally {
            running.remove(pass);
        }
    }

    /** How long each running pass of that route has taken so far. */
    public List<Duration> ages(String route) {
        return running.entrySet().stream()
                .filter(each -> each.getKey().trace().route().equals(route))
                .map(each -> each.getValue().age())
                .toList();
    }

    /** The traces of the passes that have been running for at least that long. */
    public List<Trace> runningFor(Duration least) {
        return running.entrySet().stream()
                .filter(each -> each.getValue().age().compareTo(least) >= 0)
                .map(each -> each.getKey().trace())
                .toList();
    }

    /** The latest since this was last asked. Its pass may still be in a step that ignores an interrupt. */
    public Optional<CutOffException> takeCutOff() {
        return Optional.ofNullable(lastCutOff.getAndSet(null));
    }

    private void cutOffOverdue() {
        running.forEach((pass, term) -> {
            if (term.age().compareTo(term.limit) > 0 && !pass.isCutOff()) {
                lastCutOff.set(
                        pass.cutOff("it has run for " + term.limit.toSeconds() + " s, the limit of pass-seconds"));
            }
        });
    }
}
