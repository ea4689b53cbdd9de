package dev.serai.faults;

import dev.serai.cli.Checked;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What Serai has decided, as values that can be compared, under names such as {@code GatewayClass a}. */
final class Facts {
    private static final Pattern NODE = Pattern.compile("(?m)^\\s*(n\\d+)\\[.*label=(\"[^\"]*\")");
    private static final Pattern ID = Pattern.compile("(?<=\\s|->)n\\d+(?=\\[|->|;)");

    private Facts() {}

    static Map<String, Object> of(List<Json> objects) {
        Map<String, Object> facts = new TreeMap<>();
        objects.forEach(object -> add(object, facts));
        return facts;
    }

    /** What a fresh Serai makes of the site's specs: {@code serai check} is given them, and nothing that Serai wrote. */
    static Map<String, Object> expected(Site site) {
        List<Json> specs = new ArrayList<>();
        site.objects().stream()
                .filter(object -> !Metadata.of(object).terminating())
                .forEach(object -> specs.add(spec(object)));
        for (String kind : List.of("Namespace", "Service")) {
            site.home.list(kind, "").forEach(item -> {
                Map<String, Object> object = spec(item).toMap();
                object.putAll(Map.of("apiVersion", "v1", "kind", kind));
                specs.add(Json.of(object));
            });
        }
        Map<String, Object> facts = of(specs);
        facts.keySet().removeIf(name -> name.startsWith("GatewayClass ") || name.startsWith("GatewayTLSPolicy "));
        facts.putAll(of(check(specs)));
        return facts;
    }

    /** The objects that {@code check} would write. */
    static List<Json> check(List<Json> manifests) {
        try {
            Path file = Files.createTempFile("final", ".yaml");
            try {
                Files.writeString(file, manifests.stream().map(Json::toString).collect(Collectors.joining("\n---\n")));
                // The graph is among the writes only if its job is named.
                return Checked.run("-f", file, "-o", "json", "--cluster-name", "user", "--jobs=default")
                        .json()
                        .get("objects")
                        .items();
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Json spec(Json stored) {
        Map<String, Object> metadata = stored.get("metadata").toMap();
        metadata.keySet().retainAll(List.of("namespace", "name", "labels", "creationTimestamp"));
        Map<String, Object> object = stored.toMap();
        object.put("metadata", metadata);
        if (List.of("GatewayClass", "GatewayTLSPolicy")
                .contains(stored.get("kind").text())) {
            object.remove("status");
        }
        return Json.of(object);
    }

    private static void add(Json object, Map<String, Object> facts) {
        Ref ref = Ref.of(object);
        String name = ref.kind().name() + " " + ref.qualifiedName();
        if (ref.kind().group().equals(Site.GATEKEEPER)) {
            Map<String, Object> spec = object.get("spec").toMap();
            spec.putIfAbsent("enforcementAction", "deny");
            facts.put("target " + name, List.of(spec, Metadata.of(object).labels()));
        }
        switch (ref.kind().name()) {
            case "GatewayClass", "GatewayTLSPolicy" -> facts.put(name, verdict(object));
            case "Constraint" -> facts.put(name, claim(object));
            case "ConfigMap" -> addData(ref.name(), object.get("data").textFields(), facts);
            default -> {}
        }
    }

    private static void addData(String configMap, Map<String, String> data, Map<String, Object> facts) {
        if (configMap.equals("topology")) {
            addGraph(data.get("topology"), facts);
        } else {
            data.forEach((key, text) -> facts.put(configMap + " " + key, JsonText.parse(text)));
        }
    }

    // A node's id is its place in the text, which moves when another comes or goes. Its label does not.
    private static void addGraph(String dot, Map<String, Object> facts) {
        Map<String, String> labels = new TreeMap<>();
        NODE.matcher(dot).results().forEach(node -> labels.put(node.group(1), node.group(2)));
        ID.matcher(dot)
                .replaceAll(id -> Matcher.quoteReplacement(labels.get(id.group())))
                .lines()
                .forEach(line -> facts.put("topology " + line.strip(), "drawn"));
    }

    private static String verdict(Json object) {
        long generation = Metadata.of(object).generation();
        return object.get("status", "conditions").items().stream()
                .filter(condition -> condition.get("type").text().equals("Accepted"))
                .map(accepted -> accepted.get("observedGeneration").integer(0) != generation
                        ? "of another generation"
                        : accepted.get("status").text() + " "
                                + accepted.get("reason").text() + ": "
                                + accepted.get("message").text())
                .findFirst()
                .orElse("none");
    }

    // A disabled Constraint keeps the finalizer if it ever had it, so that depends on its past by design.
    private static String claim(Json constraint) {
        Metadata metadata = Metadata.of(constraint);
        if (metadata.terminating()) {
            return "terminating";
        }
        return constraint.get("spec", "disabled").bool()
                ? "disabled"
                : metadata.annotation("serai.dev/target-kinds") + " " + metadata.finalizers();
    }
}
