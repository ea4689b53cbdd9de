package dev.serai.console;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A graph at one level of detail. The page gets several, and draws the first that is legible on its stage.
 *
 * @param page null unless it has only some of the wanted objects
 */
record Sketch(List<Box> nodes, List<Arrow> edges, @Nullable Page page) {
    /** A node's or an edge's part in the way of a request. */
    enum Light {
        NONE,
        LOST,
        /** A policy on the way, of which neither Serai nor its controller says that it counts. */
        UNSURE,
        LIT
    }

    /**
     * @param object null for a group
     * @param kindLocator empty for a group of all that is in a namespace
     * @param size how many objects it stands for
     * @param marked how many of those have findings
     * @param wanted false for one that is only there because a wanted one hangs from it
     */
    record Box(
            String id,
            @Nullable String object,
            String kind,
            String kindLocator,
            String namespace,
            String name,
            @Nullable String section,
            String role,
            int size,
            long marked,
            String severity,
            boolean wanted,
            Light light) {}

    record Arrow(String from, String to, boolean policy, Light light) {}

    Sketch of(Page part) {
        return new Sketch(nodes, edges, part.total() > part.size() ? part : null);
    }
}
