package dev.serai.topology;

import dev.serai.policy.Catalogue;
import dev.serai.policy.Entry;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The outlines of all objects in a snapshot. Immutable. */
final class Inventory {
    static final Inventory EMPTY = new Inventory(Catalogue.packed(), Map.of(), Map.of(), Set.of(), Set.of(), Set.of());

    private final Catalogue catalogue;
    private final Map<Ref, Outline> outlines;
    private final Map<Kind, Entry> policyKinds;
    private final Set<Kind> unknown;
    private final Set<Kind> suspected;
    private final Set<Kind> present;

    private Inventory(
            Catalogue catalogue,
            Map<Ref, Outline> outlines,
            Map<Kind, Entry> policyKinds,
            Set<Kind> unknown,
            Set<Kind> suspected,
            Set<Kind> present) {
        this.suspected = suspected;
        this.catalogue = catalogue;
        this.outlines = outlines;
        this.policyKinds = policyKinds;
        this.unknown = unknown;
        this.present = present;
    }

    /** Parses only the objects that have changed since this inventory was made, unless the catalogue has. */
    Inventory next(Snapshot snapshot, Catalogue edition) {
        Map<Kind, Entry> entries = new TreeMap<>();
        edition.kinds().forEach(kind -> entries.put(kind, edition.entry(kind)));
        snapshot.labelled().stream()
                .filter(kind -> !Kinds.ALL.contains(kind))
                .forEach(kind -> entries.computeIfAbsent(kind, edition::entry));
        Set<Kind> unlisted = new HashSet<>();
        snapshot.unreadable().forEach((kind, failure) -> {
            boolean known = entries.containsKey(kind)
                    || Kinds.ALL.contains(kind)
                    || kind.equals(Kind.CRD)
                    || kind.equals(Kind.CONFIG_MAP);
            if (!known && failure.forbidden()) {
                unlisted.add(kind);
                entries.put(kind, edition.entry(kind));
            }
        });
        Map<Ref, Outline> next = new LinkedHashMap<>(outlines.size() * 4 / 3 + 16);
        Set<Kind> living = new HashSet<>();
        snapshot.objects().forEach((kind, objects) -> {
            Entry entry = entries.get(kind);
            // A CRD can gain or lose its label while its objects stay the same.
            boolean readAlike = edition == catalogue && policyKinds.containsKey(kind) == (entry != null);
            for (Resource object : objects) {
                Outline known = readAlike ? outlines.get(object.ref()) : null;
                Outline outline =
                        known != null && known.source() == object ? known : Outline.of(object, entry, edition);
                next.put(object.ref(), outline);
                if (outline instanceof Outline.Plain plain && !plain.terminating()) {
                    living.add(kind);
                }
            }
        });
        return new Inventory(
                edition, next, entries, Set.copyOf(snapshot.unreadable().keySet()), Set.copyOf(unlisted), living);
    }

    Catalogue catalogue() {
        return catalogue;
    }

    /** Those that Serai knows to be wrong, as against those of a kind whose shape it only guessed. */
    List<Outline.Malformed> malformed() {
        return all(Outline.Malformed.class).stream()
                .filter(each -> !isPolicy(each.ref().kind())
                        || catalogue.entry(each.ref().kind()).isSurelyPolicy())
                .toList();
    }

    Set<Kind> suspected() {
        return suspected;
    }

    boolean isPolicy(Kind kind) {
        return policyKinds.containsKey(kind);
    }

    /** The kinds of which objects that could not be read may stand on any path. Without CRDs, so may any kind. */
    List<Entry> unknownPolicyKinds() {
        return unknown.stream()
                .filter(kind -> isPolicy(kind) || kind.equals(Kind.CRD))
                .sorted()
                .map(catalogue::entry)
                .filter(entry -> entry.attaching().aims() || entry.attaching().global() != null)
                .toList();
    }

    /** Of a kind whose objects count by being there: whether one exists, and is not being deleted. */
    boolean hasAny(Kind kind) {
        return present.contains(kind);
    }

    /** By the name that the catalogue knows; empty without its GatewayClass. */
    String controllerOf(Gateway gateway) {
        return get(gateway.gatewayClass()) instanceof Outline.Plain found
                ? catalogue.controller(found.controller())
                : "";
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
