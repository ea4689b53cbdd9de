package dev.serai.fleet;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Placeholder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds what an API server would drop from a value or refuse in it, by type, enum, pattern and required fields. */
final class SchemaCheck {
    /** A set's spec, and Gatekeeper's objects as of 3.23. A string in place of a schema names another entry. */
    private static final Json KNOWN = load();

    private final List<Problem> problems = new ArrayList<>();
    private final boolean keepsUnknown;

    private SchemaCheck(boolean keepsUnknown) {
        this.keepsUnknown = keepsUnknown;
    }

    /** @param entry of {@code schemas.json} */
    static List<Problem> against(String entry, Json value) {
        return against(KNOWN.get(entry), value, false);
    }

    /** @param keepsUnknown at every level, as under a template's {@code legacySchema} */
    static List<Problem> against(Json schema, Json value, boolean keepsUnknown) {
        SchemaCheck check = new SchemaCheck(keepsUnknown);
        check.value(value, schema, false);
        return check.problems;
    }

    private void value(Json value, Json given, boolean inOpenList) {
        if (!value.exists() || Placeholder.isIn(value.value())) {
            return;
        }
        Json schema = given.value() instanceof String entry ? KNOWN.get(entry) : given;
        try {
            boolean open = inOpenList
                    || schema.get("x-kubernetes-preserve-unknown-fields").bool();
            switch (schema.get("type").text()) {
                case "object" -> members(value, schema, open);
                case "array" -> value.items().forEach(item -> value(item, schema.get("items"), open));
                case "string" -> pattern(value, schema.get("pattern"));
                case "boolean" -> value.bool();
                case "integer" -> value.integer(0);
                case "number" -> require(value.value() instanceof Number, value, "must be a number");
                default -> {}
            }
            List<Json> choices = schema.get("enum").items();
            if (!choices.isEmpty() && !choices.contains(value)) {
                throw value.malformed("is " + value + ", but must be one of "
                        + choices.stream().map(Json::toString).collect(Collectors.joining(", ")));
            }
        } catch (MalformedException e) {
            problems.add(Problem.of(e));
        }
    }

    private void members(Json object, Json schema, boolean open) {
        Json properties = schema.get("properties");
        Json others = schema.get("additionalProperties");
        Set<String> known = properties.fields().keySet();
        object.fields().forEach((key, member) -> {
            if (known.contains(key)) {
                value(member, properties.get(key), false);
            } else if (others.isObject()) {
                value(member, others, false);
            } else if (member.exists() && !open && !keepsUnknown && !others.bool()) {
                problems.add(Problem.at(
                        member,
                        "is not a field, and would be dropped"
                                + (known.isEmpty() ? "" : "; choose among " + String.join(", ", known))));
            }
        });
        for (String key : schema.get("required").texts()) {
            require(object.get(key).exists() || properties.get(key, "default").exists(), object.get(key), "is missing");
        }
    }

    private void pattern(Json value, Json pattern) {
        String text = value.text();
        try {
            if (pattern.exists()
                    && !Pattern.compile(pattern.text()).matcher(text).find()) {
                throw value.malformed("is " + value + ", but must match " + pattern.text());
            }
        } catch (PatternSyntaxException e) {
            throw pattern.malformed("is not a regular expression: " + e.getDescription());
        }
    }

    private void require(boolean holds, Json field, String complaint) {
        if (!holds) {
            problems.add(Problem.at(field, complaint));
        }
    }

    private static Json load() {
        try (InputStream text = Objects.requireNonNull(SchemaCheck.class.getResourceAsStream("schemas.json"))) {
            return JsonText.parse(text.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
