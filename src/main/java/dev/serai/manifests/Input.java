package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Text;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/**
 * One text that can be opened any number of times.
 *
 * @param found whether it was found in a folder, where it need not be a manifest
 * @param stamp differs after a save
 */
public record Input(String name, boolean found, long size, String stamp, Opener opener) {
    static final long MAX_BYTES = 256L << 20;

    private static final int CHUNK = 1 << 16;

    public interface Opener {
        InputStream open() throws IOException;
    }

    static Input file(NamedPath place, boolean found) throws IOException {
        Path path = place.actual();
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
        String stamp = path + " " + file.fileKey() + " " + file.lastModifiedTime() + " " + file.size() + " "
                + Files.isReadable(path);
        return new Input(place.shown().toString(), found, file.size(), stamp, () -> Files.newInputStream(path));
    }

    /** Drains a pipe before anything is parsed, so that one that is too long is refused as quickly as a file. */
    static Input pipe(String name, InputStream pipe) throws IOException {
        List<byte[]> chunks = new ArrayList<>();
        long size = 0;
        for (byte[] chunk = pipe.readNBytes(CHUNK); chunk.length > 0; chunk = pipe.readNBytes(CHUNK)) {
            size += chunk.length;
            if (size > MAX_BYTES) {
                throw tooLarge(name);
            }
            chunks.add(chunk);
        }
        Opener opener = () -> new SequenceInputStream(Collections.enumeration(
                chunks.stream().map(ByteArrayInputStream::new).toList()));
        return new Input(name, false, size, name, opener);
    }

    static Input of(String name, byte[] text) {
        return new Input(name, false, text.length, name, () -> new ByteArrayInputStream(text));
    }

    /** UTF-8, or UTF-16 after its mark. */
    static String text(byte[] bytes) {
        boolean wide = bytes.length > 1 && (bytes[0] & bytes[1] & 0xFE) == 0xFE;
        String text = new String(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** Numbered as the parser numbers them. The caller closes it. */
    BufferedReader lines() throws IOException {
        return new BufferedReader(new YamlUnicodeReader(opener.open()));
    }

    static CannotRunException tooLarge(String name) {
        return new CannotRunException(Text.line(name) + " holds more than " + (MAX_BYTES >> 20)
                + " MiB of manifests; leave out the kinds or namespaces that you do not need.");
    }

    static CannotRunException unreadable(String name, IOException failure) {
        String cause = failure.getMessage() + "; check the path";
        if (failure instanceof NoSuchFileException) {
            cause = "there is no such file or folder; check the path";
        } else if (failure instanceof AccessDeniedException) {
            cause = "permission is denied; make it readable";
        }
        return new CannotRunException(Text.line("Cannot read " + name + ": " + cause + "."), failure);
    }
}
