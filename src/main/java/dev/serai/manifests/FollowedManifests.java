package dev.serai.manifests;

import dev.serai.resource.CannotRunException;
import dev.serai.resource.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Reads manifests again and again. A file that is broken, or a folder that is gone, counts as it last was when it was
 * good, so that it holds up no edit of another. Not thread-safe.
 */
public final class FollowedManifests {
    private final ManifestPaths paths;
    private Map<String, ManifestFile> good = Map.of();
    private SavedFiles saved = SavedFiles.NONE;
    private boolean first = true;

    public FollowedManifests(ManifestPaths paths) {
        this.paths = paths;
    }

    /** @throws CannotRunException for any fault at the first reading, which has nothing to fall back on */
    public Reading read() {
        Reading reading = new Reading();
        reading.files.putAll(paths.files(Tree.WORKING, reading::keep));
        return reading;
    }

    /** The files at one moment. */
    public final class Reading {
        private final Map<String, ManifestFile> files = new LinkedHashMap<>();
        private final Set<String> kept = new HashSet<>();
        private final Map<String, String> faults = new LinkedHashMap<>();

        private Reading() {}

        /** @param feed returns what admission refused, and throws for a field of the wrong type */
        public SavedFiles apply(Function<Manifests, List<Finding>> feed) {
            while (true) {
                try {
                    Manifests manifests =
                            Manifests.of(new ArrayList<>(files.values()), paths.namespace(), kind -> Optional.empty());
                    List<Finding> refusals = feed.apply(manifests);
                    saved = new SavedFiles(manifests, List.copyOf(faults.values()), refusals);
                    good = files;
                    first = false;
                    return saved;
                } catch (CannotRunException e) {
                    Optional<String> blamed = files.keySet().stream()
                            .filter(name -> !kept.contains(name) && names(e, name))
                            .findFirst();
                    if (blamed.isEmpty()) {
                        note(e, SavedFiles.ALL_HELD);
                        return new SavedFiles(saved.manifests(), List.copyOf(faults.values()), saved.refusals());
                    }
                    files.remove(blamed.get());
                    keep(blamed.get(), e);
                }
            }
        }

        /** Puts back what was last good at that place, or below it. */
        private void keep(String place, CannotRunException fault) {
            List<String> earlier = good.keySet().stream()
                    .filter(name -> Path.of(name).startsWith(place))
                    .toList();
            note(fault, earlier.isEmpty() ? "It is left out." : "Its last good version stays in force.");
            earlier.forEach(name -> files.put(name, good.get(name)));
            kept.addAll(earlier);
        }

        private void note(CannotRunException fault, String consequence) {
            if (first) {
                throw fault;
            }
            faults.put(String.valueOf(fault.getMessage()), fault.getMessage() + " " + consequence);
        }
    }

    private static boolean names(CannotRunException fault, String file) {
        return (" " + fault.getMessage()).contains(" " + file + ":");
    }
}
