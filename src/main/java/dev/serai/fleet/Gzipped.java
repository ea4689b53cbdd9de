package dev.serai.fleet;

import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.MalformedException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** JSON as a short string that {@code base64 -d | gunzip} reads. */
final class Gzipped {
    private static final int LARGEST = 8 << 20;

    private Gzipped() {}

    static String pack(Json value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream zip = new GZIPOutputStream(bytes)) {
            zip.write(JsonText.bytes(value.value()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    /** @throws MalformedException if it is damaged, or holds more than any API server stores */
    static Json unpack(String packed) {
        try (InputStream zip =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
            return JsonText.parse(zip.readNBytes(LARGEST));
        } catch (IOException | IllegalArgumentException e) {
            throw new MalformedException("", "not gzip in base64");
        }
    }
}
