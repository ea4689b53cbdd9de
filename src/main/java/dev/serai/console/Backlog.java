package dev.serai.console;

import dev.serai.camel.trace.PassRecord;
import dev.serai.resource.JsonText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The lines that one reader has yet to be sent: the recent passes, {@code {"live":true}}, and then new passes. When
 * the new ones outgrow their budget the oldest give way to {@code {"missed":N}}, so adding never waits for the reader.
 */
final class Backlog {
    static final int BUDGET_BYTES = 4 * 1024 * 1024;

    private final Deque<Object> recent = new ArrayDeque<>();
    private final Deque<PassRecord> fresh = new ArrayDeque<>();
    private long lastRecent;
    private boolean live;
    private long weight;
    private long missed;

    /**
     * Watching must have begun before the recent passes were taken. A pass that ends between the two is then in both,
     * and is told apart by its id.
     *
     * @param news lines to follow the recent passes
     * @param lastId of all the recent passes, wanted or not
     */
    synchronized void begin(List<PassRecord> wanted, List<Object> news, long lastId) {
        recent.addAll(wanted);
        recent.addAll(news);
        lastRecent = lastId;
        List<PassRecord> early = List.copyOf(fresh);
        fresh.clear();
        weight = 0;
        early.forEach(this::add);
    }

    synchronized void add(PassRecord pass) {
        if (pass.id() > lastRecent) {
            fresh.addLast(pass);
            weight += pass.weight();
        }
        while (weight > BUDGET_BYTES && fresh.size() > 1) {
            weight -= fresh.removeFirst().weight();
            missed++;
        }
    }

    /** Empty while there is nothing to send. */
    Optional<String> nextLine() {
        return next().map(Backlog::line);
    }

    static String line(Object content) {
        return JsonText.write(content instanceof PassRecord pass ? PassJson.of(pass) : content) + "\n";
    }

    private synchronized Optional<Object> next() {
        if (!recent.isEmpty()) {
            return Optional.of(recent.removeFirst());
        }
        if (!live) {
            live = true;
            return Optional.of(Map.of("live", true));
        }
        if (missed > 0) {
            Object notice = Map.of("missed", missed);
            missed = 0;
            return Optional.of(notice);
        }
        Optional<PassRecord> pass = Optional.ofNullable(fresh.pollFirst());
        weight -= pass.map(PassRecord::weight).orElse(0);
        return pass.map(Object.class::cast);
    }
}
