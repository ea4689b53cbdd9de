package dev.serai.resource;

/** An object holds something that its kind does not allow. Trying again cannot help until the object changes. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String path;

    public MalformedException(String path, String complaint) {
        super(path.isEmpty() ? complaint : path + " " + complaint);
        this.path = path;
    }

    /** The field at fault, such as {@code spec.ports[0].port}; empty for the whole object. */
    public String path() {
        return path;
    }
}
