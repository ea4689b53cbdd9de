package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The values of {@code -f} (files, folders and {@code -}) and the folders to render. They can be read again after an edit;
 * a pipe is remembered.
 * Whatever is wrong with them is a {@link CannotRunException}. Not thread-safe.
 */
public final class ManifestPaths {
    private static final Pattern MANIFEST_NAME = Pattern.compile("(?is).*\\.(ya?ml|json)");

    private final List<String> paths;
    private final List<Rendering> renderings;
    private final InputStream standardInput;
    private final String namespace;
    private final Map<String, Input> pipes = new HashMap<>();

    /** Hears of a file or folder that cannot be read. If it returns, the others are read all the same. */
    interface OnFault {
        void at(String place, CannotRunException fault);
    }

    private interface FileReader {
        ManifestFile read() throws IOException;
    }

    /** @param namespace for namespaced objects that name none */
    public ManifestPaths(List<String> paths, InputStream standardInput, String namespace) {
        this(paths, List.of(), standardInput, namespace);
    }

    public ManifestPaths(List<String> paths, List<Rendering> renderings, InputStream standardInput, String namespace) {
        this.paths = List.copyOf(paths);
        this.renderings = List.copyOf(renderings);
        this.standardInput = standardInput;
        this.namespace = namespace;
    }

    public Manifests read() {
        return read(kind -> Optional.empty());
    }

    /** @param served asked for the scope of a kind that the files do not define */
    public Manifests read(Function<Kind, Optional<KindInfo>> served) {
        return read(Tree.WORKING, served);
    }

    /** The same paths in an earlier commit, which may lack any of them. Keep it open while sources are asked for. */
    public Manifests readIn(Checkout base) {
        Tree tree = path -> new NamedPath(path, base.locate(path));
        List<String> oldPaths = new ArrayList<>();
        List<Rendering> oldRenderings = new ArrayList<>();
        try {
            for (String path : paths) {
                if (base.has(Path.of(path))) {
                    oldPaths.add(path);
                } else {
                    base.lacks(Path.of(path));
                }
            }
            for (Rendering rendering : renderings) {
                if (!base.has(rendering.folder)) {
                    base.lacks(rendering.folder);
                } else if (rendering.isIn(tree)) {
                    oldRenderings.add(rendering);
                } else {
                    // The change turns plain manifests into something to render.
                    oldPaths.add(rendering.folder.toString());
                }
            }
            return new ManifestPaths(oldPaths, oldRenderings, standardInput, namespace)
                    .read(tree, kind -> Optional.empty());
        } catch (IOException e) {
            throw Input.unreadable(toString(), e);
        } catch (CannotRunException e) {
            throw base.blame(e);
        }
    }

    /** The folders to render, then the others. */
    public List<Path> all() {
        return Stream.concat(
                        renderings.stream().map(rendering -> rendering.folder),
                        paths.stream().map(Path::of))
                .toList();
    }

    String namespace() {
        return namespace;
    }

    private Manifests read(Tree tree, Function<Kind, Optional<KindInfo>> served) {
        Map<String, ManifestFile> files = files(tree, (place, fault) -> {
            throw fault;
        });
        return Manifests.of(List.copyOf(files.values()), namespace, served);
    }

    /** What can be read, by the name of its file or of the folder that is rendered. */
    Map<String, ManifestFile> files(Tree tree, OnFault onFault) {
        List<Input> inputs = list(tree, onFault);
        if (inputs.stream().mapToLong(Input::size).sum() > Input.MAX_BYTES) {
            throw Input.tooLarge(toString());
        }
        Map<String, FileReader> readers = new LinkedHashMap<>();
        Map<Path, Repository> repositories = new ConcurrentHashMap<>();
        for (Input input : inputs) {
            readers.put(input.name(), () -> {
                boolean piped = pipes.containsKey(input.name());
                Path folder = piped ? Path.of("") : Path.of(input.name()).resolveSibling("");
                NamedPath top = top(folder, tree);
                Repository repository = repositories.computeIfAbsent(top.shown(), key -> new Repository(top));
                return ManifestFile.read(input, new Origins(input, piped, repository, null));
            });
        }
        for (int i = 0; i < renderings.size(); i++) {
            Rendering rendering = renderings.get(i);
            readers.put(rendering.folder + " (rendering " + i + ")", () -> rendering.read(tree, namespace));
        }
        // Read side by side, and taken in order, so that the same fault is named each time.
        Map<String, ManifestFile> files = new LinkedHashMap<>();
        List.copyOf(readers.entrySet()).parallelStream()
                .map(reader -> attempt(reader.getKey(), files, onFault, reader.getValue()))
                .toList()
                .forEach(Runnable::run);
        return files;
    }

    private Runnable attempt(String name, Map<String, ManifestFile> files, OnFault onFault, FileReader reader) {
        try {
            ManifestFile file = reader.read();
            return () -> files.put(name, file);
        } catch (IOException e) {
            return () -> onFault.at(name, Input.unreadable(toString(), e));
        } catch (CannotRunException e) {
            return () -> onFault.at(name, e);
        }
    }

    /** Where to look for what a folder's files were rendered from: its work tree, or else the folder. */
    private static NamedPath top(Path folder, Tree tree) throws IOException {
        Path top = Repository.around(folder).orElse(folder.toAbsolutePath().normalize());
        Path shown = folder.isAbsolute() ? top : Path.of("").toAbsolutePath().relativize(top);
        return new NamedPath(shown, tree.place(top).actual());
    }

    /**
     * Differs from the last answer if a file was saved, added or removed, or a path has become readable or ceased to be.
     * It opens no file but kustomizations.
     */
    public List<String> stamps() {
        List<String> stamps = new ArrayList<>();
        list(Tree.WORKING, (place, fault) -> stamps.add(String.valueOf(fault.getMessage())))
                .forEach(input -> stamps.add(input.stamp()));
        for (Rendering rendering : renderings) {
            try {
                for (Path source : rendering.sources()) {
                    addStamps(source, stamps);
                }
            } catch (IOException | CannotRunException e) {
                stamps.add(e.toString());
            }
        }
        return stamps;
    }

    // Any file may go into a ConfigMap or a template.
    private static void addStamps(Path path, List<String> stamps) throws IOException {
        if (!Files.isDirectory(path)) {
            stamps.add(
                    Files.exists(path)
                            ? Input.file(Tree.WORKING.place(path), false).stamp()
                            : "");
            return;
        }
        try (Stream<Path> entries = Files.list(path)) {
            for (Path entry : entries.sorted().toList()) {
                boolean hidden = entry.getFileName().toString().startsWith(".");
                if (!Files.isDirectory(entry) || !hidden && !Files.isSymbolicLink(entry)) {
                    addStamps(entry, stamps);
                }
            }
        }
    }

    private List<Input> list(Tree tree, OnFault onFault) {
        List<Input> inputs = new ArrayList<>();
        Set<Path> folders = new HashSet<>();
        for (String path : paths) {
            if (path.isEmpty()) {
                throw new CannotRunException("A path of manifests is empty; name a file or a folder, or - for a pipe.");
            }
            try {
                add(tree.place(Path.of(path)), false, folders, inputs, onFault);
            } catch (IOException e) {
                onFault.at(path, Input.unreadable(path, e));
            }
        }
        return inputs;
    }

    private void add(NamedPath place, boolean found, Set<Path> folders, List<Input> inputs, OnFault onFault) {
        Path path = place.actual();
        try {
            if (path.toString().equals("-")) {
                inputs.add(pipe("<stdin>", () -> standardInput));
            } else if (Files.isDirectory(path)) {
                // Each folder once, however many links lead to it.
                if (folders.add(path.toRealPath())) {
                    entries(path)
                            .forEach(entry -> add(
                                    new NamedPath(place.shown().resolve(entry.getFileName()), entry),
                                    true,
                                    folders,
                                    inputs,
                                    onFault));
                }
            } else if (Files.isRegularFile(path) || !Files.exists(path)) {
                inputs.add(Input.file(place, found));
            } else if (!found) {
                inputs.add(pipe(path.toString(), () -> Files.newInputStream(path)));
            }
        } catch (IOException e) {
            String shown = place.shown().toString();
            onFault.at(shown, Input.unreadable(shown, e));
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
        return all().stream()
                .map(Path::toString)
                .map(path -> path.equals("-") ? "<stdin>" : path)
                .collect(Collectors.joining(", "));
    }
}
