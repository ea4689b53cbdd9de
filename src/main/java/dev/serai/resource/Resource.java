package dev.serai.resource;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One version of one object, immutable. It is held as JSON text, a tenth of the heap of a parsed map, so
 * {@link #json} parses on every call: keep what you need, not the view.
 */
public final class Resource {
    private static final byte[] NOT_PACKED = {};
    private static final List<String> IDENTITY = List.of("namespace", "name", "uid", "resourceVersion");

    private final Ref ref;
    private final String uid;
    private final long version;
    private final byte[] packed;
    private final @Nullable Json declared;
    private final int size;
    private volatile @Nullable Likeness likeness;
    /** Present during {@link #whileParsed}, and empty until someone looks. */
    private volatile @Nullable AtomicReference<@Nullable Json> parsed;

    /** Shared by the versions of an object that one reader cannot tell apart. It is compared by identity. */
    static final class Likeness {
        private final Object reader;

        Likeness(Object reader) {
            this.reader = reader;
        }
    }

    private Resource(Ref ref, String uid, long version, byte[] bytes) {
        this.ref = ref;
        this.uid = uid;
        this.version = version;
        this.packed = Packed.pack(bytes);
        this.size = bytes.length;
        this.declared = null;
    }

    private Resource(Ref ref, Json declared) {
        this.ref = ref;
        this.uid = "";
        this.version = 0;
        this.packed = NOT_PACKED;
        this.size = 0;
        this.declared = declared;
    }

    /** An object of the files, which hold it parsed anyway. It has no version, and its {@link #json} must not be changed. */
    public static Resource declared(Ref ref, Json object) {
        return new Resource(ref, object);
    }

    public static Resource of(Json object) {
        return of(Kind.of(object), object);
    }

    /** Shares the given kind between objects, and drops {@code managedFields}. */
    public static Resource of(Kind kind, Json object) {
        return of(kind, object, JsonText.bytes(withoutManagedFields(object)));
    }

    /** The same, of an object's text. Only its identity is read. */
    public static Resource of(Kind kind, JsonSpan object) {
        Map<String, JsonSpan> members = object.get("metadata").members();
        Map<String, @Nullable Object> identity = new HashMap<>();
        for (String key : IDENTITY) {
            identity.put(key, members.getOrDefault(key, JsonSpan.ABSENT).parse().value());
        }
        return of(
                kind,
                Json.of(Map.of("metadata", identity)),
                object.without(List.of(members.getOrDefault("managedFields", JsonSpan.ABSENT))));
    }

    private static Resource of(Kind kind, Json object, byte[] text) {
        Json metadata = object.get("metadata");
        Ref ref = new Ref(
                kind,
                metadata.get("namespace").text().intern(),
                metadata.get("name").text());
        return new Resource(ref, metadata.get("uid").text(), version(metadata), text);
    }

    /** The {@code resourceVersion} as a number, which the API server guarantees within one kind; 0 if absent. */
    public static long version(Json metadata) {
        Json version = metadata.get("resourceVersion");
        try {
            return version.text().isEmpty() ? 0 : Long.parseLong(version.text());
        } catch (NumberFormatException e) {
            throw version.malformed("must be a decimal number");
        }
    }

    private static @Nullable Object withoutManagedFields(Json object) {
        if (!object.get("metadata", "managedFields").exists()) {
            return object.value();
        }
        Map<String, Object> metadata = members(object.get("metadata"));
        metadata.remove("managedFields");
        Map<String, Object> kept = members(object);
        kept.put("metadata", metadata);
        return kept;
    }

    private static Map<String, Object> members(Json object) {
        Map<String, Object> members = new LinkedHashMap<>();
        object.fields().forEach((key, member) -> members.put(key, member.value()));
        return members;
    }

    public Ref ref() {
        return ref;
    }

    public String uid() {
        return uid;
    }

    public long version() {
        return version;
    }

    /** Whether both are the same version of the same object. */
    public boolean sameVersion(Resource other) {
        return version == other.version && uid.equals(other.uid);
    }

    /** As {@link #sameVersion}, and with the same content: a restored etcd gives its versions out again. */
    public boolean sameAs(Resource other) {
        return sameVersion(other)
                && (declared == null && Arrays.equals(packed, other.packed) || json().equals(other.json()));
    }

    /** Notes that this version differs from that one only in what the reader ignores. */
    public void resemble(Resource earlier, Object reader) {
        Likeness its = earlier.likeness;
        if (its != null && its.reader.equals(reader)) {
            likeness = its;
        }
    }

    Likeness likeness(Object reader) {
        Likeness known = likeness;
        if (known == null || !known.reader.equals(reader)) {
            known = new Likeness(reader);
            likeness = known;
        }
        return known;
    }

    public Json json() {
        if (declared != null) {
            return declared;
        }
        AtomicReference<@Nullable Json> shared = parsed;
        return shared == null
                ? parse()
                : Objects.requireNonNull(shared.updateAndGet(view -> view == null ? parse() : view));
    }

    /** As {@link #json}, for a reader of nothing else. */
    public Json withMetadataAlone() {
        return declared != null
                ? declared
                : Json.of(Collections.singletonMap(
                        "metadata", text().get("metadata").parse().value()));
    }

    /** For a look that needs no parsing. */
    public JsonSpan text() {
        return JsonSpan.of(declared != null ? JsonText.bytes(declared.value()) : Packed.unpack(packed, size));
    }

    private Json parse() {
        try {
            return JsonText.parse(Packed.unpack(packed, size));
        } catch (MalformedException e) {
            // Jackson's message would quote the text, which may be a Secret's.
            throw new UnreadableException("Cannot read " + ref + ": what the server sent is not valid JSON", false);
        }
    }

    /** Has {@link #json} parse at most once during the work, in which several look at this version in turn. */
    public <T> T whileParsed(Supplier<T> work) {
        if (parsed != null) {
            return work.get();
        }
        parsed = new AtomicReference<>();
        try {
            return work.get();
        } finally {
            parsed = null;
        }
    }

    /** A copy that the caller may change. */
    @SuppressWarnings("unchecked")
    public Map<String, Object> toMap() {
        return declared != null ? declared.toMap() : (Map<String, Object>) Objects.requireNonNull(parse().value());
    }

    /** The length of the JSON text in bytes. */
    public int size() {
        return declared != null ? JsonText.bytes(declared.value()).length : size;
    }

    @Override
    public String toString() {
        return ref.toString();
    }
}
