package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Selector;
import dev.serai.resource.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What Serai knows of Gatekeeper's kinds of object. */
final class Gatekeeper {
    static final Kind TEMPLATE = Kind.parse("ConstraintTemplate.templates.gatekeeper.sh");
    static final Kind SYNC_SET = Kind.parse("SyncSet.syncset.gatekeeper.sh");
    static final String CONSTRAINTS = "constraints.gatekeeper.sh";

    private static final int NAME_LIMIT = 63;

    private Gatekeeper() {}

    /** From the name of a kind, without its group. */
    static Kind kind(String name) {
        return name.equals(TEMPLATE.name())
                ? TEMPLATE
                : name.equals(SYNC_SET.name()) ? SYNC_SET : new Kind(name, CONSTRAINTS);
    }

    /** The kind of constraint that a template defines. */
    static Json kindDefinedBy(Json template) {
        return template.get("spec", "crd", "spec", "names", "kind");
    }

    /** Gatekeeper wants a template named after its kind. Any other object than a constraint stands for itself. */
    static Ref templateOf(Ref object) {
        return object.kind().group().equals(CONSTRAINTS)
                ? new Ref(TEMPLATE, "", object.kind().name().toLowerCase(Locale.ROOT))
                : object;
    }

    /** Whether the server keeps parameters that the template's schema lacks. The older API versions default to that. */
    static boolean hasLegacySchema(Json template) {
        Json legacy = template.get("spec", "crd", "spec", "validation", "legacySchema");
        return legacy.exists()
                ? legacy.bool()
                : !template.get("apiVersion").text().endsWith("/v1");
    }

    /** @param template a constraint's; absent if the set does not give it */
    static List<Problem> problems(Json object, Json template) {
        Kind kind = Kind.of(object);
        List<Problem> problems = new ArrayList<>(SchemaCheck.against("object", object));
        String schema = kind.equals(TEMPLATE) ? "template" : kind.equals(SYNC_SET) ? "syncSet" : "constraint";
        problems.addAll(SchemaCheck.against(schema, object.get("spec")));
        Json name = object.get("metadata", "name");
        if (kind.equals(TEMPLATE)) {
            String wanted = kindDefinedBy(object).text().toLowerCase(Locale.ROOT);
            if (!name.text().equals(wanted)) {
                problems.add(Problem.at(name, "must be the template's kind in lower case, " + Text.quote(wanted)));
            }
        } else if (name.text().length() > NAME_LIMIT) {
            problems.add(Problem.at(name, "has more than " + NAME_LIMIT + " characters"));
        } else if (!kind.equals(SYNC_SET) && problems.isEmpty()) {
            return constraintProblems(object, template);
        }
        return problems;
    }

    private static List<Problem> constraintProblems(Json constraint, Json template) {
        Json spec = constraint.get("spec");
        Selector.of(spec.get("match", "labelSelector"));
        Selector.of(spec.get("match", "namespaceSelector"));
        if (spec.get("enforcementAction").text().equals("scoped")
                && spec.get("scopedEnforcementActions").items().isEmpty()) {
            return List.of(
                    Problem.at(spec.get("enforcementAction"), "is scoped, which needs scopedEnforcementActions"));
        }
        if (!template.exists()) {
            return List.of();
        }
        if (!constraint.get("kind").equals(kindDefinedBy(template))) {
            return List.of(
                    Problem.at(constraint.get("kind"), "must be spelt as in its template, " + kindDefinedBy(template)));
        }
        Json schema = template.get("spec", "crd", "spec", "validation", "openAPIV3Schema");
        Json parameters = spec.get("parameters");
        return parameters.exists() && !schema.exists() && !hasLegacySchema(template)
                ? List.of(Problem.at(parameters, "would be dropped, since the template has no openAPIV3Schema"))
                : SchemaCheck.against(schema, parameters, hasLegacySchema(template));
    }
}
