package dev.serai.cluster;

import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;

/** The objects that one cache holds. An empty namespace or name stands for all. */
public record Scope(Kind kind, String namespace, String name, Selector selector) {
    public static Scope all(Kind kind) {
        return new Scope(kind, "", "", Selector.ALL);
    }

    /** The namespace does not narrow a cluster-scoped kind. */
    public boolean contains(Resource object) {
        String home = object.ref().namespace();
        return object.ref().kind().equals(kind)
                && (namespace.isEmpty() || home.isEmpty() || namespace.equals(home))
                && (name.isEmpty() || name.equals(object.ref().name()))
                && selector.matches(object);
    }

    @Override
    public String toString() {
        return kind
                + (name.isEmpty() ? "" : " " + name)
                + (namespace.isEmpty() ? "" : " in " + namespace)
                + (selector.equals(Selector.ALL) ? "" : " with " + selector);
    }
}
