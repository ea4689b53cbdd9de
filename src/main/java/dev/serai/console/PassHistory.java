package dev.serai.console;

import dev.serai.camel.ClusterComponent;
import dev.serai.camel.trace.PassOutcome;
import dev.serai.camel.trace.PassRecord;
import dev.serai.camel.trace.Traces.Tally;
import dev.serai.resource.Text;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.camel.Route;

/**
 * A stretch of the passes on record, for the page. The page asks again and again rather than following a stream,
 * since a browser has six connections to a host for all its tabs.
 *
 * @param process differs after a restart, when ids begin anew
 * @param passes the newest of those in the stretch, oldest first
 * @param inStretch how many match, and lie after the id {@code after} and before the id {@code before}
 * @param failed of all that match
 * @param unsure how many more might match, if all of their objects had been kept
 * @param oldest the id of the first of all that match; 0 if none does
 * @param dropped how many passes of any route are no longer on record
 */
record PassHistory(
        String process,
        boolean leading,
        List<PassJson> passes,
        List<PassJson> running,
        int inStretch,
        int matching,
        long failed,
        long unsure,
        long oldest,
        int onRecord,
        long dropped,
        SortedSet<String> routes) {

    private static final int MOST = 100;

    /** Several of the page's rests. */
    private static final Duration WATCHED = Duration.ofSeconds(5);

    /**
     * For the badge.
     *
     * @param failed passes on record
     * @param failing the objects whose last pass is among them, unless its route has been reloaded or removed
     */
    record Failures(int failed, int failing) {
        static Failures of(ClusterComponent component) {
            Collection<Tally> tallies = component.traces().tallies().values();
            return new Failures(
                    tallies.stream().mapToInt(Tally::failed).sum(),
                    tallies.stream().mapToInt(Tally::failing).sum());
        }
    }

    static PassHistory of(ClusterComponent component, String process, PassFilter filter, Parameters asked) {
        long after = id(asked, "after", 0);
        long before = id(asked, "before", Long.MAX_VALUE);
        int tail = Math.min(MOST, asked.count("tail", MOST));
        component.traces().watchFor(WATCHED);
        // In this order, a pass that ends in between is in both lists rather than in neither.
        List<PassRecord> running = component.runningFor(StreamNotices.LONG_RUNNING);
        List<PassRecord> all = component.traces().recent();
        List<PassRecord> matching = all.stream().filter(filter::matches).toList();
        List<PassRecord> stretch = matching.stream()
                .filter(pass -> pass.id() > after && pass.id() < before)
                .toList();
        return new PassHistory(
                process,
                component.leading(),
                stretch.stream()
                        .skip(Math.max(0, stretch.size() - tail))
                        .map(PassJson::of)
                        .toList(),
                running.stream()
                        .filter(filter::matches)
                        .limit(MOST)
                        .map(PassJson::of)
                        .toList(),
                stretch.size(),
                matching.size(),
                matching.stream()
                        .filter(pass -> pass.outcome() == PassOutcome.FAILED)
                        .count(),
                all.stream().filter(filter::mightMatch).count(),
                matching.isEmpty() ? 0 : matching.get(0).id(),
                all.size(),
                component.traces().tallies().values().stream()
                        .mapToLong(Tally::dropped)
                        .sum(),
                routes(component));
    }

    /** Those that run, and those that are gone but have passes on record. */
    static SortedSet<String> routes(ClusterComponent component) {
        SortedSet<String> routes = new TreeSet<>(component.traces().tallies().keySet());
        component.getCamelContext().getRoutes().stream().map(Route::getId).forEach(routes::add);
        return routes;
    }

    private static long id(Parameters asked, String name, long whenAbsent) {
        String text = asked.text(name);
        if (!text.matches("\\d{0,18}")) {
            throw new Refusal(400, name + " is " + Text.quote(text) + "; give the id of a pass.");
        }
        return text.isEmpty() ? whenAbsent : Long.parseLong(text);
    }
}
