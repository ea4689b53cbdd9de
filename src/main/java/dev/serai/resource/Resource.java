package dev.serai.resource;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One version of one object, immutable. It is held as deflated JSON, a twentieth of the heap of a parsed map, so
 * {@link #json} parses on every call: keep what you need, not the view.
 */
public final class Resource {
    private static final byte[] NOT_PACKED = {};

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
        Json metadata = object.get("metadata");
        Ref ref = new Ref(
                kind,
                metadata.get("namespace").text().intern(),
                metadata.get("name").text());
        return new Resource(
                ref, metadata.get("uid").text(), version(metadata), JsonText.bytes(withoutManagedFields(object)));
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

    private Json parse() {
        return JsonText.parse(Packed.unpack(packed, size));
    }

    /**
     * Has {@link #json} parse at most once during the work, in which each index and reader looks at a change.
     *
     * @param source what this was made from, if that is at hand; then it does not parse at all
     */
    public void whileParsed(@Nullable Json source, Runnable work) {
        if (parsed != null) {
            work.run();
            return;
        }
        parsed = new AtomicReference<>(source == null ? null : Json.of(withoutManagedFields(source)));
        try {
            work.run();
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
