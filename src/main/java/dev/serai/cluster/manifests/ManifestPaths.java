package dev.serai.cluster.manifests;

import dev.serai.cluster.CannotRunException;
import dev.serai.cluster.KindInfo;
import dev.serai.resource.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The values of {@code -f}: files, folders and {@code -}. They can be read again after an edit; a pipe is remembered.
 * Whatever is wrong with them is a {@link CannotRunException}. Not thread-safe.
 */
public final class ManifestPaths {
    private static final Pattern MANIFEST_NAME = Pattern.compile("(?is).*\\.(ya?ml|json)");

    private final List<String> paths;
    private final InputStream standardInput;
    private final String namespace;
    private final Map<String, Input> pipes = new HashMap<>();

    /** @param namespace for namespaced objects that name none */
    public ManifestPaths(List<String> paths, InputStream standardInput, String namespace) {
        this.paths = List.copyOf(paths);
        this.standardInput = standardInput;
        this.namespace = namespace;
    }

    public Manifests read() {
        return read(kind -> Optional.empty());
    }

    /** @param served asked for the scope of a kind that the files do not define */
    public Manifests read(Function<Kind, Optional<KindInfo>> served) {
        List<Input> inputs = list();
        if (inputs.stream().mapToLong(Input::size).sum() > Input.MAX_BYTES) {
            throw Input.tooLarge(toString());
        }
        return Manifests.read(inputs, namespace, served);
    }

    /** Differs from the last answer if a file was saved, added or removed. It opens no file. */
    public List<String> stamps() {
        return list().stream().map(Input::stamp).toList();
    }

    private List<Input> list() {
        List<Input> inputs = new ArrayList<>();
        Set<Path> folders = new HashSet<>();
        for (String path : paths) {
            if (path.isEmpty()) {
                throw new CannotRunException("A path of manifests is empty; name a file or a folder, or - for a pipe.");
            }
            add(Path.of(path), false, folders, inputs);
        }
        return inputs;
    }

    private void add(Path path, boolean found, Set<Path> folders, List<Input> inputs) {
        try {
            if (path.toString().equals("-")) {
                inputs.add(pipe("<stdin>", () -> standardInput));
            } else if (Files.isDirectory(path)) {
                // Each folder once, however many links lead to it.
                if (folders.add(path.toRealPath())) {
                    entries(path).forEach(entry -> add(entry, true, folders, inputs));
                }
            } else if (Files.isRegularFile(path) || !Files.exists(path)) {
                inputs.add(Input.file(path, found));
            } else if (!found) {
                inputs.add(pipe(path.toString(), () -> Files.newInputStream(path)));
            }
        } catch (IOException e) {
            throw Input.unreadable(path.toString(), e);
        }
    }

    // What is hidden belongs to git, an editor or the kubelet.
    private static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !entry.getFileName().toString().startsWith("."))
                    .filter(entry -> MANIFEST_NAME.matcher(entry.toString()).matches() || Files.isDirectory(entry))
                    .sorted()
                    .toList();
        }
    }

    private Input pipe(String name, Input.Opener once) throws IOException {
        Input drained = pipes.get(name);
        if (drained == null) {
            try (InputStream pipe = once.open()) {
                drained = Input.pipe(name, pipe);
            }
            pipes.put(name, drained);
        }
        return drained;
    }

    @Override
    public String toString() {
        return String.join(
                ", ",
                paths.stream().map(path -> path.equals("-") ? "<stdin>" : path).toList());
    }
}
