package dev.serai.console;

import dev.serai.camel.trace.PassRecord;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Which passes a reader wants. Each part that is empty stands for all.
 *
 * @param kinds more than one where groups share a name
 */
record PassFilter(String route, Set<Kind> kinds, String namespace, String name) {
    /** The passes over the object, the batches that its change was part of, and any that wrote to it. */
    boolean matches(PassRecord pass) {
        if (!route.isEmpty() && !route.equals(pass.route())) {
            return false;
        }
        Ref object = pass.object();
        return !picksObjects()
                || object != null && picks(object)
                || pass.changed().stream().anyMatch(this::picks)
                || object == null && pass.cause().contains(rerunCause())
                || pass.writes().stream().anyMatch(write -> isPicked(write.object()));
    }

    boolean picksObjects() {
        return !(kinds.isEmpty() && namespace.isEmpty() && name.isEmpty());
    }

    boolean picks(Ref object) {
        return (kinds.isEmpty() || kinds.contains(object.kind())) && picks(object.namespace(), object.name());
    }

    /** A batch has no object, so its cause is all that ties it to the one that was rerun. */
    String rerunCause() {
        return name.isEmpty()
                ? "rerun on request"
                : kinds.stream().map(Kind::name).sorted().collect(Collectors.joining(" or ", "rerun of ", " ")) + name
                        + " on request";
    }

    private boolean isPicked(String locator) {
        int colon = locator.indexOf(':');
        int slash = Math.max(colon, locator.indexOf('/'));
        return colon > 0
                && picks(slash == colon ? "" : locator.substring(colon + 1, slash), locator.substring(slash + 1))
                && (kinds.isEmpty() || kinds.stream().anyMatch(kind -> locator.startsWith(kind.locator() + ":")));
    }

    // As with kubectl, a namespace does not hide a cluster-scoped object that is asked for by name.
    private boolean picks(String itsNamespace, String itsName) {
        return (name.isEmpty() || name.equals(itsName))
                && (namespace.isEmpty() || namespace.equals(itsNamespace) || itsNamespace.isEmpty() && !name.isEmpty());
    }
}
