package dev.serai.cluster.memory;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Event;
import dev.serai.cluster.Scope;
import dev.serai.cluster.UnknownFieldException;
import dev.serai.manifests.Manifests;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Change;
import dev.serai.resource.Difference;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A cluster in memory, filled from manifests. It never writes to a file, nor to a live cluster beneath it.
 *
 * <p>This object's lock guards everything, and is taken before that of any cache. Admission runs without it, because
 * admission routes read the cluster.
 */
public final class ManifestCluster implements Cluster {
    private static final int INVALID = 422;

    private final Supplier<String> address;
    private final ServedKinds catalog;
    private final Storage storage;
    private final Registry registry;
    private final Journal journal = new Journal();
    private final ManifestApplier feed;

    /** An empty one. */
    public ManifestCluster(String address) {
        this(() -> address, null);
    }

    private ManifestCluster(Supplier<String> address, @Nullable Cluster live) {
        this.address = address;
        this.catalog = new ServedKinds(live);
        this.storage = new Storage(live, catalog);
        this.registry = new Registry(storage, catalog);
        this.feed = new ManifestApplier(this, catalog, storage, registry, journal);
    }

    /** One whose objects get no age from the order in which they are fed, so that it always equals a first feed of the same files. */
    public static ManifestCluster ageless(Supplier<String> address) {
        ManifestCluster cluster = new ManifestCluster(address, null);
        cluster.feed.stopDating();
        return cluster;
    }

    /** One that starts as a copy of {@code live}, which it only reads and does not close. */
    public static ManifestCluster over(Cluster live) {
        return new ManifestCluster(live::address, live);
    }

    /**
     * Applies the manifests as {@code kubectl apply} would, and deletes what the last ones had and these lack. An
     * object that exists keeps its age, UID, finalizers and status. One thread at a time may feed.
     *
     * @return what admission refused; those objects stay as they were
     * @throws CannotRunException for a field of the wrong type
     */
    public List<Finding> feed(Manifests manifests, Function<AdmissionRequest, AdmissionAnswer> admission) {
        return feed(manifests, Set.of(), admission);
    }

    /** The same, and it deletes those objects too, as {@code kubectl delete} would. */
    public List<Finding> feed(
            Manifests manifests, Set<Ref> deleted, Function<AdmissionRequest, AdmissionAnswer> admission) {
        return feed.apply(manifests, deleted, admission);
    }

    /** Stands in for the controllers whose finalizers still hold an object that is being deleted. */
    public synchronized void finalise(Ref ref) {
        storage.get(ref)
                .filter(held -> Metadata.of(held.json()).terminating())
                .ifPresent(held -> registry.delete(registry.amend(held, Map.of("finalizers", List.of()))).stream()
                        .skip(1)
                        .forEach(journal::wrote));
    }

    /** Whether some cache would hold that object, given the right labels. */
    public synchronized boolean isFollowed(Ref object) {
        return storage.caches().of(object.kind()).stream()
                .map(Cache::scope)
                .filter(scope -> scope.name().isEmpty() || scope.name().equals(object.name()))
                .anyMatch(scope -> scope.namespace().isEmpty()
                        || object.namespace().isEmpty()
                        || scope.namespace().equals(object.namespace()));
    }

    /** Every object, in {@link Ref} order. */
    public synchronized List<Resource> objects() {
        return storage.all();
    }

    /** The net effect on each object of admission and of the routes since the last feed began, in {@link Ref} order. */
    public synchronized List<Change> writes() {
        return journal.writes();
    }

    /** The last Event of each object and reason since the last feed began. */
    public synchronized List<Event> events() {
        return journal.events();
    }

    @Override
    public String address() {
        return address.get();
    }

    @Override
    public synchronized Optional<KindInfo> describe(Kind kind) {
        return catalog.describe(kind);
    }

    @Override
    public synchronized Set<Kind> targetingKinds() {
        return storage.targeting();
    }

    @Override
    public synchronized Cache follow(Scope scope) {
        return storage.caches().follow(scope);
    }

    @Override
    public synchronized void unfollow(Cache cache) {
        storage.caches().unfollow(cache);
    }

    @Override
    public synchronized Optional<Resource> fetch(Ref ref) {
        return catalog.describe(ref.kind())
                .flatMap(info -> storage.get(info.namespaced() ? ref : new Ref(ref.kind(), "", ref.name())));
    }

    @Override
    public synchronized Resource create(Json object) {
        Ref ref = Ref.of(object);
        KindInfo info = installed(ref.kind());
        if (ref.name().isEmpty() || info.namespaced() && ref.namespace().isEmpty()) {
            throw new ClusterException(
                    INVALID, "a " + ref.kind() + " needs a name" + (info.namespaced() ? " and a namespace" : ""));
        }
        if (fetch(ref).isPresent()) {
            throw new ClusterException(ClusterException.CONFLICT, ref + " already exists");
        }
        Map<String, Object> fresh = object.toMap();
        Map<String, Object> metadata = object.get("metadata").toMap();
        metadata.keySet().removeAll(Registry.SERVER_FIELDS);
        fresh.put("metadata", metadata);
        if (info.hasStatus()) {
            fresh.remove("status");
        }
        return write(info, null, fresh);
    }

    @Override
    public synchronized Resource update(Resource current, Json desired) {
        Resource held = latest(current);
        KindInfo info = installed(held.ref().kind());
        Map<String, Object> next = desired.toMap();
        if (info.hasStatus()) {
            Registry.set(next, "status", held.json().get("status").value());
        }
        return write(info, held, next);
    }

    @Override
    public synchronized Resource updateStatus(Resource current, Json desired) {
        Resource held = latest(current);
        Map<String, Object> next = held.toMap();
        Registry.set(next, "status", desired.get("status").value());
        return write(installed(held.ref().kind()), held, next);
    }

    @Override
    public synchronized void delete(Resource current) {
        registry.delete(latest(current)).forEach(journal::wrote);
    }

    @Override
    public synchronized void record(Event event) {
        journal.recorded(event);
    }

    @Override
    public List<String> otherManagers(Ref ref) {
        return List.of();
    }

    @Override
    public synchronized void close() {
        storage.caches().close();
    }

    private Resource write(KindInfo info, @Nullable Resource held, Map<String, Object> object) {
        try {
            Map<String, Object> next =
                    registry.prepare(info, Json.of(object), held == null ? Json.ABSENT : held.json());
            List<String> dropped = KindInfo.isStrict(info.kind().group())
                    ? Difference.dropped(
                            Json.of(object).get("spec"), Json.of(next).get("spec"))
                    : List.of();
            if (!dropped.isEmpty()) {
                throw new UnknownFieldException(Ref.of(Json.of(object)), dropped);
            }
            List<Change> changes = registry.store(info.kind(), held, next);
            changes.forEach(journal::wrote);
            return Objects.requireNonNullElseGet(changes.get(0).after(), () -> Resource.of(Json.of(next)));
        } catch (MalformedException e) {
            throw new ClusterException(INVALID, "the " + info.kind().name() + " is invalid: " + e.getMessage());
        }
    }

    private KindInfo installed(Kind kind) {
        return catalog.describe(kind)
                .orElseThrow(() -> new ClusterException(
                        ClusterException.NOT_FOUND, kind + " is not installed; add its CRD to the files"));
    }

    private Resource latest(Resource current) {
        Resource held = fetch(current.ref())
                .orElseThrow(() -> new ClusterException(ClusterException.NOT_FOUND, current + " is gone"));
        if (!held.sameVersion(current)) {
            throw new ClusterException(ClusterException.CONFLICT, current + " has changed since it was read");
        }
        return held;
    }
}
