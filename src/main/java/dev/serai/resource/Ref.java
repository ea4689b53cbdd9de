package dev.serai.resource;

import org.jspecify.annotations.Nullable;

/** The identity of an object. The namespace is empty for a cluster-scoped one. */
public record Ref(Kind kind, String namespace, String name) implements Comparable<Ref> {
    public static Ref of(Json object) {
        Json metadata = object.get("metadata");
        return new Ref(
                Kind.of(object),
                metadata.get("namespace").text(),
                metadata.get("name").text());
    }

    /** {@code namespace/name}, or the name alone. */
    public String qualifiedName() {
        return namespace.isEmpty() ? name : namespace + "/" + name;
    }

    /** Such as {@code gateway.gateway.networking.k8s.io:infra/edge}. */
    public String locator() {
        return kind.locator() + ":" + qualifiedName();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Ref ref
                && name.equals(ref.name)
                && namespace.equals(ref.namespace)
                && kind.equals(ref.kind);
    }

    // Written out, since a record's own are slow to start and hash a namespace and a name alike.
    @Override
    public int hashCode() {
        return (kind.hashCode() * 1_000_003 + namespace.hashCode()) * 1_000_003 + name.hashCode();
    }

    @Override
    public int compareTo(Ref other) {
        int order = kind.compareTo(other.kind);
        if (order == 0) {
            order = namespace.compareTo(other.namespace);
        }
        return order != 0 ? order : name.compareTo(other.name);
    }

    /** Such as {@code Gateway infra/edge}. */
    @Override
    public String toString() {
        return kind.name() + " " + qualifiedName();
    }
}
