package dev.serai.console;

import dev.serai.camel.ClusterComponent;
import dev.serai.camel.trace.PassRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * What one reader is told that no finished pass would tell: that a pass is still running, that the filter cannot judge
 * some, or that this replica stands by.
 */
final class StreamNotices {
    /** A quicker pass is over before anyone has read that it runs. */
    static final Duration LONG_RUNNING = Duration.ofSeconds(1);

    private final ClusterComponent component;
    private final Supplier<Optional<Leader>> leader;
    private final PassFilter filter;
    private final boolean tellsRunning;
    private final boolean tellsUnsure;
    private final AtomicLong unsure = new AtomicLong();
    private boolean tellsStandby;
    private boolean begun;
    private Set<String> toldRunning = Set.of();

    StreamNotices(ClusterComponent component, Supplier<Optional<Leader>> leader, PassFilter filter, Parameters asked) {
        this.component = component;
        this.leader = leader;
        this.filter = filter;
        this.tellsRunning =
                asked.text("running").equals("true") || filter.outcome().equals("running");
        this.tellsUnsure = asked.text("unsure").equals("true");
        this.tellsStandby = asked.text("standby").equals("true") && !component.admits(filter.route());
    }

    /** Counts the pass if the filter cannot judge it. It never waits. */
    void countIfUnsure(PassRecord pass) {
        if (tellsUnsure && filter.mightMatch(pass)) {
            unsure.incrementAndGet();
        }
    }

    /** The lines that are new since the last call. */
    synchronized List<Object> news() {
        List<Object> news = new ArrayList<>();
        if (tellsRunning) {
            Set<String> running = new HashSet<>();
            for (PassRecord pass : component.runningFor(LONG_RUNNING)) {
                String key = pass.began() + " " + pass.route() + " " + pass.object();
                if (filter.matches(pass) && running.add(key) && !toldRunning.contains(key)) {
                    news.add(pass);
                }
            }
            toldRunning = running;
        }
        long unjudged = unsure.getAndSet(0);
        if (unjudged > 0) {
            news.add(Map.of("unsure", unjudged));
        }
        // A leader that shuts down stops leading too, and its reader is about to learn that otherwise.
        if (tellsStandby && !component.leading() && (!begun || leader.get().isPresent())) {
            tellsStandby = false;
            news.add(Map.of("standby", Leader.standby(leader.get())));
        }
        begun = true;
        return news;
    }
}
