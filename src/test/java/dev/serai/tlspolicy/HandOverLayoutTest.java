package dev.serai.tlspolicy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class HandOverLayoutTest {
    private final Map<String, Map<String, String>> stored = new TreeMap<>(Map.of("0", Map.of()));

    @Test
    void aReaderNeverMissesAKeyAndTheLayoutComesToRest() {
        Random random = new Random(1);
        Map<String, String> entries = new TreeMap<>();
        Set<Integer> counts = new HashSet<>();
        for (int round = 0; round < 300; round++) {
            String key = "shop.gateway-" + random.nextInt(30);
            if (random.nextInt(10) < (round < 200 ? 2 : 10)) {
                entries.remove(key);
            } else {
                entries.put(key, "x".repeat(random.nextInt(300_000)));
            }
            pass(entries);
            assertThat(published().textFields().equals(entries)).isTrue();
            pass(entries);
            Map<String, Map<String, String>> settled = Map.copyOf(stored);
            pass(entries);

            assertThat(stored.equals(settled)).isTrue();
            assertThat(stored.values().stream().mapToInt(Map::size).sum()).isEqualTo(entries.size());
            counts.add(stored.size());
        }
        assertThat(counts).contains(2, 3, 4);
        assertThat(stored).containsOnlyKeys("0");
    }

    @Test
    void aNewKeyNeverPushesOutAnOldOne() {
        Map<String, String> entries = new TreeMap<>(Map.of("z.old", "x".repeat((1 << 20) - 10)));
        pass(entries);
        entries.put("a.new", "x".repeat(11));
        pass(entries);

        assertThat(stored.get("0")).containsOnlyKeys("z.old");
        assertThat(stored.get("1")).containsOnlyKeys("a.new");
    }

    /** Writes in the route's order, and looks after each write as a gateway would. */
    private void pass(Map<String, String> entries) {
        Set<String> lasting = new HashSet<>(published().fields().keySet());
        lasting.retainAll(entries.keySet());
        HandOverLayout layout = HandOverLayout.of(entries, configMap("0"), parts());
        List<HandOverLayout.Part> writes = new ArrayList<>(layout.parts());
        writes.add(new HandOverLayout.Part("0", layout.main()));
        for (HandOverLayout.Part write : writes) {
            assertThat(write.data().values().stream().mapToInt(String::length).sum())
                    .isLessThanOrEqualTo(1 << 20);
            stored.put(write.number(), write.data());
            assertThat(published().fields().keySet().containsAll(lasting)).isTrue();
        }
        layout.unused()
                .forEach(part -> stored.remove(Ref.of(Json.of(part)).name().replace("gateway-tls-", "")));
    }

    private Json published() {
        return HandOverLayout.published(configMap("0"), parts());
    }

    private List<Json> parts() {
        return stored.keySet().stream().skip(1).map(this::configMap).toList();
    }

    private Json configMap(String number) {
        return Json.of(Map.of(
                "apiVersion",
                "v1",
                "kind",
                "ConfigMap",
                "metadata",
                Map.of("name", "gateway-tls-" + number, "labels", Map.of("serai.dev/gateway-tls-part", number)),
                "data",
                stored.get(number)));
    }
}
