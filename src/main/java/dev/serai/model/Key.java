package dev.serai.model;

import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import org.jspecify.annotations.Nullable;

/** Something that parts are looked up by, such as a hostname or a policy's target. */
public record Key(String role, Object value) {
    /** Every object that has rules, attached or not. */
    public static final Key ROUTES = new Key("routes", "");

    public static final Key MALFORMED = new Key("malformed", "");

    static final String LISTED = "listed";

    /** One of few, whose values {@link Model#listed} gives. */
    public static Key listed(Object value) {
        return new Key(LISTED, value);
    }

    /** @param pattern as a route writes it; empty for a route without any */
    public static Key hostname(String pattern) {
        return new Key("hostname", pattern);
    }

    /** The routes that forward or mirror to an object. */
    public static Key backend(Ref object) {
        return new Key("backend", object);
    }

    static Key kind(Kind kind) {
        return listed(kind);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key key && role.equals(key.role) && value.equals(key.value);
    }

    @Override
    public int hashCode() {
        return 31 * role.hashCode() + value.hashCode();
    }
}
