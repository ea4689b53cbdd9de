package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * The files below one folder, by paths from its top, which is the empty path. Neither {@code ..} nor a link leads out of
 * it or into {@code .git}: that, and whatever else cannot be read, is a {@link RenderException}.
 */
public final class SourceTree {
    private static final int MOST_FILES = 200_000;
    private static final long LARGEST_FILE = 32L << 20;

    private final Path shown;
    private final Path top;
    private final Memo<String, byte[]> contents = new Memo<>();
    private final Memo<String, List<String>> listings = new Memo<>();
    private final Memo<String, Originals> originals = new Memo<>();
    private final AtomicLong held = new AtomicLong();

    /** @param shown what messages call the folder */
    public SourceTree(Path shown, Path actual) {
        this.shown = shown;
        try {
            this.top = actual.toRealPath();
        } catch (IOException e) {
            throw Input.unreadable(shown.toString(), e);
        }
    }

    /** A path that is written in a file of that folder. A leading slash is ignored. */
    public static String resolve(String folder, String relative) {
        try {
            String path =
                    Path.of("./" + folder, relative).normalize().toString().replace('\\', '/');
            if (path.equals("..") || path.startsWith("../")) {
                throw new RenderException(relative + " lies outside the repository");
            }
            return path;
        } catch (InvalidPathException e) {
            throw new RenderException(relative + " is no path");
        }
    }

    public static String folderOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    public static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Whether the path is that folder or lies below it. */
    public static boolean isWithin(String path, String folder) {
        return folder.isEmpty() || path.equals(folder) || path.startsWith(folder + "/");
    }

    /** The path as messages give it. */
    public String shown(String path) {
        String name = shown.resolve(path).normalize().toString();
        return name.isEmpty() ? "." : name;
    }

    public boolean isFile(String path) {
        return Files.isRegularFile(top.resolve(path));
    }

    public boolean isFolder(String path) {
        return Files.isDirectory(top.resolve(path));
    }

    public byte[] bytes(String path) {
        return contents.get(path, () -> {
            Path file = confined(path);
            if (!Files.isRegularFile(file) || Files.size(file) > LARGEST_FILE) {
                throw new RenderException(shown(path) + " is no file of at most " + (LARGEST_FILE >> 20) + " MiB");
            }
            if (held.addAndGet(Files.size(file)) > Input.MAX_BYTES) {
                throw new CannotRunException(shown("") + " holds more than " + (Input.MAX_BYTES >> 20)
                        + " MiB of manifests and charts; leave some out with exclude in serai.yaml.");
            }
            return Files.readAllBytes(file);
        });
    }

    /** Bytes that are no text become U+FFFD. */
    public String text(String path) {
        return Input.text(bytes(path));
    }

    /** The first document of a YAML or JSON file; absent if it has none. */
    public Json json(String path) {
        return parse(shown(path), bytes(path)).stream().findFirst().orElse(Json.ABSENT);
    }

    public static List<Json> parse(String name, String text) {
        return parse(name, text.getBytes(StandardCharsets.UTF_8));
    }

    private static List<Json> parse(String name, byte[] text) {
        try {
            return DataFile.documents(name, text);
        } catch (CannotRunException e) {
            throw new RenderException(String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
        }
    }

    /** The kustomization file of a folder. */
    public Optional<String> kustomization(String folder) {
        return Kustomization.NAMES.stream()
                .map(name -> resolve(folder, name))
                .filter(this::isFile)
                .findFirst();
    }

    /** Where a field of an object that was rendered from a file stands in it. */
    public Source find(String path, Json object, String field) {
        NamedPath file = new NamedPath(Path.of(shown(path)), top.resolve(path));
        return originals
                .get(path, () -> new Originals(file))
                .of(object)
                .map(original -> original.document().source(field))
                .orElse(file.line(1));
    }

    /** The files at any depth of a folder, sorted. As in Flux and Argo CD, a link to a folder is not entered. */
    public List<String> below(String folder) {
        return listings.get(folder, () -> {
            List<String> found = new ArrayList<>();
            list(confined(folder), folder, found);
            return List.copyOf(found);
        });
    }

    private void list(Path folder, String path, List<String> found) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.sorted().toList()) {
                String name = entry.getFileName().toString();
                String below = path.isEmpty() ? name : path + "/" + name;
                if (name.equals(".git") || name.equals("node_modules")) {
                    continue;
                } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    list(entry, below, found);
                } else if (Files.isRegularFile(entry) && found.add(below) && found.size() > MOST_FILES) {
                    throw new CannotRunException(shown("") + " holds more than " + MOST_FILES
                            + " files; give --repo the top of one repository.");
                }
            }
        }
    }

    private Path confined(String path) throws IOException {
        if (!Files.exists(top.resolve(path))) {
            throw new RenderException("there is no " + shown(path));
        }
        Path real = top.resolve(path).toRealPath();
        if (!real.startsWith(top) || ("/" + top.relativize(real) + "/").matches("(?is).*/\\.git/.*")) {
            throw new RenderException(shown(path) + " leads out of the repository");
        }
        return real;
    }
}
