package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One object as the files declare it. */
public final class Manifest {
    private final Ref ref;
    private final String apiVersion;
    private final Document document;
    private @Nullable Json json;

    Manifest(Ref ref, String apiVersion, Document document) {
        this.ref = ref;
        this.apiVersion = apiVersion;
        this.document = document;
    }

    public Ref ref() {
        return ref;
    }

    /**
     * The object with its type and namespace filled in. It must not be changed: all readings that are in memory have one
     * instance for a document whose text is equal.
     */
    public Json json() {
        Json known = json;
        if (known == null) {
            known = isComplete(document.json()) ? document.json() : document.shared(completed(document.json()));
            json = known;
        }
        return known;
    }

    private boolean isComplete(Json written) {
        Json metadata = written.get("metadata");
        return written.get("kind").exists()
                && written.get("apiVersion").exists()
                && Objects.equals(
                        metadata.get("namespace").value(), ref.namespace().isEmpty() ? null : ref.namespace())
                && !metadata.get("managedFields").exists()
                && !document.isAnnotatedForSerai();
    }

    private Json completed(Json written) {
        Json metadata = written.get("metadata");
        if (document.isAnnotatedForSerai()) {
            metadata = Edits.without(metadata, "annotations", KustomizeOrigins.ANNOTATION);
        }
        metadata = Edits.with(
                Edits.with(metadata, "managedFields", null),
                "namespace",
                ref.namespace().isEmpty() ? null : ref.namespace());
        Json typed = Edits.with(
                Edits.with(written, "apiVersion", apiVersion),
                "kind",
                ref.kind().name());
        return Edits.with(typed, "metadata", metadata.value());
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
        return namespace.equals(ref.namespace())
                ? this
                : new Manifest(new Ref(ref.kind(), namespace, ref.name()), apiVersion, document);
    }
}
