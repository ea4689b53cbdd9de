package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import java.util.List;
import java.util.function.Consumer;

/** YAML or JSON that is no manifest, read by the same rules and within the same limits. */
public final class DataFile {
    private DataFile() {}

    /** @throws CannotRunException with the name and the line; it never quotes a value */
    public static List<Json> documents(String name, byte[] text) {
        return parse(name, text).stream().map(parsed -> parsed.root().json()).toList();
    }

    /**
     * Hands each document to the reader.
     *
     * @throws CannotRunException as {@link #documents} does, and for a field that the reader finds malformed
     */
    public static void read(String name, byte[] text, Consumer<Json> reader) {
        for (Composer.Parsed parsed : parse(name, text)) {
            try {
                reader.accept(parsed.root().json());
            } catch (MalformedException e) {
                throw parsed.root().source(e.path()).refuse(String.valueOf(e.getMessage()));
            }
        }
    }

    private static List<Composer.Parsed> parse(String name, byte[] text) {
        return Syntax.parse(Input.of(name, text));
    }
}
