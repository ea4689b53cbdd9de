package dev.serai.manifests.gitops;

import dev.serai.manifests.Manifest;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An object on its way to a cluster.
 *
 * @param file where it is written; for what a chart made, where the release is
 * @param by the Kustomization, HelmRelease, Application or ApplicationSet that brings it; null for a root
 * @param inputs the files that went into the build that gave it
 */
record Deployed(
        Manifest manifest,
        String file,
        String cluster,
        @Nullable Deployed by,
        Set<String> inputs) {
    Ref ref() {
        return manifest.ref();
    }

    Json spec() {
        return manifest.json().get("spec");
    }

    /** This, what brings it, and so on up to its root. */
    Stream<Deployed> lineage() {
        return Stream.iterate(this, Objects::nonNull, Deployed::by);
    }

    /** Whether it is a root that Serai has made up, and that so has no name to show. */
    boolean isAssumed() {
        return by == null && manifest.json().get(Roots.ASSUMED).exists();
    }

    Deployed root() {
        return by == null ? this : by.root();
    }

    /** The object that a field such as {@code sourceRef} names, in this one's namespace unless it gives another. */
    Ref named(Json reference, String group) {
        return new Ref(
                new Kind(reference.get("kind").text(), group),
                reference.get("namespace").text(ref().namespace()),
                reference.get("name").text());
    }

    // Not by value, which would walk the whole lineage and all inputs.
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
