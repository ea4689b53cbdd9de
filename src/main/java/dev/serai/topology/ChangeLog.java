package dev.serai.topology;

import dev.serai.resource.Change;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Snapshot;
import dev.serai.resource.Text;
import java.util.HashSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The event log. A pass that is tried again brings the same changes, and they are not told twice. */
final class ChangeLog {
    private static final Logger LOG = LoggerFactory.getLogger("topology");

    private record Told(Change.Type type, Ref object, long version) {}

    private final Ref published;
    private Set<Kind> listed = Set.of();
    private Set<Told> told = Set.of();

    /** @param published the graph's own ConfigMap */
    ChangeLog(Ref published) {
        this.published = published;
    }

    void tell(Snapshot snapshot) {
        snapshot.firstListed().stream()
                .filter(kind -> !listed.contains(kind))
                .sorted()
                .forEach(kind -> LOG.info(
                        "listed kind={} count={}",
                        kind.name(),
                        snapshot.list(kind).size()));
        listed = Set.copyOf(snapshot.firstListed());
        Set<Told> now = new HashSet<>();
        for (Change change : snapshot.changes()) {
            Told entry = new Told(change.type(), change.ref(), change.latest().version());
            now.add(entry);
            if (!told.contains(entry)) {
                tell(change);
            }
        }
        told = now;
    }

    private void tell(Change change) {
        Ref ref = change.ref();
        // Each change to the graph would otherwise be followed by a second line, about writing it down.
        boolean own = ref.equals(published);
        LOG.atLevel(own ? Level.DEBUG : Level.INFO)
                .log(
                        "new event type={} kind={} namespace={} name={}",
                        change.type(),
                        ref.kind().name(),
                        Text.line(ref.namespace()),
                        Text.line(ref.name()));
        if (change.type() == Change.Type.UPDATE && LOG.isDebugEnabled()) {
            LOG.debug("diff={}", Text.line(JsonText.write(change.differences())));
        }
    }
}
