package dev.serai.manifests;

import dev.serai.resource.JsonText;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** What kustomize and helm have given, by a digest of the program and all its input. It is kept for a month. */
public final class RenderCache {
    private static final Duration KEPT = Duration.ofDays(30);

    private final Path folder;
    private final Memo<String, String> outputs = new Memo<>();

    interface Run {
        /** @param key a name for its files */
        String run(String key) throws IOException;
    }

    /** @param cache Serai's own folder of things that can be had again */
    public RenderCache(Path cache) {
        this.folder = cache.resolve("rendered");
        for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
            if (file.lastModified() < System.currentTimeMillis() - KEPT.toMillis()) {
                file.delete();
            }
        }
    }

    /** @param input as JSON */
    String get(Program program, Object input, Run rendering) {
        File file = program.file().toFile();
        String key = JsonText.digest(List.of(input, file.getPath(), file.length(), file.lastModified()));
        return outputs.get(key, () -> {
            Optional<String> kept = read(key);
            return kept.isPresent() ? kept.get() : keep(key, rendering.run(key));
        });
    }

    // The checksum of gzip tells a damaged file, which must not pass for fewer objects.
    private Optional<String> read(String key) {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve(key)), 1 << 16)) {
            return Optional.of(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    // A cache that cannot be written only costs time. A temporary file is readable by its owner alone.
    private String keep(String key, String text) {
        try {
            Path draft = Files.createTempFile(Files.createDirectories(folder), "draft-", "");
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(draft))) {
                out.write(text.getBytes(StandardCharsets.UTF_8));
            }
            Files.move(draft, folder.resolve(key), StandardCopyOption.ATOMIC_MOVE);
            return text;
        } catch (IOException e) {
            return text;
        }
    }
}
