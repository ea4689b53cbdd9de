package dev.serai.model;

import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a set of objects comes to: gateways, their listeners, the rules on those, and what guards each. Every question is
 * asked of it. Immutable, and safe to ask from any thread.
 *
 * <p>It stores only {@link Part}s, each made from one object, and joins them when asked. So {@link #with} parses and
 * files just what changed, and a question costs what it looks at.
 */
public final class Model {
    /** From this many objects on, more threads pay. */
    private static final int MANY = 500;

    private final List<Reader> readers;
    private final Parts parts;
    private final Set<Kind> unreadable;
    private final @Nullable Parts base;
    private final Map<Object, Object> memos = new ConcurrentHashMap<>();

    private Model(List<Reader> readers, Parts parts, Set<Kind> unreadable, @Nullable Parts base) {
        this.readers = readers;
        this.parts = parts;
        this.unreadable = unreadable;
        this.base = base;
    }

    /** @param readers of which the first that reads a kind gets its objects; the last must read any */
    public static Model empty(List<Reader> readers) {
        return new Model(readers, Parts.NONE, Set.of(), null);
    }

    /** The model after some objects are written, and others deleted. */
    public Model with(Collection<Resource> written, Collection<Ref> deleted) {
        Map<Ref, @Nullable Part> edits = new LinkedHashMap<>();
        deleted.forEach(ref -> edits.put(ref, null));
        (written.size() < MANY ? written.stream() : written.parallelStream())
                .map(this::read)
                .toList()
                .forEach(part -> edits.put(part.ref(), part));
        return new Model(readers, parts.with(edits), unreadable, null);
    }

    /** The model of a snapshot. An object that is the same instance as here is not read again. */
    public Model with(Snapshot snapshot) {
        List<Resource> written = new ArrayList<>();
        List<Ref> deleted = new ArrayList<>();
        Set<Kind> kinds = listed(Kind.class).collect(Collectors.toCollection(TreeSet::new));
        kinds.addAll(snapshot.objects().keySet());
        for (Kind kind : kinds) {
            List<Part> old = all(kind);
            int at = 0;
            for (Resource object : snapshot.objects().getOrDefault(kind, List.of())) {
                while (at < old.size()
                        && old.get(at).source() != object
                        && old.get(at).ref().compareTo(object.ref()) <= 0) {
                    deleted.add(old.get(at++).ref());
                }
                if (at < old.size() && old.get(at).source() == object) {
                    at++;
                } else {
                    written.add(object);
                }
            }
            old.subList(at, old.size()).forEach(part -> deleted.add(part.ref()));
        }
        return new Model(
                readers,
                with(written, deleted).parts,
                Set.copyOf(snapshot.unreadable().keySet()),
                null);
    }

    private Part read(Resource object) {
        for (Reader reader : readers) {
            if (reader.reads(object.ref())) {
                try {
                    return reader.read(object, object.json());
                } catch (MalformedException e) {
                    return new Part.Malformed(object, e, reader.remains(object, Finding.malformed(object.ref(), e)));
                }
            }
        }
        throw new IllegalStateException("nothing reads " + object);
    }

    /**
     * The same objects, taken as files that need not hold a whole cluster. A Gateway, Namespace or Service that is absent
     * here and from the base is taken to be kept elsewhere, and to suit; so is a hostname with a placeholder, and a
     * listener that conflicts on both sides. Otherwise a route could lose its guards unseen.
     */
    public Model presuming(Model other) {
        return other.parts == parts
                ? memo(Model.class, () -> new Model(readers, parts, unreadable, parts))
                : new Model(readers, parts, unreadable, other.parts);
    }

    /** What a presuming model is held against. Empty if this one takes the objects as they are. */
    public Optional<Model> base() {
        return Optional.ofNullable(base)
                .map(held -> memo(Parts.class, () -> new Model(readers, held, unreadable, null)));
    }

    /** Whether the object is absent, and {@link #presuming taken} to be kept in other files. */
    public boolean isElsewhere(Ref object) {
        return base != null && !has(object) && base.byRef().get(object) == null;
    }

    public List<Gateway> gateways() {
        return memo(
                Gateway.class,
                () -> readers.stream()
                        .flatMap(reader -> reader.gateways(this).stream())
                        .toList());
    }

    /** An object's rules, on each listener that takes them. */
    public List<Route> routes(Part part) {
        return memo(part.source(), () -> part.routes(this));
    }

    public List<Route> routes(Ref object) {
        Part part = part(object);
        return part == null ? List.of() : routes(part);
    }

    /** The routes that a listener serves, of the objects that have a key. */
    public Stream<Route> served(Key key) {
        return find(key).stream().flatMap(part -> routes(part).stream()).filter(Route::isServed);
    }

    public @Nullable Part part(Ref object) {
        return parts.byRef().get(object);
    }

    public Optional<Resource> object(Ref ref) {
        return Optional.ofNullable(part(ref)).map(Part::source);
    }

    public boolean has(Ref object) {
        return part(object) != null;
    }

    /** Confirmed: its kind could be read, and it is not there. */
    public boolean lacks(Ref object) {
        return !has(object) && !unreadable.contains(object.kind());
    }

    /** The kinds whose objects are unknown. Nothing is reported as missing from them. */
    public Set<Kind> unreadable() {
        return unreadable;
    }

    /** A sentence if there may be ways in of a kind that could not be read. */
    public List<String> blindSpots() {
        String kinds = readers.stream()
                .flatMap(reader -> reader.optionalKinds().stream())
                .filter(unreadable::contains)
                .map(Kind::toString)
                .collect(Collectors.joining(", "));
        return kinds.isEmpty()
                ? List.of()
                : List.of(
                        kinds
                                + " could not be read, so there may be other ways in; the topology's route must list them, and its account be allowed to");
    }

    /** In {@link Ref} order, as are all lists of parts. */
    public List<Part> find(Key key) {
        return parts.find(key);
    }

    public <T extends Part> Stream<T> find(Key key, Class<T> type) {
        return find(key).stream().filter(type::isInstance).map(type::cast);
    }

    public List<Part> all(Kind kind) {
        return find(Key.kind(kind));
    }

    public <T extends Part> Stream<T> all(Kind kind, Class<T> type) {
        return find(Key.kind(kind), type);
    }

    public Stream<Part> all() {
        return listed(Kind.class).sorted().flatMap(kind -> all(kind).stream());
    }

    /** The values of the {@link Key#listed} keys that some part has, in no order. */
    public <T> Stream<T> listed(Class<T> type) {
        return parts.listed().stream().filter(type::isInstance).map(type::cast);
    }

    /** The objects that differ from another model's, or that only one has. */
    public Set<Ref> changedSince(Model earlier) {
        Set<Ref> changed = new TreeSet<>(parts.byRef().keysThatDiffer(earlier.parts.byRef()));
        changed.removeIf(ref -> object(ref)
                .flatMap(now -> earlier.object(ref).filter(now::sameAs))
                .isPresent());
        return changed;
    }

    public <T extends Reader> T reader(Class<T> type) {
        return readers.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow();
    }

    /** Works something out once for this model. Threads that race may both work, and all get the first result. */
    @SuppressWarnings("unchecked")
    public <T> T memo(Object key, Supplier<T> work) {
        Object known = memos.get(key);
        if (known == null) {
            Object made = work.get();
            known = Objects.requireNonNullElse(memos.putIfAbsent(key, made), made);
        }
        return (T) known;
    }
}
