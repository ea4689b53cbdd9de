package dev.serai.camel.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Change;
import dev.serai.resource.JsonSpan;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import dev.serai.testing.RandomJson;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class IgnoredFieldsTest {
    private static final Kind KIND = Kind.parse("A");

    private final RandomJson random = new RandomJson(new Random(1));
    private final IgnoredFields ignored = IgnoredFields.parse(List.of("status.a", "status.b.a"));

    /** It compares texts, and must say what a comparison of the parsed objects would. */
    @Test
    void coversAChangeJustIfTheRestIsEqual() {
        int covered = 0;
        for (int i = 0; i < 5000; i++) {
            Map<String, Object> before = random.object(3);
            Map<String, Object> after = edited(before);
            boolean expected = Objects.equals(counted(before, "status"), counted(after, "status"));

            assertThat(ignored.cover(new Change(version(before, 9), version(after, 10))))
                    .as("%s to %s", before, after)
                    .isEqualTo(expected);
            covered += expected ? 1 : 0;
        }
        assertThat(covered).isBetween(1000, 4000);
    }

    private Map<String, Object> edited(Map<?, ?> object) {
        List<Map.Entry<?, ?>> members = new ArrayList<>(object.entrySet());
        if (random.random().nextInt(4) == 0) {
            Collections.reverse(members);
        }
        Map<String, Object> next = new LinkedHashMap<>();
        members.forEach(member -> next.put(member.getKey().toString(), within(member.getValue())));
        switch (random.random().nextInt(6)) {
            case 0 -> next.remove(random.key());
            case 1 -> next.put(random.key(), random.value(1));
            case 2 -> next.put("a", random.value(1));
            default -> {}
        }
        return next;
    }

    private Object within(Object value) {
        return value instanceof Map<?, ?> map
                ? edited(map)
                : value instanceof List<?> items
                        ? items.stream().map(this::within).toList()
                        : value;
    }

    // On the way to an ignored field, null is as good as absent, but an empty object is unlike any other.
    private static Object counted(Object value, String path) {
        if (value instanceof List<?> items) {
            return items.stream()
                    .map(item -> item instanceof List ? item : counted(item, path))
                    .toList();
        }
        if (!(value instanceof Map<?, ?> map)) {
            return value;
        }
        Map<Object, Object> kept = new HashMap<>(Map.of("is empty", map.isEmpty()));
        map.forEach((key, member) -> {
            if (member != null && !key.equals("a")) {
                kept.put(key, path.equals("status") && key.equals("b") ? counted(member, "status.b") : member);
            }
        });
        return kept;
    }

    private Resource version(Map<String, Object> status, int version) {
        Map<String, Object> object = new TreeMap<>(Map.of(
                "metadata", new TreeMap<>(Map.of("name", "a", "resourceVersion", "" + version)), "status", status));
        return Resource.of(KIND, JsonSpan.of(random.text(object)));
    }
}
