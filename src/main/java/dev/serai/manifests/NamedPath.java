package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A file or a folder: as messages name it, and where it is. The two differ in the copy of an earlier commit. */
record NamedPath(Path shown, Path actual) {
    NamedPath resolve(String relative) {
        return new NamedPath(
                shown.resolve(relative).normalize(), actual.resolve(relative).normalize());
    }

    boolean isFile() {
        return Files.isRegularFile(actual);
    }

    /** Without links, so that {@code ..} leads where it does for other programs. */
    NamedPath real() throws IOException {
        return new NamedPath(shown, actual.toRealPath());
    }

    /** None if it cannot be read: this serves to find a line, which a finding can do without. */
    List<Document> documents() {
        try {
            return isFile() ? documentsOf(Input.file(this, false)) : List.of();
        } catch (IOException e) {
            return List.of();
        }
    }

    /** None if the text is broken. */
    static List<Document> documentsOf(Input input) {
        try {
            return Syntax.parse(input).stream()
                    .flatMap(parsed -> parsed.items().isEmpty() ? Stream.of(parsed.root()) : parsed.items().stream())
                    .toList();
        } catch (CannotRunException e) {
            return List.of();
        }
    }

    Source line(int line) {
        return new Source(shown.toString(), line);
    }
}
