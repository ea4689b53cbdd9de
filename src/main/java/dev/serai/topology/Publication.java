package dev.serai.topology;

import dev.serai.model.Node;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ConfigMaps that hold a graph. Each names only what is Serai's, so other keys and annotations stay. */
public final class Publication {
    /** For a graph whose route names no ConfigMap. */
    static final String DEFAULT_NAME = "topology";

    private static final String KEY = "topology";
    private static final String PART_KEY = "topology.dot.gz";
    private static final String PART_LABEL = "serai.dev/topology-part";
    private static final String KINDS = "serai.dev/topology-kinds";
    private static final String PARTS = "serai.dev/topology-parts";
    private static final String SHA256 = "serai.dev/topology-sha256";

    private final Ref configMap;
    private final GraphText rendering;
    private final Set<Kind> kinds;

    /** @param kinds those that the graph draws on, kept on the ConfigMap so that a restart knows what it must not drop */
    Publication(Ref configMap, GraphText rendering, Set<Kind> kinds) {
        this.configMap = configMap;
        this.rendering = rendering;
        this.kinds = kinds;
    }

    /** Whether a stored ConfigMap draws on a kind. One that Kuadrant wrote has only its text to tell by. */
    static boolean shows(Json configMap, Kind kind) {
        return List.of(Metadata.of(configMap).annotation(KINDS).split(",", -1)).contains(kind.toString())
                || configMap
                        .get("data", KEY)
                        .text()
                        .contains("label=\"" + Node.of(new Ref(kind, "", "")).kind() + "\\n");
    }

    Map<String, Object> main() {
        boolean large = !rendering.parts().isEmpty();
        // Null removes what an earlier, larger graph left.
        Map<String, @Nullable Object> annotations = new LinkedHashMap<>();
        annotations.put(KINDS, kinds.stream().sorted().map(Kind::toString).collect(Collectors.joining(",")));
        annotations.put(PARTS, large ? String.valueOf(rendering.parts().size()) : null);
        annotations.put(SHA256, large ? rendering.sha256() : null);
        Map<String, Object> metadata = metadata(configMap.name(), "kuadrant.io/topology");
        metadata.put("annotations", annotations);
        return configMap(metadata, "data", Map.of(KEY, rendering.text()));
    }

    List<Map<String, Object>> parts() {
        return IntStream.range(0, rendering.parts().size())
                .mapToObj(i -> configMap(
                        metadata(partName(i), PART_LABEL),
                        "binaryData",
                        Map.of(
                                PART_KEY,
                                Base64.getEncoder()
                                        .encodeToString(rendering.parts().get(i)))))
                .toList();
    }

    /** Of the stored parts under this graph's name, those that it does not need. */
    List<Map<String, Object>> unused(List<Map<String, Object>> stored) {
        List<String> used = IntStream.range(0, rendering.parts().size())
                .mapToObj(this::partName)
                .toList();
        return stored.stream()
                .filter(part -> {
                    String name = Ref.of(Json.of(part)).name();
                    return name.matches(Pattern.quote(configMap.name()) + "-\\d+") && !used.contains(name);
                })
                .toList();
    }

    private String partName(int index) {
        return configMap.name() + "-" + (index + 1);
    }

    private Map<String, Object> metadata(String name, String label) {
        return new LinkedHashMap<>(
                Map.of("namespace", configMap.namespace(), "name", name, "labels", Map.of(label, "true")));
    }

    private static Map<String, Object> configMap(
            Map<String, Object> metadata, String field, Map<String, String> content) {
        Map<String, Object> configMap = new LinkedHashMap<>();
        configMap.put("apiVersion", "v1");
        configMap.put("kind", Kind.CONFIG_MAP.name());
        configMap.put("metadata", metadata);
        configMap.put(field, content);
        return configMap;
    }

    @Override
    public String toString() {
        return rendering.text().length() + " characters of DOT, and "
                + rendering.parts().size() + " gzipped parts";
    }
}
