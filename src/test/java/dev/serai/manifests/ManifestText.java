package dev.serai.manifests;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Manifests from a test's own text, as if it were piped in. */
public final class ManifestText {
    private ManifestText() {}

    public static Manifests read(String text) {
        return read(text.getBytes(StandardCharsets.UTF_8));
    }

    static Manifests read(byte[] bytes) {
        return new ManifestPaths(List.of("-"), new ByteArrayInputStream(bytes), "default").read();
    }
}
