package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import java.util.Map;
import java.util.Objects;

/** One object as the files declare it. */
public final class Manifest {
    private final Ref ref;
    private final String apiVersion;
    private final Document document;

    Manifest(Ref ref, String apiVersion, Document document) {
        this.ref = ref;
        this.apiVersion = apiVersion;
        this.document = document;
    }

    public Ref ref() {
        return ref;
    }

    /** The object with its type and namespace filled in. It parses on every call. */
    @SuppressWarnings("unchecked")
    public Json json() {
        Json json = document.json();
        Map<String, Object> object = (Map<String, Object>) Objects.requireNonNull(json.value());
        Map<String, Object> metadata = json.get("metadata").toMap();
        metadata.remove("managedFields");
        if (document.isAnnotatedForSerai()) {
            Map<String, Object> annotations =
                    json.get("metadata", "annotations").toMap();
            annotations.remove(KustomizeOrigins.ANNOTATION);
            metadata.compute("annotations", (key, given) -> annotations.isEmpty() ? null : annotations);
        }
        metadata.compute("namespace", (key, given) -> ref.namespace().isEmpty() ? null : ref.namespace());
        object.put("apiVersion", apiVersion);
        object.put("kind", ref.kind().name());
        object.put("metadata", metadata);
        return json;
    }

    /** Where the object starts. For rendered input, that is in the file that it was rendered from, if known. */
    public Source source() {
        return document.source();
    }

    /**
     * Where a field stands, or else the nearest field that should hold it.
     *
     * @param field a path such as {@code spec.ports[0].port}, or a message that starts with one
     */
    public Source source(String field) {
        return document.source(field);
    }

    /** The error for a complaint that starts with the path of a field, as a {@code MalformedException}'s does. */
    public CannotRunException malformed(String complaint) {
        String remedy = complaint.matches(".*must be a string, but is a (number|boolean)") ? "quote it" : "correct it";
        if (holdsPlaceholder(complaint)) {
            remedy = "it is a placeholder, so " + Placeholder.REMEDY;
        }
        return source(complaint).refuse("in " + ref + ", " + complaint.replaceFirst("\\.$", "") + "; " + remedy);
    }

    /** Whether the field that a complaint starts with has a value that is yet to be filled in. */
    public boolean holdsPlaceholder(String complaint) {
        return Placeholder.isIn(document.field(complaint).value());
    }

    Source position() {
        return document.position();
    }

    /** Such as {@code v1beta1}. */
    public String version() {
        return apiVersion.substring(apiVersion.indexOf('/') + 1);
    }

    Manifest in(String namespace) {
        return new Manifest(new Ref(ref.kind(), namespace, ref.name()), apiVersion, document);
    }
}
