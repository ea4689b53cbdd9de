package dev.serai.cluster.manifests;

import dev.serai.cluster.CannotRunException;
import dev.serai.resource.Json;
import java.io.ByteArrayInputStream;
import java.util.List;

/** YAML or JSON that is no manifest, read by the same rules and within the same limits. Internal. */
public final class DataFile {
    private DataFile() {}

    /** @throws CannotRunException with the name and the line; it never quotes a value */
    public static List<Json> documents(String name, byte[] text) {
        Input input = new Input(name, false, text.length, name, () -> new ByteArrayInputStream(text));
        return Syntax.parse(input).stream().map(parsed -> parsed.root().json()).toList();
    }
}
