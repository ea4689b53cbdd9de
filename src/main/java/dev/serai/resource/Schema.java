package dev.serai.resource;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the API server does with a CRD's schema, short of judging values: types, defaults and pruning. */
public final class Schema {
    private static final Set<String> ENVELOPE = Set.of("apiVersion", "kind", "metadata");

    private Schema() {}

    /** The schema of that version; absent if the CRD gives none. */
    public static Json of(Json crd, String version) {
        return crd.get("spec", "versions").items().stream()
                .filter(entry -> entry.get("name").text().equals(version))
                .map(entry -> entry.get("schema", "openAPIV3Schema"))
                .findFirst()
                .orElse(Json.ABSENT);
    }

    /**
     * The object as it would be stored. Only the top level is sure to be a copy.
     *
     * @throws MalformedException for a field of the wrong type
     */
    public static Map<String, Object> conform(Json object, Json schema) {
        return members(object, schema, true);
    }

    private static @Nullable Object value(Json value, Json schema) {
        // What a placeholder stands for may be of any type.
        if (!value.exists() || Placeholder.isIn(value.value())) {
            return value.value();
        }
        return switch (schema.get("type").text()) {
            case "object" ->
                members(
                        value,
                        schema,
                        schema.get("x-kubernetes-embedded-resource").bool());
            case "array" -> {
                List<@Nullable Object> items = new ArrayList<>();
                value.items().forEach(item -> items.add(value(item, schema.get("items"))));
                yield items;
            }
            case "string" -> value.text();
            case "boolean" -> value.bool();
            case "integer" -> {
                value.integer(0);
                yield value.value();
            }
            default -> value.value();
        };
    }

    private static Map<String, Object> members(Json object, Json schema, boolean resource) {
        Json properties = schema.get("properties");
        Json others = schema.get("additionalProperties");
        boolean open = !schema.exists()
                || schema.get("x-kubernetes-preserve-unknown-fields").bool()
                || others.exists();
        Map<String, Object> kept = new LinkedHashMap<>();
        object.fields().forEach((key, member) -> {
            Json rule = properties.get(key).exists() ? properties.get(key) : others;
            boolean blankStatus = key.equals("status") && Map.of().equals(member.value());
            if (resource && (ENVELOPE.contains(key) || blankStatus) || !rule.isObject() && open) {
                kept.put(key, member.value());
            } else if (rule.isObject()
                    && (member.exists() || rule.get("nullable").bool())) {
                kept.put(key, value(member, rule));
            }
        });
        properties.fields().forEach((key, rule) -> {
            // A default status says "waiting for controller", and among files no controller ever comes.
            if (rule.get("default").exists() && !kept.containsKey(key) && !(resource && key.equals("status"))) {
                kept.put(key, value(rule.get("default"), rule));
            }
        });
        return kept;
    }
}
