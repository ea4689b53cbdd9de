package dev.serai.schema;

import dev.serai.camel.Operation;
import dev.serai.camel.Option;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MergePatch;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Camel's own schema of its YAML DSL, with the endpoints and options of {@code cluster:} from the component's metadata. */
final class RouteSchema {
    private static final String SCHEME = "(cluster|\\{\\{scheme:cluster\\}\\}):";
    private static final Json OPTIONS =
            packed("/META-INF/dev/serai/camel/cluster.json").get("properties");

    private RouteSchema() {}

    static Json json() {
        Json camel = packed("/schema/camelYamlDsl.json");
        Map<String, Object> definitions = new LinkedHashMap<>();
        definitions.put("org.apache.camel.model.ToDefinition", endpoint(false));
        definitions.put("org.apache.camel.model.FromDefinition", endpoint(true));
        definitions.put("org.apache.camel.dsl.yaml.deserializers.OutputAwareFromDefinition", endpoint(true));
        Map<String, Object> items = camel.get("items").toMap();
        items.put("definitions", MergePatch.apply(camel.get("items", "definitions"), Json.of(definitions)));
        Map<String, Object> entries = camel.get("items", "properties").toMap();
        entries.keySet().removeAll(List.of("rest", "restConfiguration", "interceptSendToEndpoint"));
        items.put("properties", entries);
        return Json.of(Map.of("type", "array", "items", items));
    }

    /** What holds beside Camel's own rules, for an endpoint that starts a route or for one that is a step. */
    private static Map<String, Object> endpoint(boolean starts) {
        List<Operation> operations = Arrays.stream(Operation.values())
                .filter(each -> each.consumes() == starts)
                .toList();
        Map<String, Object> uri = Map.of(
                "examples", operations.stream().map(each -> "cluster:" + each).toList(),
                "if", Map.of("type", "string", "pattern", "^" + SCHEME),
                "then",
                        Map.of(
                                "pattern",
                                "^" + SCHEME
                                        + operations.stream()
                                                .map(RouteSchema::pattern)
                                                .collect(Collectors.joining("|", "(", ")$")),
                                "patternErrorMessage",
                                "This is no cluster: endpoint for this place, or it has an option that the endpoint does not take."));
        List<Object> rules = new ArrayList<>(List.of(uri, Map.of("properties", Map.of("uri", uri))));
        for (Operation operation : operations) {
            Map<String, Object> options = new LinkedHashMap<>();
            operation
                    .options()
                    .forEach(option -> options.put(option.toString(), option(OPTIONS.get(option.toString()))));
            rules.add(Map.of(
                    "if",
                            Map.of(
                                    "required",
                                    List.of("uri"),
                                    "properties",
                                    Map.of("uri", Map.of("pattern", "^" + SCHEME + operation + "(\\?|$)"))),
                    "then",
                            Map.of(
                                    "properties",
                                    Map.of(
                                            "parameters",
                                            Map.of("properties", options, "additionalProperties", false)))));
        }
        return Map.of("allOf", rules);
    }

    // An ampersand separates options only before a name and an equals sign, and not inside RAW().
    private static String pattern(Operation operation) {
        String known = operation.options().stream().map(Option::toString).collect(Collectors.joining("|", "(", ")="));
        return operation + "(\\?(?=" + known + ")([\\s\\S]*RAW[\\s\\S]*|(?![\\s\\S]*&(?!" + known
                + ")[\\w-]+=)[\\s\\S]*))?";
    }

    private static Map<String, Object> option(Json metadata) {
        Map<String, Object> option = new LinkedHashMap<>();
        option.put("description", metadata.get("description").text());
        if (metadata.get("defaultValue").exists()) {
            option.put("default", metadata.get("defaultValue").copy());
        }
        String type = metadata.get("type").text();
        Object placeholder = Map.of(
                "type",
                "string",
                "pattern",
                "\\{\\{" + (type.equals("boolean") ? "|^(true|false)$" : type.equals("integer") ? "|^\\d+$" : ""));
        if (type.equals("string")) {
            option.put("type", List.of("string", "number", "boolean"));
        } else {
            option.put(
                    "anyOf",
                    List.of(
                            type.equals("enum")
                                    ? Map.of("enum", metadata.get("enum").texts())
                                    : Map.of("type", type),
                            placeholder));
        }
        return option;
    }

    private static Json packed(String name) {
        try (InputStream in = Objects.requireNonNull(RouteSchema.class.getResourceAsStream(name), name)) {
            return JsonText.parse(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
