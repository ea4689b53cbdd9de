package dev.serai.review;

import dev.serai.manifests.Manifest;
import dev.serai.manifests.Manifests;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Schema;
import dev.serai.resource.Seniority;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Manifests as an API server would hold them, as far as the model can tell: with their CRD's defaults, and with the age and
 * the status of the object that they replace. One that has not changed stays the same instance. Immutable.
 */
final class StoredForms {
    static final StoredForms NONE = new StoredForms(Manifests.NONE, Map.of(), Map.of());

    private final Manifests manifests;
    private final Map<Kind, Json> crds;
    private final Map<Ref, Resource> objects;

    private StoredForms(Manifests manifests, Map<Kind, Json> crds, Map<Ref, Resource> objects) {
        this.manifests = manifests;
        this.crds = crds;
        this.objects = objects;
    }

    /** @throws CannotRunException for a field that its CRD gives another type */
    StoredForms next(Manifests later) {
        Map<Kind, Json> defined = new HashMap<>();
        later.all().stream()
                .filter(crd -> crd.ref().kind().equals(Kind.CRD))
                .forEach(crd -> defined.put(KindInfo.definedBy(crd.json()), crd.json()));
        StoredForms next =
                new StoredForms(later, defined, new LinkedHashMap<>(later.all().size() * 2));
        Map<Kind, Json> schemas = new HashMap<>();
        for (Manifest manifest : later.all()) {
            Ref ref = manifest.ref();
            Resource held = objects.get(ref);
            if (held == null || !manifests.find(ref).orElseThrow().json().equals(manifest.json())) {
                try {
                    held = Resource.declared(
                            ref, stored(manifest.json(), schemas.computeIfAbsent(ref.kind(), next::schema), held));
                } catch (MalformedException e) {
                    if (!manifest.isTolerated()) {
                        throw manifest.malformed(String.valueOf(e.getMessage()));
                    }
                    held = Resource.declared(ref, manifest.json());
                }
            }
            next.objects.put(ref, held);
        }
        return next;
    }

    private Json stored(Json object, Json schema, @Nullable Resource held) {
        Json conformed = schema.exists() ? Json.of(Schema.conform(object, schema)) : object;
        if (objects.isEmpty()) {
            return conformed;
        }
        Map<String, Object> next = conformed.toMap();
        Map<String, Object> metadata = conformed.get("metadata").toMap();
        next.put("metadata", metadata);
        if (held == null) {
            metadata.putIfAbsent("creationTimestamp", Seniority.NEWCOMER);
            return Json.of(next);
        }
        Json old = held.json();
        metadata.compute(
                "creationTimestamp", (key, given) -> old.get("metadata", key).value());
        if (old.get("status").exists()) {
            next.put("status", old.get("status").value());
            metadata.put(
                    "generation",
                    Math.max(1, Metadata.of(old).generation())
                            + (old.get("spec").equals(conformed.get("spec")) ? 0 : 1));
        }
        return Json.of(next);
    }

    private Json schema(Kind kind) {
        return Optional.ofNullable(crds.get(kind))
                .or(() -> KnownKinds.withDefaults(kind))
                .flatMap(crd -> KindInfo.of(crd).map(info -> Schema.of(crd, info.version())))
                .orElse(Json.ABSENT);
    }

    Collection<Resource> all() {
        return objects.values();
    }

    Optional<KindInfo> describe(Kind kind) {
        return Optional.ofNullable(crds.get(kind))
                .flatMap(KindInfo::of)
                .or(() -> KnownKinds.describe(kind))
                .or(() -> manifests.all().stream()
                        .filter(manifest -> manifest.ref().kind().equals(kind))
                        .findFirst()
                        .map(manifest -> KindInfo.guessed(manifest.ref(), manifest.version())));
    }
}
