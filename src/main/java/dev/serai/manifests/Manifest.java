package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Ref;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One object as the files declare it. */
public final class Manifest {
    private final Ref ref;
    private final String apiVersion;
    private final Document document;
    private final @Nullable Function<String, Source> traced;
    private @Nullable Json json;

    Manifest(Ref ref, String apiVersion, Document document) {
        this(ref, apiVersion, document, null);
    }

    private Manifest(Ref ref, String apiVersion, Document document, @Nullable Function<String, Source> traced) {
        this.traced = traced;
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
                && !isAnnotatedForSerai();
    }

    private boolean isAnnotatedForSerai() {
        return (traced != null || document.isAnnotatedForSerai())
                && document.json()
                        .get("metadata", "annotations", KustomizeOrigins.ANNOTATION)
                        .exists();
    }

    /** Whether it is part of a repository, where a field of the wrong type is a finding and does not end the run. */
    public boolean isTolerated() {
        return document.isTolerated();
    }

    /** The file that kustomize says it is from, as a path from the folder that was built; empty if it does not say. */
    public String kustomizeOrigin() {
        return KustomizeOrigins.pathOf(KustomizeOrigins.originOf(document.json()));
    }

    /** The same object as something rendered, whose fields that function finds in the files. */
    public Manifest tracedBy(Function<String, Source> sources) {
        return new Manifest(ref, apiVersion, document, sources);
    }

    private Json completed(Json written) {
        Json metadata = written.get("metadata");
        if (isAnnotatedForSerai()) {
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
        return source("");
    }

    /**
     * Where a field stands, or else the nearest field that should hold it.
     *
     * @param field a path such as {@code spec.ports[0].port}, or a message that starts with one
     */
    public Source source(String field) {
        return traced == null ? document.source(field) : traced.apply(field);
    }

    /** The error for a complaint that starts with the path of a field, as a {@code MalformedException}'s does. */
    public CannotRunException malformed(String complaint) {
        String remedy = complaint.matches(".*must be a string, but is a (number|boolean)") ? "quote it" : "correct it";
        if (holdsPlaceholder(complaint)) {
            remedy = "it is a placeholder, so " + Placeholder.REMEDY;
        }
        return source(complaint).refuse("in " + ref + ", " + complaint.replaceFirst("\\.$", "") + "; " + remedy);
    }

    /** The value of the field that {@link #source(String)} finds. */
    public Json field(String field) {
        return document.field(field);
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

    /** The same in another namespace. */
    public Manifest in(String namespace) {
        return namespace.equals(ref.namespace())
                ? this
                : new Manifest(new Ref(ref.kind(), namespace, ref.name()), apiVersion, document, traced);
    }
}
