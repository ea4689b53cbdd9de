package dev.serai.manifests;

import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A file of Serai's own that may hold manifests among other things, read by their rules and within their limits. */
public final class AuthoredFile {
    private final Path path;
    private final Document document;
    private final Json json;

    private AuthoredFile(Path path, Document document) {
        this.path = path;
        this.document = document;
        this.json = document.json();
    }

    /** @throws CannotRunException unless it holds exactly one document */
    public static AuthoredFile read(Path path) {
        try {
            Input input = Input.file(new NamedPath(path, path), false);
            if (input.size() > Input.MAX_BYTES) {
                throw Input.tooLarge(path.toString());
            }
            List<Composer.Parsed> documents = Syntax.parse(input);
            if (documents.size() != 1) {
                throw new Source(path.toString(), 1)
                        .refuse("this must be one YAML document, but is " + documents.size());
            }
            return new AuthoredFile(path, documents.get(0).root());
        } catch (IOException e) {
            throw Input.unreadable(path.toString(), e);
        }
    }

    public Json json() {
        return json;
    }

    /** @param field a path, as {@link Json#path} gives it */
    public Source source(String field) {
        return document.source(field);
    }

    /** A path in the file counts from the file's folder. */
    public Path resolve(String other) {
        Path resolved = path.resolveSibling(other).normalize();
        return resolved.toString().isEmpty() || resolved.toString().equals("-")
                ? Path.of(".").resolve(resolved)
                : resolved;
    }

    /** @param part of this file: an object, or the path of a file or folder of them */
    public Manifests manifests(Json part, Function<Kind, Optional<KindInfo>> served) {
        if (!part.isObject()) {
            return new ManifestPaths(List.of(resolve(part.text()).toString()), InputStream.nullInputStream(), "default")
                    .read(served);
        }
        // The empty lines make every complaint about the object point at its place in this file.
        byte[] text = ("\n".repeat(source(part.path()).line() - 1) + part).getBytes(StandardCharsets.UTF_8);
        return Manifests.of(List.of(ManifestFile.read(Input.of(path.toString(), text), null)), "default", served);
    }
}
