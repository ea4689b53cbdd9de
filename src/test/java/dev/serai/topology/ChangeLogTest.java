package dev.serai.topology;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.policy.Rulebook;
import dev.serai.resource.Change;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.slf4j.event.EventRecordingLogger;
import org.slf4j.event.Level;
import org.slf4j.event.SubstituteLoggingEvent;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.SubstituteLogger;

/** Which changes to Services the event log tells of. */
class ChangeLogTest {
    private static final Resource BACKEND = service("s");
    private static final Resource UNRELATED = service("unrelated");

    private final Queue<SubstituteLoggingEvent> events = new ArrayDeque<>();
    private final ChangeLog log = new ChangeLog(
            new Ref(Kind.CONFIG_MAP, "ops", "topology"),
            new EventRecordingLogger(new SubstituteLogger("topology", events, false), events));
    private Graph last;

    @Test
    void aServiceIsToldOfOnceIfItJoinsChangesInOrLeavesTheGraph() {
        pass(snapshot(List.of()));

        Snapshot created =
                snapshot(List.of(BACKEND, UNRELATED), new Change(null, BACKEND), new Change(null, UNRELATED));
        assertThat(pass(created)).containsExactly("type=create kind=Service namespace=n name=s");
        assertThat(pass(created)).as("a retry").isEmpty();
        assertThat(pass(snapshot(
                        List.of(BACKEND, UNRELATED), new Change(BACKEND, BACKEND), new Change(UNRELATED, UNRELATED))))
                .containsExactly("type=update kind=Service namespace=n name=s");
        assertThat(pass(snapshot(List.of(), new Change(BACKEND, null), new Change(UNRELATED, null))))
                .containsExactly("type=delete kind=Service namespace=n name=s");
    }

    @Test
    void aRouteThatBuildsNoGraphIsToldOfEveryService() {
        log.tell(snapshot(List.of(UNRELATED), new Change(null, UNRELATED)), null);

        assertThat(logged()).containsExactly("type=create kind=Service namespace=n name=unrelated");
    }

    private static Resource service(String name) {
        return Sketch.object(Sketch.ref("Service n/" + name), Sketch.yaml("ports: [{port: 80}]"));
    }

    private static Snapshot snapshot(List<Resource> services, Change... changes) {
        List<Resource> objects = Sketch.objects(Sketch.PLATFORM);
        objects.removeIf(object -> object.ref().kind().equals(Kind.SERVICE));
        objects.addAll(services);
        return new Snapshot(Sketch.snapshot(objects).objects(), Map.of(), Set.of(), Set.of(), List.of(changes));
    }

    private List<String> pass(Snapshot snapshot) {
        events.clear();
        log.tell(snapshot, last);
        last = Topology.of(snapshot, "ops", Rulebook.PACKED).graph();
        log.built(last);
        return logged();
    }

    private List<String> logged() {
        return events.stream()
                .filter(event -> event.getLevel() == Level.INFO)
                .map(event -> MessageFormatter.basicArrayFormat(event.getMessage(), event.getArgumentArray()))
                .map(line -> line.replace("new event ", ""))
                .toList();
    }
}
