package dev.serai.manifests;

import dev.serai.resource.Finding;
import java.util.List;

/**
 * How the manifests that are followed stand.
 *
 * @param manifests those in force
 * @param faults why they differ from the files: for each, the place, the cause, and what holds instead
 * @param refusals what admission did not let in
 */
public record SavedFiles(Manifests manifests, List<String> faults, List<Finding> refusals) {
    public static final SavedFiles NONE = new SavedFiles(Manifests.NONE, List.of(), List.of());

    static final String ALL_HELD =
            "The last good manifests stay in force, and no edit is applied until this is mended.";

    /** After a fault that no one file can be blamed for. */
    public SavedFiles heldBy(String fault) {
        return new SavedFiles(manifests, List.of(fault + " " + ALL_HELD), refusals);
    }
}
