package dev.serai.cluster.members;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Caches;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Event;
import dev.serai.cluster.Scope;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Patch;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The members as a cluster in memory, with one kind that routes can look up and watch but not write. */
public final class Roster implements Cluster {
    public static final Kind MEMBER = Kind.parse("Member.serai.dev");

    static final KindInfo INFO = new KindInfo(MEMBER, "v1alpha1", "members", false, true, List.of(), "");

    private final Caches caches = new Caches(this::fill);
    private final SortedMap<String, Resource> members = new TreeMap<>();
    private long version;
    private boolean complete;

    Roster() {}

    /** Every member by name, with its state and the routes' reports. */
    public synchronized List<Resource> members() {
        return List.copyOf(members.values());
    }

    /** False until every source has had its first try. */
    public synchronized boolean isComplete() {
        return complete;
    }

    synchronized void put(Map<String, Object> object) {
        Json json = Json.of(object);
        Patch.set(json, List.of("metadata", "resourceVersion"), Long.toString(++version))
                .applyTo(object);
        Resource member = Resource.of(MEMBER, json);
        members.put(member.ref().name(), member);
        caches.of(MEMBER).forEach(cache -> cache.saw(member));
    }

    synchronized void keepOnly(Set<String> names) {
        for (Resource member : List.copyOf(members.values())) {
            if (!names.contains(member.ref().name())) {
                members.remove(member.ref().name());
                caches.of(MEMBER).forEach(cache -> cache.sawDeletion(member));
            }
        }
    }

    /** Every source has had its first try, so look-ups may be answered. */
    synchronized void complete() {
        if (!complete) {
            complete = true;
            caches.of(MEMBER).forEach(this::fill);
        }
    }

    private Runnable fill(Cache cache) {
        if (!cache.scope().kind().equals(MEMBER)) {
            cache.sawAbsence();
        } else if (complete) {
            cache.sawList(
                    members.values().stream().filter(cache.scope()::contains).toList(), version, "");
        }
        return () -> {};
    }

    @Override
    public String address() {
        return "the fleet";
    }

    @Override
    public Optional<KindInfo> describe(Kind kind) {
        return Optional.of(INFO).filter(info -> kind.equals(MEMBER));
    }

    @Override
    public synchronized Cache follow(Scope scope) {
        return caches.follow(scope);
    }

    @Override
    public synchronized void unfollow(Cache cache) {
        caches.unfollow(cache);
    }

    @Override
    public synchronized Optional<Resource> fetch(Ref ref) {
        return Optional.ofNullable(members.get(ref.name()))
                .filter(member -> ref.kind().equals(MEMBER));
    }

    @Override
    public Resource create(Json object) {
        throw readOnly();
    }

    @Override
    public Resource update(Resource current, Json desired) {
        throw readOnly();
    }

    @Override
    public Resource updateStatus(Resource current, Json desired) {
        throw readOnly();
    }

    @Override
    public void delete(Resource current) {
        throw readOnly();
    }

    /** No API server knows a Member, so an Event about one stays in the trace and the findings. */
    @Override
    public void record(Event event) {}

    @Override
    public List<String> otherManagers(Ref ref) {
        return List.of();
    }

    @Override
    public synchronized void close() {
        caches.close();
    }

    private static ClusterException readOnly() {
        return new ClusterException(405, "a Member cannot be written; change the Secret or Cluster that lists it");
    }
}
