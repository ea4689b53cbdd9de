package dev.serai.cluster.memory;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Caches;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.KnownKinds;
import dev.serai.resource.PolicyMarks;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.UnreadableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The objects of a manifest cluster, and the caches that follow them. Over a live cluster it copies each object the
 * first time that it is asked for, and never looks at it again. Not thread-safe.
 */
final class Storage {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final @Nullable Cluster live;
    private final ServedKinds catalog;
    private final Caches caches = new Caches(this::fill);
    private final Map<Kind, SortedMap<Ref, Resource>> objects = new TreeMap<>();
    private final Map<String, Set<Ref>> dependents = new HashMap<>();
    private final Set<Ref> copied = new HashSet<>();
    private final Set<Kind> copiedWhole = new HashSet<>();
    private final Set<Kind> targeting = new HashSet<>();
    private long version;

    Storage(@Nullable Cluster live, ServedKinds catalog) {
        this.live = live;
        this.catalog = catalog;
    }

    Caches caches() {
        return caches;
    }

    Set<Kind> targeting() {
        return Set.copyOf(targeting);
    }

    Optional<Resource> get(Ref ref) {
        if (live != null && !copiedWhole.contains(ref.kind()) && !copied.contains(ref)) {
            live.fetch(ref).ifPresent(this::copy);
            copied.add(ref);
        }
        return Optional.ofNullable(of(ref.kind()).get(ref));
    }

    /** In {@link Ref} order. */
    List<Resource> list(Kind kind) {
        return List.copyOf(of(kind).values());
    }

    List<Resource> all() {
        return objects.values().stream().flatMap(kind -> kind.values().stream()).toList();
    }

    /** The objects that have named this owner at some time. */
    List<Resource> dependentsOf(Resource owner) {
        List<Resource> found = new ArrayList<>();
        dependents.getOrDefault(owner.uid(), Set.of()).forEach(ref -> get(ref).ifPresent(found::add));
        return found;
    }

    /** Stores the object, which it changes, as a new version. */
    Resource put(Kind kind, Map<String, Object> object) {
        Json json = Json.of(object);
        Map<String, Object> metadata = json.get("metadata").toMap();
        metadata.put("resourceVersion", Long.toString(++version));
        object.put("metadata", metadata);
        Resource stored = Resource.of(kind, json);
        of(kind).put(stored.ref(), stored);
        for (Json owner : json.get("metadata", "ownerReferences").items()) {
            dependents
                    .computeIfAbsent(owner.get("uid").text(), uid -> new TreeSet<>())
                    .add(stored.ref());
        }
        if (kind.equals(Kind.CRD)) {
            catalog.define(KindInfo.definedBy(json), stored);
            relist(KindInfo.definedBy(json));
        }
        caches.of(kind).forEach(cache -> cache.saw(stored));
        if (KnownKinds.describe(kind).isEmpty() && !targeting.contains(kind) && PolicyMarks.aimsAtPath(json)) {
            targeting.add(kind);
            relist(Kind.CRD);
        }
        return stored;
    }

    void remove(Resource object) {
        Kind kind = object.ref().kind();
        of(kind).remove(object.ref());
        dependents.remove(object.uid());
        caches.of(kind).forEach(cache -> cache.sawDeletion(object));
        if (kind.equals(Kind.CRD)) {
            catalog.define(KindInfo.definedBy(object.json()), null);
            relist(KindInfo.definedBy(object.json()));
        }
    }

    /** Tells the kind's caches that it has come, gone or changed. One that could not be read stays unknown. */
    void relist(Kind kind) {
        caches.of(kind).stream().filter(cache -> cache.state().phase().known()).forEach(this::show);
    }

    private Runnable fill(Cache cache) {
        try {
            if (live != null && !copiedWhole.contains(cache.scope().kind())) {
                copy(live, cache.scope());
            }
            show(cache);
        } catch (ClusterException e) {
            cache.sawFailure(e.code(), String.valueOf(e.getMessage()));
        }
        return () -> {};
    }

    private void show(Cache cache) {
        Scope scope = cache.scope();
        catalog.describe(scope.kind())
                .ifPresentOrElse(
                        info -> cache.sawList(
                                of(scope.kind()).values().stream()
                                        .filter(scope::contains)
                                        .toList(),
                                version,
                                info.revision() + (scope.kind().equals(Kind.CRD) ? "/" + targeting.size() : "")),
                        cache::sawAbsence);
    }

    private void copy(Cluster from, Scope scope) {
        Cache source = from.follow(scope);
        try {
            source.awaitStart(PATIENCE);
            source.find(Query.ALL).forEach(this::copy);
        } catch (UnreadableException e) {
            throw new ClusterException(source.state().code(), source.state().detail());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClusterException(ClusterException.NO_ANSWER, "the listing was interrupted");
        } finally {
            from.unfollow(source);
        }
        if (scope.equals(Scope.all(scope.kind()))) {
            copiedWhole.add(scope.kind());
        }
    }

    private void copy(Resource object) {
        if (!of(object.ref().kind()).containsKey(object.ref()) && copied.add(object.ref())) {
            put(object.ref().kind(), object.toMap());
        }
    }

    private SortedMap<Ref, Resource> of(Kind kind) {
        return objects.computeIfAbsent(kind, unused -> new TreeMap<>());
    }
}
