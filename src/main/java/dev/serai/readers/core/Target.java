package dev.serai.readers.core;

import dev.serai.model.Part;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A part that a policy can aim at. */
public interface Target extends Part {
    Map<String, String> labels();

    /** The names of its listeners, rules or ports. */
    List<String> sections();

    /** False for a section that only Serai has a name for, such as rule-2. */
    default boolean names(String section) {
        return true;
    }

    /** Compact, and with the texts shared between objects. */
    static Map<String, String> labelsOf(Json object) {
        Map<String, String> labels = Metadata.of(object).labels();
        return labels.isEmpty()
                ? Map.of()
                : labels.entrySet().stream()
                        .collect(Collectors.toUnmodifiableMap(
                                label -> label.getKey().intern(),
                                label -> label.getValue().intern()));
    }
}
