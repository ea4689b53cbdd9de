package dev.serai.cluster.kubeconfig;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** One cluster, user or context of a kubeconfig. A fault in it is reported with the file, the entry and the field. */
record KubeconfigEntry(KubeconfigFile file, String role, String name, Json body) {
    /** What a pair of fields such as {@code client-key} and {@code client-key-data} gives, and which of them gave it. */
    record Content(String field, String text) {}

    Json get(String field) {
        return body.get(field);
    }

    /** Whether the field says anything; tools write empty ones. */
    boolean has(String field) {
        return !get(field).text().isEmpty();
    }

    /** @param reading may throw a {@link MalformedException}, with a remedy after a semicolon if it has one */
    <T> T read(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (MalformedException e) {
            String fault = (e.path().isEmpty() ? "it " : "") + e.getMessage();
            throw new CannotRunException(Text.line("Cannot use " + role + " " + Text.quote(name) + " of the kubeconfig "
                    + file.name() + ": " + fault + (fault.contains("; ") ? "." : "; correct it.")));
        }
    }

    /** kubectl skips a field that it does not know. But a newer kubectl may know it, and it may limit who asks. */
    static void requireKnown(Json object, Set<String> known) {
        object.fields().forEach((field, value) -> {
            if (value.exists() && !known.contains(field)) {
                throw value.malformed("is not a field that Serai can honour; check its spelling, or remove it");
            }
        });
    }

    /** From the field that names a file, or from its twin that holds base64. */
    Optional<Content> content(Json parent, String field, Permissions permissions) {
        Json path = parent.get(field);
        Json data = parent.get(field + "-data");
        if (data.text().isEmpty()) {
            return path.text().isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Content(path.path(), fileText(path, permissions)));
        }
        if (!path.text().isEmpty()) {
            throw path.malformed("is given as well as " + data.path() + "; remove one");
        }
        try {
            byte[] decoded = Base64.getDecoder().decode(data.text().replaceAll("[\r\n]", ""));
            return Optional.of(new Content(data.path(), new String(decoded, StandardCharsets.UTF_8)));
        } catch (IllegalArgumentException e) {
            throw data.malformed("is not base64; encode the whole PEM text");
        }
    }

    String fileText(Json field, Permissions permissions) {
        if (!permissions.files()) {
            throw field.malformed("names a file, which is not allowed here; give its content in the kubeconfig");
        }
        Path path = path(field);
        try {
            return new String(SmallFile.read(path), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw field.malformed("names " + path + ", but " + e.getMessage() + "; check the path");
        }
    }

    /** A relative one starts at the kubeconfig's folder. */
    Path path(Json field) {
        try {
            return file.path().resolveSibling(field.text()).normalize();
        } catch (InvalidPathException e) {
            throw field.malformed("is not a valid path");
        }
    }

    /** Leaves the credentials out. */
    @Override
    public String toString() {
        return role + " " + name;
    }
}
