package dev.serai.resource;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.camel.pass.IgnoredFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReadingsTest {
    private final IgnoredFields audit = IgnoredFields.parse(List.of("status.at"));
    private final List<String> read = new ArrayList<>();
    private final Readings<String> readings = new Readings<>(object -> {
        read.add(object.get("spec").text());
        return object.get("spec").text();
    });

    private static Resource version(String spec, String at) {
        return Resource.of(JsonText.parse(JsonText.write(Map.of(
                "kind", "A", "metadata", Map.of("name", "a", "uid", "1"), "spec", spec, "status", Map.of("at", at)))));
    }

    @Test
    void anObjectIsReadAgainOnlyAfterAChangeThatCounts() {
        Resource first = version("one", "1");
        Resource audited = version("one", "2");
        Resource edited = version("two", "2");

        readings.of(new LazyObject(first, audit));
        audit.cover(new Change(first, audited));
        assertThat(readings.of(new LazyObject(audited, audit))).isEqualTo("one");
        audit.cover(new Change(audited, edited));
        assertThat(readings.of(new LazyObject(edited, audit))).isEqualTo("two");
        LazyObject changedByARoute = new LazyObject(edited, audit);
        changedByARoute.put("spec", "three");
        readings.of(changedByARoute);

        assertThat(read).containsExactly("one", "two", "three");
    }
}
