package dev.serai.topology;

import dev.serai.model.PolicyPath;
import dev.serai.policy.Catalogue;
import dev.serai.policy.Rulebook;
import dev.serai.readers.Readers;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.testing.Documents;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Objects in short, as the case files have them: {@code Kind namespace/name: spec}. Beside the spec's own fields there
 * may be {@code metadata}, {@code status}, other fields beside the spec under {@code top}, and {@code day}, the day on which it was created. A kind that the topology
 * does not know is written with its group, and counts as labelled a policy.
 */
public final class Sketch {
    /** What the cases about policies are laid over. */
    static final Json PLATFORM = yaml("""
            GatewayClass c: {}
            Gateway n/g:
              gatewayClassName: c
              listeners:
                - {name: https, port: 443, protocol: HTTPS, hostname: a.com, tls: {certificateRefs: [{name: tls}]}}
                - {name: api, port: 80, protocol: HTTP}
            HTTPRoute n/h:
              parentRefs: [{name: g}]
              rules: [{backendRefs: [{name: s, port: 80}]}, {matches: [{path: {value: /second}}]}]
            HTTPRoute n/other: {parentRefs: [{name: g}], rules: [{matches: [{path: {value: /other}}]}]}
            Service n/s: {ports: [{name: web, port: 80}]}
            """);

    private Sketch() {}

    public static Json yaml(String text) {
        return Documents.parse(text).get(0);
    }

    public static Topology topology(Json... sketches) {
        return Topology.of(snapshot(objects(sketches)), "ops", Rulebook.PACKED);
    }

    public static Snapshot snapshot(List<Resource> objects) {
        return Snapshot.of(
                objects,
                objects.stream()
                        .map(object -> object.ref().kind())
                        .filter(kind -> kind.name().endsWith("Policy"))
                        .collect(Collectors.toSet()));
    }

    public static List<Resource> objects(Json... sketches) {
        List<Resource> objects = new ArrayList<>();
        Stream.of(sketches)
                .forEach(sketch -> sketch.fields().forEach((name, spec) -> objects.add(object(ref(name), spec))));
        return objects;
    }

    static Resource object(Ref ref, Json sketch) {
        Map<String, Object> metadata = sketch.get("metadata").toMap();
        metadata.put("namespace", ref.namespace());
        metadata.put("name", ref.name());
        if (sketch.get("day").exists()) {
            metadata.put(
                    "creationTimestamp",
                    "2026-01-%02dT00:00:00Z".formatted(sketch.get("day").integer(0)));
        }
        Map<String, Object> spec = sketch.toMap();
        spec.keySet().removeAll(List.of("metadata", "status", "day", "top"));
        Map<String, Object> object = new HashMap<>(Map.of(
                "apiVersion",
                ref.kind().group() + "/v1",
                "kind",
                ref.kind().name(),
                "metadata",
                metadata,
                "spec",
                spec));
        object.putAll(sketch.get("top").toMap());
        object.put("status", sketch.get("status").value());
        return Resource.of(Json.of(object));
    }

    static Ref ref(String text) {
        String[] words = text.split(" ", 2);
        Kind kind = Stream.concat(Readers.KINDS.stream(), Catalogue.packed().kinds().stream())
                .filter(known -> known.name().equals(words[0]) && !known.group().equals("gateway.nginx.org"))
                .findFirst()
                .orElseGet(() -> Kind.parse(words[0]));
        int slash = words[1].indexOf('/');
        return new Ref(kind, words[1].substring(0, Math.max(slash, 0)), words[1].substring(slash + 1));
    }

    /** Such as {@code https h#rule-1}: the listener, and the path's end. */
    static String name(PolicyPath path) {
        return path.listener().section() + " " + path.end().object().name() + "#"
                + path.end().section();
    }

    static String dot(Graph graph) {
        StringBuilder text = new StringBuilder();
        Dot.write(graph, text::append);
        return text.toString();
    }
}
