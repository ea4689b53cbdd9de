package dev.serai.gatewayapi;

import dev.serai.resource.Ref;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Which references may cross from one namespace to another. */
public final class Grants {
    private record Permit(Ref from, Ref to) {}

    private final Set<Permit> permits = new HashSet<>();

    public Grants(Collection<Grant> grants) {
        for (Grant grant : grants) {
            grant.from().forEach(from -> grant.to().forEach(to -> permits.add(new Permit(from, to))));
        }
    }

    /** A reference within one namespace needs no grant. */
    public boolean permits(Ref from, Ref to) {
        return from.namespace().equals(to.namespace())
                || permits.contains(new Permit(anyName(from), to))
                || permits.contains(new Permit(anyName(from), anyName(to)));
    }

    /** What to do about a reference that is not permitted, as the end of a message. */
    public static String remedy(Ref from, Ref to) {
        return "add a ReferenceGrant in namespace %s from %s in %s to %s %s"
                .formatted(
                        to.namespace(),
                        from.kind().name(),
                        from.namespace(),
                        to.kind().name(),
                        to.name());
    }

    private static Ref anyName(Ref ref) {
        return new Ref(ref.kind(), ref.namespace(), "");
    }
}
