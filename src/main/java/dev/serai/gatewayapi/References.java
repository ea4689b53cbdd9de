package dev.serai.gatewayapi;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;

/** Reads the {@code group}, {@code kind}, {@code namespace} and {@code name} with which one object names another. */
public final class References {
    private References() {}

    /** An omitted group or kind is the usual one's. An empty group is the core group. */
    public static Kind kind(Json reference, Kind usual) {
        Kind kind = new Kind(
                reference.get("kind").text(usual.name()), reference.get("group").text(usual.group()));
        return kind.equals(usual) ? usual : kind;
    }

    /** An omitted namespace is {@code home}, that of the object which holds the reference. The texts are interned, as thousands of routes name the same few objects. */
    public static Ref ref(Json reference, Kind usual, String home) {
        String namespace = reference.get("namespace").text();
        return new Ref(
                kind(reference, usual),
                namespace.isEmpty() ? home : namespace.intern(),
                reference.get("name").text().intern());
    }
}
