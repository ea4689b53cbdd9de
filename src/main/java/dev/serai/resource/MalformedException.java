package dev.serai.resource;

import org.jspecify.annotations.Nullable;

/** An object holds something that its kind does not allow. Trying again cannot help until the object changes. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient @Nullable Ref object;
    private final String path;
    private final String complaint;

    public MalformedException(String path, String complaint) {
        this(null, path, complaint);
    }

    private MalformedException(@Nullable Ref object, String path, String complaint) {
        super((object == null ? "" : object + " is malformed: ") + (path.isEmpty() ? "" : path + " ") + complaint);
        this.object = object;
        this.path = path;
        this.complaint = complaint;
    }

    /** For a fault in an object that was looked up while another was judged. */
    public MalformedException in(Ref culprit) {
        return new MalformedException(culprit, path, complaint);
    }

    /** Null for the object that was being judged. */
    public @Nullable Ref object() {
        return object;
    }

    /** The field at fault, such as {@code spec.ports[0].port}; empty for the whole object. */
    public String path() {
        return path;
    }

    public String complaint() {
        return complaint;
    }
}
