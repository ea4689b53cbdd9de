package dev.serai.tlspolicy;

import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Which ConfigMap holds which key of the hand-over.
 *
 * <p>A key stays where it is while it fits, and otherwise moves to a higher number. So if the ConfigMaps are written from
 * the highest number down, a reader never misses it. A key that comes back to the main one is in both for one pass.
 *
 * @param main the data of the main ConfigMap
 * @param parts the further ones, in the order to write them in
 * @param unused the stored parts that hold nothing any more
 */
public record HandOverLayout(Map<String, String> main, List<Part> parts, List<Map<String, Object>> unused) {
    private static final String PART_LABEL = "serai.dev/gateway-tls-part";

    /** The API server's limit on a ConfigMap's values. */
    private static final int VALUE_BYTES = 1 << 20;

    /** Short of etcd's 1.5 MiB for the whole object, in which each key stands again in {@code managedFields}. */
    private static final int OBJECT_BYTES = 1400 << 10;

    private static final int FRAMING_BYTES = 16;

    public record Part(String number, Map<String, String> data) {
        @Override
        public String toString() {
            return "part " + number + ", of " + data.size() + " keys";
        }
    }

    static HandOverLayout of(Map<String, String> entries, Json storedMain, List<Json> storedParts) {
        NavigableMap<Integer, Json> stored = byNumber(storedMain, storedParts);
        NavigableMap<Integer, Bin> bins = new TreeMap<>(Map.of(0, new Bin()));
        Map<String, String> unplaced = new TreeMap<>(entries);
        Map<String, Integer> leaving = new HashMap<>();
        stored.forEach((number, configMap) -> {
            Bin bin = bins.computeIfAbsent(number, unused -> new Bin());
            Map<String, Json> data = configMap.get("data").fields();
            // The keys that grew least are placed first, so that an overfull ConfigMap loses those that grew most.
            List<String> keys = data.keySet().stream()
                    .filter(unplaced::containsKey)
                    .sorted(Comparator.comparingInt((String key) ->
                                    entries.getOrDefault(key, "").length()
                                            - configMap.get("data", key).text().length())
                            .thenComparing(Comparator.naturalOrder()))
                    .toList();
            for (String key : keys) {
                if (bin.take(key, entries.getOrDefault(key, ""))) {
                    unplaced.remove(key);
                } else {
                    leaving.put(key, number);
                }
            }
        });
        unplaced.forEach((key, text) -> {
            int number = leaving.getOrDefault(key, -1) + 1;
            while (!bins.computeIfAbsent(number, unused -> new Bin()).take(key, text)) {
                number++;
            }
        });
        Bin main = bins.firstEntry().getValue();
        List<Part> parts = new ArrayList<>();
        List<Map<String, Object>> unused = new ArrayList<>();
        bins.tailMap(1, true).descendingMap().forEach((number, bin) -> {
            bin.data.forEach(main::take);
            if (!bin.data.isEmpty()) {
                parts.add(new Part(number.toString(), bin.data));
            } else if (stored.containsKey(number)) {
                unused.add(stored.get(number).toMap());
            }
        });
        return new HandOverLayout(main.data, parts, unused);
    }

    /** All that is published. Of two ConfigMaps with one key, the lower number counts. */
    static Json published(Json storedMain, List<Json> storedParts) {
        Map<String, Object> data = new HashMap<>();
        byNumber(storedMain, storedParts)
                .descendingMap()
                .values()
                .forEach(configMap -> data.putAll(configMap.get("data").toMap()));
        return Json.of(data);
    }

    private static NavigableMap<Integer, Json> byNumber(Json main, List<Json> parts) {
        NavigableMap<Integer, Json> stored = new TreeMap<>(Map.of(0, main));
        for (Json part : parts) {
            String number = Metadata.of(part).labels().getOrDefault(PART_LABEL, "");
            if (number.matches("[1-9][0-9]{0,5}") && Ref.of(part).name().endsWith("-" + number)) {
                stored.put(Integer.valueOf(number), part);
            }
        }
        return stored;
    }

    @Override
    public String toString() {
        return main.size() + " keys, and " + parts.size() + " further ConfigMaps";
    }

    /** One ConfigMap's data, as it fills. */
    private static final class Bin {
        private final Map<String, String> data = new TreeMap<>();
        private int valueBytes;
        private int objectBytes;

        /** An empty one takes anything, so that the API server gets to say what is wrong with an entry too large. */
        boolean take(String key, String text) {
            int value = text.getBytes(StandardCharsets.UTF_8).length;
            int whole = value + 2 * key.length() + FRAMING_BYTES;
            if (!data.isEmpty() && (valueBytes + value > VALUE_BYTES || objectBytes + whole > OBJECT_BYTES)) {
                return false;
            }
            data.put(key, text);
            valueBytes += value;
            objectBytes += whole;
            return true;
        }
    }
}
