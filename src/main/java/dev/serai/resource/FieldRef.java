package dev.serai.resource;

/**
 * One field of one object, from which the manifests can tell a file and a line.
 *
 * @param path such as {@code spec.rules[0]}; empty for the whole object
 */
public record FieldRef(Ref object, String path) {
    public static FieldRef of(Ref object) {
        return new FieldRef(object, "");
    }

    /** The path is interned, as thousands of objects have the same few. */
    public static FieldRef of(Ref object, Json field) {
        return new FieldRef(object, field.path().intern());
    }

    public FieldRef child(String key) {
        return new FieldRef(object, path.isEmpty() ? key : path + "." + key);
    }
}
