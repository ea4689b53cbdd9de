package dev.serai.topology;

import dev.serai.model.Node;
import dev.serai.resource.Change;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Snapshot;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.event.Level;

/**
 * The event log. A pass that is tried again brings the same changes, and they are not told twice. Most of a cluster's
 * Services are in no graph, so a change to one is told only if the last graph has it, or the next one.
 */
final class ChangeLog {

    private record Told(Change.Type type, Ref object, long version) {
        static Told of(Change change) {
            return new Told(change.type(), change.ref(), change.latest().version());
        }
    }

    private final Ref published;
    private final Logger log;
    private Set<Kind> listed = Set.of();
    private Set<Told> told = new HashSet<>();
    private final List<Change> awaitingGraph = new ArrayList<>();

    /** @param published the graph's own ConfigMap */
    ChangeLog(Ref published, Logger log) {
        this.published = published;
        this.log = log;
    }

    /** @param last null if the route has built no graph */
    void tell(Snapshot snapshot, @Nullable Graph last) {
        snapshot.firstListed().stream()
                .filter(kind -> !listed.contains(kind))
                .sorted()
                .forEach(kind -> log.info(
                        "listed kind={} count={}",
                        kind.name(),
                        snapshot.list(kind).size()));
        listed = Set.copyOf(snapshot.firstListed());
        Set<Told> now = new HashSet<>();
        awaitingGraph.clear();
        for (Change change : snapshot.changes()) {
            Told entry = Told.of(change);
            if (told.contains(entry)) {
                now.add(entry);
            } else if (last != null && isOutside(last, change)) {
                awaitingGraph.add(change);
            } else {
                now.add(entry);
                tell(change, true);
            }
        }
        told = now;
    }

    /** Tells of the Services that the last graph did not have. */
    void built(Graph graph) {
        for (Change change : awaitingGraph) {
            told.add(Told.of(change));
            tell(change, !isOutside(graph, change));
        }
        awaitingGraph.clear();
    }

    private static boolean isOutside(Graph graph, Change change) {
        return change.ref().kind().equals(Kind.SERVICE)
                && Collections.binarySearch(graph.nodes(), Node.of(change.ref())) < 0;
    }

    private void tell(Change change, boolean related) {
        Ref ref = change.ref();
        // Each change to the graph would otherwise be followed by a second line, about writing it down.
        boolean own = ref.equals(published);
        log.atLevel(related && !own ? Level.INFO : Level.DEBUG)
                .log(
                        "new event type={} kind={} namespace={} name={}",
                        change.type(),
                        ref.kind().name(),
                        Text.line(ref.namespace()),
                        Text.line(ref.name()));
        if (change.type() == Change.Type.UPDATE && log.isDebugEnabled()) {
            log.debug("diff={}", Text.line(JsonText.write(change.differences())));
        }
    }
}
