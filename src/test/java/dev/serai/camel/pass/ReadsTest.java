package dev.serai.camel.pass;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Caches;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import dev.serai.testing.Documents;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which changes wake a reader. */
class ReadsTest {
    private static final Kind KIND = Kind.parse("Mouse.example.com");
    private static final Query NAMED = Query.named("n", "m");

    private final Cache cache = new Caches(unused -> () -> {}).follow(Scope.all(KIND));
    private final List<String> woken = new ArrayList<>();
    private final Reads reads = new Reads((key, cause) -> woken.add(key.name()), false);
    private int version;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                            | {s: 1}                    | {s: 1}                     | false
            ''                            | {s: 1, t: 2}              | {t: 2, s: 1}               | false
            ''                            | {s: 1}                    | {s: 2}                     | true
            ''                            | {metadata: {uid: a}}      | {metadata: {uid: b}}       | true
            metadata                      | {metadata: {uid: a}}      | {metadata: {uid: b}}       | true
            s                             | {}                        | {s: {a: 1}}                | false
            s                             | {s: 1, t: 1}              | {s: 2, t: 2}               | true
            s                             | {s: 1}                    | {s: 2, t: 2}               | true
            s                             | {s: 1, t: 1}              | {s: 2}                     | true
            s.a                           | {s: [{a: 1, b: 1}]}       | {s: [{a: 2, b: 1}]}        | false
            s.a                           | {s: [{a: 1, b: 1}]}       | {s: [{a: 1, b: 2}]}        | true
            s.a                           | {s: [{a: 1}]}             | {s: [{a: 1}, {a: 2}]}      | true
            s.a                           | {s: {}}                   | {s: {a: 1}}                | true
            s.a                           | {s: {a: 1}}               | {s: text}                  | true
            s.a,s                         | {s: {b: 1}}               | {s: {b: 2}}                | false
            s of Mouse.example.com,t      | {s: 1, t: 1}              | {s: 2, t: 2}               | false
            s of Mouse.example.org        | {s: 1}                    | {s: 2}                     | true
            metadata.annotations.a.b/beat | {metadata: {annotations: {a.b/beat: x}}} | {metadata: {annotations: {a.b/beat: z}}} | false
            """)
    void anUpdateWakesOnlyIfItTouchesWhatIsNotIgnored(String ignore, String before, String after, boolean wakes) {
        store(before);
        read("reader", NAMED, ignore);

        store(after);

        assertThat(woken).hasSize(wakes ? 1 : 0);
    }

    @Test
    void eachLookUpIgnoresForItselfAlone() {
        store("{s: 1}");
        read("ignoring", NAMED, "s");
        read("plain", NAMED, "");
        read("both", NAMED, "s");
        read("both", Query.ALL, "");

        store("{s: 2}");

        assertThat(woken).containsExactlyInAnyOrder("plain", "both");
    }

    @Test
    void joiningOrLeavingAnAnswerCountsEvenByAnIgnoredField() {
        store("{s: a, metadata: {labels: {team: a}}}");
        for (String value : List.of("a", "b", "c")) {
            read("field-" + value, new Query("", "", Selector.ALL, "s", value), "s,metadata.labels");
            read("label-" + value, new Query("", "", Selector.parse("team=" + value), "", ""), "s,metadata.labels");
        }
        read("all", Query.ALL, "s,metadata.labels");

        Resource last = store("{s: b, metadata: {labels: {team: b}}}");
        assertThat(woken).containsExactlyInAnyOrder("field-a", "field-b", "label-a", "label-b");

        woken.clear();
        cache.sawDeletion(last);
        assertThat(woken).containsExactlyInAnyOrder("field-b", "label-b", "all");
    }

    @ParameterizedTest
    @ValueSource(strings = {".status", "status.", "status.listeners[*].name", "status spec", "status of service"})
    void anEntryThatIsNoPathIsRefused(String entry) {
        assertThatThrownBy(() -> IgnoredFields.parse(List.of(entry))).hasMessageContaining(entry);
    }

    private void read(String reader, Query query, String ignore) {
        IgnoredFields ignored = ignore.isEmpty() ? IgnoredFields.NONE : IgnoredFields.parse(List.of(ignore.split(",")));
        reads.record(new Ref(KIND, "", reader), new Reads.Read(cache, query, true, ignored));
    }

    private Resource store(String yaml) {
        Json given = Documents.parse(yaml).get(0);
        Map<String, Object> metadata = given.get("metadata").toMap();
        metadata.putAll(Map.of("namespace", "n", "name", "m", "resourceVersion", String.valueOf(++version)));
        Map<String, Object> object = given.toMap();
        object.put("metadata", metadata);
        Resource stored = Resource.of(KIND, Json.of(object));
        cache.saw(stored);
        return stored;
    }
}
