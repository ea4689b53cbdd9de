package dev.serai.manifests;

import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import java.nio.file.InvalidPathException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Traces the objects of one input back to the files that they were rendered from, if it says which. */
final class Origins {
    private final Repository repository;
    private final HelmOrigins helm;
    private final boolean vanishes;
    private final @Nullable KustomizeOrigins built;
    private final Map<Kustomization, KustomizeOrigins> guessed = new HashMap<>();
    private final Map<String, List<Kustomization>> reaching = new HashMap<>();

    /**
     * @param vanishes whether the input is a pipe
     * @param built null unless Serai itself ran kustomize for this input
     */
    Origins(Input input, boolean vanishes, Repository repository, @Nullable KustomizeOrigins built) {
        this.repository = repository;
        this.helm = new HelmOrigins(input, repository);
        this.vanishes = vanishes;
        this.built = built;
    }

    /** Whether kustomize's origin annotations are there only because Serai asked for them. */
    boolean wereAskedFor() {
        return built != null;
    }

    /** @param line the field's, in the input */
    synchronized Optional<Source> find(Field field, int line) {
        try {
            return built != null
                    ? Optional.of(built.find(field))
                    : helm.find(line, vanishes).or(() -> annotated(field));
        } catch (MalformedException | InvalidPathException e) {
            // What is asked for may be the very field that is broken.
            return Optional.empty();
        }
    }

    // The path starts from a kustomization that the annotation does not name. Any will do if all lead to one file.
    private Optional<Source> annotated(Field field) {
        Json origin = KustomizeOrigins.originOf(field.object());
        if (!origin.exists() || origin.get("repo").exists()) {
            return Optional.empty();
        }
        String path = KustomizeOrigins.pathOf(origin);
        List<Kustomization> roots = reaching.computeIfAbsent(path, repository::reaching);
        if (roots.stream().map(root -> root.folder().resolve(path)).distinct().count() != 1) {
            return Optional.empty();
        }
        return roots.stream()
                .map(root -> guessed.computeIfAbsent(
                                root,
                                key -> new KustomizeOrigins(root, root.folder().actual()))
                        .find(field))
                .max(Comparator.comparing(source -> !source.file()
                        .equals(roots.get(0).folder().resolve(path).shown().toString())));
    }
}
