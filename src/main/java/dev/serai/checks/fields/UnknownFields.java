package dev.serai.checks.fields;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the keys of one object that its CRD would drop and, where no CRD rules, those that are a slip from a known one. */
final class UnknownFields {

    /** Flux takes {@code sops} out before it applies an object, and a status is not applied. */
    private static final Set<String> UNJUDGED = Set.of("apiVersion", "kind", "status", "sops");

    private final Ref object;
    private final List<Finding> findings = new ArrayList<>();

    private UnknownFields(Ref object) {
        this.object = object;
    }

    /** @param schema absent if no CRD is at hand */
    static List<Finding> in(Ref ref, Json object, Json schema, Keys keys) {
        UnknownFields search = new UnknownFields(ref);
        object.fields().forEach((key, member) -> {
            if (key.equals("metadata")) {
                search.metadata(member, keys.member(key), isClosed(schema));
            } else if (!UNJUDGED.contains(key)) {
                search.member(key, member, schema, keys, Keys.NONE);
            }
        });
        return search.findings;
    }

    // No CRD lists these keys, and every kind has the same.
    private void metadata(Json metadata, Keys keys, boolean strict) {
        metadata.fields().forEach((key, member) -> {
            if (!keys.knows(key) && strict) {
                refused(key, member, keys.names());
            } else if (!keys.knows(key)) {
                slip(key, member, keys, Keys.NONE);
            }
        });
    }

    private void visit(Json value, Json schema, Keys keys, Keys above) {
        if (!schema.exists() && keys.names().isEmpty()) {
            return;
        }
        if (value.isList()) {
            value.items().forEach(item -> visit(item, schema.get("items"), keys.item(), above));
        } else if (value.isObject()
                && !schema.get("x-kubernetes-embedded-resource").bool()) {
            value.fields().forEach((key, member) -> member(key, member, schema, keys, above));
        }
    }

    private void member(String key, Json member, Json schema, Keys keys, Keys above) {
        Json declared = schema.get("properties", key);
        Json rule = declared.exists() ? declared : schema.get("additionalProperties");
        if (rule.isObject() || !isClosed(schema) && keys.knows(key)) {
            visit(member, rule.isObject() ? rule : Json.ABSENT, keys.member(key), keys);
        } else if (isClosed(schema)) {
            refused(key, member, schema.get("properties").fields().keySet());
        } else {
            slip(key, member, keys, above);
        }
    }

    private static boolean isClosed(Json schema) {
        return schema.get("type").text().equals("object")
                && !schema.get("x-kubernetes-preserve-unknown-fields").bool()
                && !schema.get("additionalProperties").exists();
    }

    private void refused(String key, Json member, Collection<String> names) {
        findings.add(Finding.error(
                        FieldRef.of(object, member),
                        Reason.UnknownField,
                        "is not in the CRD, so an API server refuses or drops it; "
                                + Keys.meant(key, names)
                                        .map(name -> "write " + name)
                                        .orElse("remove it, or check its indentation"))
                .aboutField());
    }

    private void slip(String key, Json member, Keys keys, Keys above) {
        Keys.meant(key, keys.names())
                .map(name -> "write " + name)
                .or(() -> misplaced(key, keys, above))
                .ifPresent(remedy -> findings.add(Finding.warning(
                                FieldRef.of(object, member),
                                Reason.UnknownField,
                                "is no field that Serai knows, and is ignored; " + remedy)
                        .aboutField()));
    }

    // Only for Gateway API is every key known, so that one which belongs next door cannot also belong here.
    private Optional<String> misplaced(String key, Keys keys, Keys above) {
        if (!GatewayApi.PARENTS.contains(object.kind()) && !GatewayApi.ROUTES.contains(object.kind())) {
            return Optional.empty();
        }
        return above.knows(key)
                ? Optional.of("it belongs one level up")
                : keys.names().stream()
                        .filter(name ->
                                !name.equals("metadata") && keys.member(name).knows(key))
                        .findFirst()
                        .map(name -> "it belongs under " + name);
    }
}
