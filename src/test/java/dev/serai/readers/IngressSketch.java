package dev.serai.readers;

import dev.serai.resource.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes out the short form of Ingresses that the cases use, and adds the Services a, b and c of the namespace n. */
public final class IngressSketch {
    private IngressSketch() {}

    public static Json expanded(Json objects) {
        Map<String, Object> all = new LinkedHashMap<>();
        Stream.of("a", "b", "c")
                .forEach(name ->
                        all.put("Service n/" + name, Map.of("ports", List.of(Map.of("name", "web", "port", 80)))));
        objects.fields()
                .forEach((name, sketch) ->
                        all.put(name, name.startsWith("Ingress ") ? ingress(sketch) : sketch.toMap()));
        return Json.of(all);
    }

    private static Map<String, Object> ingress(Json sketch) {
        Map<String, Object> spec = sketch.toMap();
        Map<String, Object> annotations = sketch.get("annotations").toMap();
        sketch.get("nginx")
                .fields()
                .forEach((name, value) ->
                        annotations.put("nginx.ingress.kubernetes.io/" + name, String.valueOf(value.value())));
        spec.keySet().removeAll(List.of("paths", "nginx", "annotations", "class"));
        spec.put("metadata", Map.of("annotations", annotations));
        if (!sketch.get("class").text("nginx").isEmpty()) {
            spec.put("ingressClassName", sketch.get("class").text("nginx"));
        }
        spec.put(
                "rules",
                sketch.get("paths").texts().stream()
                        .map(line -> line.split(" ", -1))
                        .map(IngressSketch::rule)
                        .toList());
        return spec;
    }

    private static Map<String, Object> rule(String[] words) {
        String[] backend = words[3].split(":", -1);
        Map<String, Object> service = Map.of(
                "name", backend[0], "port", backend.length == 1 ? Map.of("number", 80) : Map.of("name", backend[1]));
        return Map.of(
                "host",
                words[0].equals("-") ? "" : words[0],
                "http",
                Map.of(
                        "paths",
                        List.of(Map.of(
                                "pathType",
                                words[1].equals("Any") ? "ImplementationSpecific" : words[1],
                                "path",
                                words[2],
                                "backend",
                                Map.of("service", service)))));
    }
}
