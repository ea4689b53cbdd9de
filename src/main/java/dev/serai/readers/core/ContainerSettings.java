package dev.serai.readers.core;

import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The flags and environment variables of one container, each with its values. */
record ContainerSettings(Map<String, List<String>> values) {
    /** Stands for a value that comes from a Secret or a ConfigMap. */
    private static final String UNSEEN = "$(valueFrom)";

    static ContainerSettings of(Json container) {
        Map<String, List<String>> values = new HashMap<>();
        List<String> words = Stream.of("command", "args")
                .flatMap(field -> container.get(field).items().stream())
                .map(word -> String.valueOf(word.value()))
                .toList();
        for (int i = 0; i < words.size(); i++) {
            if (words.get(i).startsWith("-")) {
                String[] sides = words.get(i).split("=", 2);
                boolean apart = i + 1 < words.size() && !words.get(i + 1).startsWith("-");
                values.computeIfAbsent(sides[0], flag -> new ArrayList<>())
                        .add(sides.length == 2 ? sides[1] : apart ? words.get(i + 1) : "true");
            }
        }
        container
                .get("env")
                .items()
                .forEach(variable -> values.put(
                        variable.get("name").text(),
                        List.of(
                                variable.get("valueFrom").exists()
                                        ? UNSEEN
                                        : Objects.toString(variable.get("value").value(), ""))));
        return new ContainerSettings(values);
    }

    /** The values of the first name that is set, split at commas. */
    List<String> get(List<String> names) {
        return names.stream()
                .filter(values::containsKey)
                .limit(1)
                .flatMap(name -> values.getOrDefault(name, List.of()).stream())
                .flatMap(value -> Stream.of(value.split(",", -1)))
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
    }

    /** Whether the value is filled in later, by Flux or by the kubelet. */
    static boolean isUnknown(String value) {
        return value.contains("$(") || Placeholder.isIn(value);
    }
}
