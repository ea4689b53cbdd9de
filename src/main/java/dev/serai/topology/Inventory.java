package dev.serai.topology;

import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The outlines of all objects in a snapshot. Immutable. */
final class Inventory {
    static final Inventory EMPTY = new Inventory(Map.of(), Set.of());

    private final Map<Ref, Outline> outlines;
    private final Set<Kind> unknown;

    private Inventory(Map<Ref, Outline> outlines, Set<Kind> unknown) {
        this.outlines = outlines;
        this.unknown = unknown;
    }

    /** Parses only the objects that have changed since this inventory was made. */
    Inventory next(Snapshot snapshot) {
        Map<Ref, Outline> next = new LinkedHashMap<>(outlines.size() * 4 / 3 + 16);
        snapshot.objects().forEach((kind, objects) -> {
            Node.Role role = Kinds.role(kind, snapshot.labelled().contains(kind));
            for (Resource object : objects) {
                Outline known = outlines.get(object.ref());
                // A CRD can gain or lose its label while its objects stay the same.
                boolean current = known != null
                        && known.source() == object
                        && known instanceof Policy == (role == Node.Role.POLICY);
                next.put(object.ref(), known != null && current ? known : Outline.of(object, role));
            }
        });
        return new Inventory(next, Set.copyOf(snapshot.unreadable().keySet()));
    }

    Collection<Outline> all() {
        return outlines.values();
    }

    <T extends Outline> List<T> all(Class<T> type) {
        return all().stream().filter(type::isInstance).map(type::cast).toList();
    }

    @Nullable
    Outline get(Ref ref) {
        return outlines.get(ref);
    }

    boolean has(Ref ref) {
        return outlines.containsKey(ref);
    }

    boolean couldRead(Kind kind) {
        return !unknown.contains(kind);
    }

    /** Confirmed: its kind could be read, and it is not there. */
    boolean lacks(Ref ref) {
        return !has(ref) && couldRead(ref.kind());
    }

    /** Null if there is no such Namespace. */
    @Nullable
    Map<String, String> namespaceLabels(String name) {
        return get(new Ref(Kind.NAMESPACE, "", name)) instanceof Outline.Namespace namespace
                ? namespace.labels()
                : null;
    }

    /** The listeners, rules or ports of an object. */
    List<Node> sections(Ref ref) {
        Outline outline = get(ref);
        if (outline instanceof ListenerOwner owner) {
            return owner.sections();
        }
        if (outline instanceof Route route) {
            return route.sections();
        }
        return outline instanceof Service service ? service.sections() : List.of();
    }
}
