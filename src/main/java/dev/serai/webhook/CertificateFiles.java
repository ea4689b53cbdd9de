package dev.serai.webhook;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.MalformedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The identity in a folder's {@code tls.crt} and {@code tls.key}.
 *
 * <p>The files are read at each call, which costs far less than the handshake that asks, and sees a change however it
 * was made. They are parsed only when they differ.
 */
public final class CertificateFiles implements Supplier<Identity> {
    private static final Logger LOG = LoggerFactory.getLogger(CertificateFiles.class);
    private static final int MAX_FILE = 1 << 20;

    private final Path folder;
    private final Complaint complaint = new Complaint(LOG);
    private List<String> parsed;
    private Identity identity;

    /** @throws CannotRunException unless the folder holds a pair that belongs together */
    public CertificateFiles(Path folder) {
        this.folder = folder;
        try {
            parsed = texts();
            identity = Identity.read(parsed.get(0), parsed.get(1));
        } catch (MalformedException e) {
            throw new CannotRunException(
                    "Cannot use --webhook-cert-dir " + folder + ": " + e.getMessage()
                            + "; put a certificate and its key there, or leave the flag out to have Serai make its own.",
                    e);
        }
    }

    /** The last pair that was good. */
    @Override
    public synchronized Identity get() {
        try {
            List<String> texts = texts();
            if (!texts.equals(parsed)) {
                identity = Identity.read(texts.get(0), texts.get(1));
                parsed = texts;
                LOG.info("The webhook now serves {}", identity);
            }
            complaint.clear();
        } catch (MalformedException e) {
            complaint.raise("The webhook keeps its last certificate, because in " + folder + " " + e.getMessage());
        }
        return identity;
    }

    private List<String> texts() {
        return List.of(text(Identity.CERTIFICATE_FILE), text(Identity.KEY_FILE));
    }

    private String text(String name) {
        Path file = folder.resolve(name);
        if (!Files.isRegularFile(file)) {
            throw new MalformedException(name, "is missing");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_FILE + 1);
            if (bytes.length > MAX_FILE) {
                throw new MalformedException(name, "is larger than 1 MiB");
            }
            return new String(bytes, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new MalformedException(name, "cannot be read (" + e.getClass().getSimpleName() + ")");
        }
    }
}
