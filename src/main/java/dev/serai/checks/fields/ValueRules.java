package dev.serai.checks.fields;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.re2j.Pattern;
import com.networknt.schema.JsonNodePath;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaValidatorsConfig;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import com.networknt.schema.regex.RegularExpression;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Schema;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** A CRD's enums, patterns, bounds and required fields, checked by a JSON Schema library. CEL rules are not. */
final class ValueRules {
    private static final int LONGEST = 300;
    private static final JsonMapper TREES = new JsonMapper();
    private static final JsonSchemaFactory DRAFT_4 = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V4);
    private static final SchemaValidatorsConfig CONFIG = SchemaValidatorsConfig.builder()
            .locale(Locale.ENGLISH)
            .nullableKeywordEnabled(true)
            .regularExpressionFactory(ValueRules::expression)
            .build();

    /** All else is left out, above all {@code $ref}, which the library would fetch. */
    private static final Set<String> KEYWORDS = Set.of(
            "enum",
            "pattern",
            "required",
            "nullable",
            "minimum",
            "maximum",
            "exclusiveMinimum",
            "exclusiveMaximum",
            "multipleOf",
            "minLength",
            "maxLength",
            "minItems",
            "maxItems",
            "minProperties",
            "maxProperties");

    private final Json schema;
    private final JsonSchema validator;

    ValueRules(Json schema) {
        this.schema = schema;
        Map<String, Object> rules = rules(schema);
        // A status is not applied, and names are checked for every kind.
        if (rules.get("properties") instanceof Map<?, ?> properties) {
            properties.keySet().removeAll(Set.of("status", "metadata"));
        }
        this.validator = DRAFT_4.getSchema(TREES.<JsonNode>valueToTree(rules), CONFIG);
    }

    /** @throws MalformedException for a field of the wrong type */
    List<Finding> brokenBy(Ref ref, Json object) {
        Json stored = Json.of(Schema.conform(object, schema));
        List<Finding> findings = new ArrayList<>();
        for (ValidationMessage fault : validator.validate(TREES.<JsonNode>valueToTree(stored.value()))) {
            Json field = at(stored, fault.getInstanceLocation());
            boolean missing = fault.getType().equals("required")
                    && !fault.getEvaluationPath().toString().contains("/anyOf/");
            // Of a choice, the library reports each alternative as well as the whole.
            if (fault.getEvaluationPath().toString().contains("/oneOf/") || isUnknown(field, fault)) {
                continue;
            }
            findings.add((missing
                            ? Finding.error(
                                    FieldRef.of(ref, field.get(fault.getProperty())),
                                    Reason.MissingField,
                                    "is required by the CRD; add it")
                            : Finding.error(
                                    FieldRef.of(ref, field),
                                    Reason.InvalidValue,
                                    "breaks a rule of the CRD: " + Text.cut(complaint(fault), LONGEST)
                                            + "; correct it"))
                    .aboutField());
        }
        return findings;
    }

    private static boolean isUnknown(Json field, ValidationMessage fault) {
        return Placeholder.isIn(field.value())
                || List.of("oneOf", "not").contains(fault.getType())
                        && Placeholder.first(field.toString()).isPresent();
    }

    private static String complaint(ValidationMessage fault) {
        return switch (fault.getType()) {
            case "oneOf" -> "it must fit exactly one of " + fault.getSchemaNode();
            case "not" -> "it must not fit " + fault.getSchemaNode();
            case "required" -> "it needs " + fault.getProperty() + ", unless it fits another alternative";
            default ->
                "it " + fault.getError()
                        + (fault.getEvaluationPath().toString().contains("/anyOf/")
                                ? ", unless it fits another alternative"
                                : "");
        };
    }

    private static Json at(Json object, JsonNodePath path) {
        Json field = object;
        for (int i = 0; i < path.getNameCount(); i++) {
            field = path.getElement(i) instanceof Integer index ? field.items().get(index) : field.get(path.getName(i));
        }
        return field;
    }

    // Types are left to Schema.conform, which lets a placeholder stand for any.
    private static Map<String, Object> rules(Json schema) {
        Map<String, Object> rules = new LinkedHashMap<>();
        schema.fields().forEach((keyword, value) -> {
            switch (keyword) {
                case "properties" -> {
                    Map<String, Object> properties = new LinkedHashMap<>();
                    value.fields().forEach((name, property) -> properties.put(name, rules(property)));
                    rules.put(keyword, properties);
                }
                case "items", "additionalProperties", "not" ->
                    rules.put(keyword, value.isObject() ? rules(value) : Map.of());
                case "allOf", "anyOf", "oneOf" ->
                    rules.put(
                            keyword,
                            value.items().stream().map(ValueRules::rules).toList());
                default -> {
                    if (KEYWORDS.contains(keyword) && value.exists()) {
                        rules.put(keyword, value.value());
                    }
                }
            }
        });
        return rules;
    }

    // The API server's dialect, which also takes linear time.
    private static RegularExpression expression(String pattern) {
        Pattern compiled = Pattern.compile(pattern);
        return text -> compiled.matcher(text).find();
    }
}
