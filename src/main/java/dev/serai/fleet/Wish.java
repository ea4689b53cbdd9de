package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One template or constraint as a set wants it on a member.
 *
 * @param spec with the defaults that Gatekeeper's CRDs would add, so that a stored copy can equal it
 */
record Wish(Ref ref, Map<String, String> labels, Map<String, String> annotations, Json spec, String digest) {
    private Wish(Ref ref, Map<String, String> labels, Map<String, String> annotations, Map<String, Object> spec) {
        this(ref, labels, annotations, Json.of(spec), JsonText.digest(spec));
    }

    /** All but the name, the labels, the annotations and the spec is dropped, so a dump of a live object will do. */
    static Wish of(Json object) {
        Kind kind = Kind.of(object);
        Json name = object.get("metadata", "name");
        if (!kind.equals(Gatekeeper.TEMPLATE)
                && !(kind.group().equals(Gatekeeper.CONSTRAINTS) && kind.name().matches("[A-Z][A-Za-z0-9]*"))) {
            throw object.malformed("is a " + Text.quote(kind.toString())
                    + ", but only Gatekeeper's templates and constraints may stand here");
        }
        if (name.text().isEmpty()) {
            throw name.malformed("is missing");
        }
        Map<String, String> annotations = object.get("metadata", "annotations").textFields();
        annotations.keySet().removeIf(key -> key.equals(Metadata.LAST_APPLIED) || key.startsWith("serai.dev/"));
        Map<String, String> labels = Metadata.of(object).labels();
        labels.keySet().removeIf(key -> key.startsWith("serai.dev/"));
        Map<String, Object> defaults =
                kind.equals(Gatekeeper.TEMPLATE) ? templateDefaults(object) : Map.of("enforcementAction", "deny");
        return new Wish(
                new Ref(kind, "", name.text()),
                labels,
                annotations,
                MergePatch.apply(Json.of(defaults), object.get("spec")));
    }

    // A template is written at the member's preferred version, and the older ones have the other default.
    private static Map<String, Object> templateDefaults(Json template) {
        if (Gatekeeper.kindDefinedBy(template).isEmpty()) {
            throw template.get("spec", "crd", "spec", "names", "kind").malformed("is missing");
        }
        boolean legacy = !template.get("apiVersion").text().endsWith("/v1");
        return Map.of("crd", Map.of("spec", Map.of("validation", Map.of("legacySchema", legacy))));
    }

    boolean isTemplate() {
        return ref.kind().equals(Gatekeeper.TEMPLATE);
    }

    /** For a member whose turn to enforce has not come. */
    Wish asDryRun() {
        if (isTemplate()) {
            return this;
        }
        Map<String, Object> audited = spec.toMap();
        audited.put("enforcementAction", "dryrun");
        audited.remove("scopedEnforcementActions");
        return new Wish(ref, labels, annotations, audited);
    }

    boolean isLike(Wish other) {
        return digest.equals(other.digest) && labels.equals(other.labels) && annotations.equals(other.annotations);
    }

    /** The first field of the spec that a stored one lacks, as after the server has pruned it. */
    Optional<String> lostIn(Json stored) {
        return lost(spec, stored).map(field -> "spec." + field.path());
    }

    private static Optional<Json> lost(Json wanted, Json stored) {
        if (!stored.exists()) {
            return Optional.of(wanted).filter(Json::exists);
        }
        if (wanted.isList() && stored.isList()) {
            List<Json> items = wanted.items();
            List<Json> kept = stored.items();
            return IntStream.range(0, items.size())
                    .mapToObj(i -> lost(items.get(i), i < kept.size() ? kept.get(i) : Json.ABSENT))
                    .flatMap(Optional::stream)
                    .findFirst();
        }
        return wanted.isObject() && stored.isObject()
                ? wanted.fields().entrySet().stream()
                        .flatMap(field -> lost(field.getValue(), stored.get(field.getKey())).stream())
                        .findFirst()
                : Optional.empty();
    }
}
