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

/**
 * One template, constraint or SyncSet as a set wants it on a member.
 *
 * @param spec with the defaults that Gatekeeper's CRDs would add, so that a stored copy can equal it
 * @param digest of the spec
 * @param fingerprint of all that is written
 * @param needs the {@link SyncedData} that a template reads
 */
record Wish(
        Ref ref,
        Map<String, String> labels,
        Map<String, String> annotations,
        Json spec,
        String digest,
        String fingerprint,
        List<List<String>> needs) {

    private static Wish of(
            Ref ref,
            Map<String, String> labels,
            Map<String, String> annotations,
            Map<String, Object> spec,
            List<List<String>> needs) {
        String digest = JsonText.digest(spec);
        return new Wish(
                ref,
                labels,
                annotations,
                Json.of(spec),
                digest,
                JsonText.digest(List.of(digest, labels, annotations)),
                needs);
    }

    /** All but the name, the labels, the annotations and the spec is dropped, so a dump of a live object will do. */
    static Wish of(Json object) {
        Kind kind = Kind.of(object);
        Json name = object.get("metadata", "name");
        if (!kind.equals(Gatekeeper.kind(kind.name())) || !kind.name().matches("[A-Z][A-Za-z0-9]*")) {
            throw object.malformed("is a " + Text.quote(kind.toString())
                    + ", but only Gatekeeper's templates, constraints and SyncSets may stand here");
        }
        if (name.text().isEmpty()) {
            throw name.malformed("is missing");
        }
        Map<String, String> annotations = object.get("metadata", "annotations").textFields();
        annotations.keySet().removeIf(key -> key.equals(Metadata.LAST_APPLIED) || key.startsWith("serai.dev/"));
        Map<String, String> labels = Metadata.of(object).labels();
        labels.keySet().removeIf(key -> key.startsWith("serai.dev/"));
        return of(
                new Ref(kind, "", name.text()),
                labels,
                annotations,
                MergePatch.apply(Json.of(defaults(kind, object)), object.get("spec")),
                kind.equals(Gatekeeper.TEMPLATE) ? SyncedData.neededBy(object) : List.of());
    }

    private static Map<String, Object> defaults(Kind kind, Json object) {
        if (!kind.equals(Gatekeeper.TEMPLATE)) {
            return kind.equals(Gatekeeper.SYNC_SET) ? Map.of() : Map.of("enforcementAction", "deny");
        }
        if (Gatekeeper.kindDefinedBy(object).text().isEmpty()) {
            throw Gatekeeper.kindDefinedBy(object).malformed("is missing");
        }
        // A template is written at the member's preferred version, whose default may be the other one.
        Map<String, Object> validation = Map.of("legacySchema", Gatekeeper.hasLegacySchema(object));
        return Map.of("crd", Map.of("spec", Map.of("validation", validation)));
    }

    boolean isTemplate() {
        return ref.kind().equals(Gatekeeper.TEMPLATE);
    }

    boolean isConstraint() {
        return ref.kind().group().equals(Gatekeeper.CONSTRAINTS);
    }

    /** Of a sound template. */
    boolean hasCel() {
        return spec.get("targets").items().stream()
                .flatMap(target -> target.get("code").items().stream())
                .anyMatch(code -> code.get("engine").text().equals("K8sNativeValidation"));
    }

    /** For a member whose turn to enforce has not come. */
    Wish asDryRun() {
        if (!isConstraint()) {
            return this;
        }
        Map<String, Object> audited = spec.toMap();
        audited.put("enforcementAction", "dryrun");
        audited.remove("scopedEnforcementActions");
        return of(ref, labels, annotations, audited, needs);
    }

    Wish with(Json otherSpec) {
        return of(ref, labels, annotations, otherSpec.toMap(), needs);
    }

    boolean isLike(Wish other) {
        return fingerprint.equals(other.fingerprint);
    }
}
