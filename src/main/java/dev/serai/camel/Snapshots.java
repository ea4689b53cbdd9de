package dev.serai.camel;

import dev.serai.camel.Clusters.Followed;
import dev.serai.camel.pass.IgnoredFields;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.resource.Change;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.PolicyMarks;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.resource.UnreadableException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of one batch watch, and how they differ from what was last delivered. One worker takes snapshots. */
public final class Snapshots {
    private final Clusters clusters;
    private final ClusterEndpoint watch;
    private final String cluster;
    private final String crdLabel;
    private final IgnoredFields ignored;
    private final Cache.Listener listener;
    private final Map<Kind, Followed> followed = new ConcurrentHashMap<>();
    private final Map<Kind, List<Resource>> delivered = new HashMap<>();
    private List<Resource> lastCrds = List.of();
    private Set<Kind> labelled = Set.of();
    private Set<Kind> withTarget = Set.of();
    private Set<Kind> targeting = Set.of();

    Snapshots(ClusterEndpoint watch, IgnoredFields ignored, Cache.Listener listener) {
        this.ignored = ignored;
        this.watch = watch;
        this.clusters = watch.component().clusters();
        this.cluster = watch.access().get(0).cluster();
        this.crdLabel = watch.crdLabel();
        this.listener = listener;
    }

    /** What a batch watch's first pass would be given, without running its route. */
    public static Snapshot once(ClusterEndpoint watch) throws InterruptedException {
        Snapshots snapshots = new Snapshots(watch, IgnoredFields.NONE, (cache, change) -> {});
        snapshots.open();
        try {
            return snapshots.take();
        } finally {
            snapshots.close();
        }
    }

    void open() {
        followWanted();
    }

    void close() {
        List.copyOf(followed.keySet()).forEach(this::unfollow);
    }

    /** CRDs that are followed only for their label matter only when they have it, or a policy's target. */
    boolean concerns(Change change) {
        return !isOnlyForLabel(change.ref().kind())
                || Stream.of(change.before(), change.after()).anyMatch(crd -> isLabelled(crd) || hasTarget(crd));
    }

    List<Cache> caches() {
        return followed.values().stream().map(Followed::cache).toList();
    }

    boolean holds(Predicate<Ref> wanted) {
        return followed.values().stream()
                .anyMatch(each ->
                        each.cache().lastSeen().stream().map(Resource::ref).anyMatch(wanted));
    }

    Snapshot take() throws InterruptedException {
        Map<Kind, UnreadableException> unreadable = new TreeMap<>();
        if (!crdLabel.isEmpty()) {
            try {
                findKinds(
                        Objects.requireNonNull(followed.get(Kind.CRD)).started().find(Query.ALL));
            } catch (UnreadableException e) {
                unreadable.put(Kind.CRD, e);
            }
            followWanted();
        }
        // Wait for every cache before reading any, so that the kinds are read close together.
        for (Followed each : followed.values()) {
            each.started();
        }
        Map<Kind, List<Resource>> objects = new TreeMap<>();
        Set<Kind> firstListed = new TreeSet<>();
        followed.forEach((kind, each) -> {
            try {
                if (!isOnlyForLabel(kind)) {
                    objects.put(kind, each.cache().find(Query.ALL));
                    if (!delivered.containsKey(kind) && each.cache().state().phase() == Cache.Phase.LISTED) {
                        firstListed.add(kind);
                    }
                }
            } catch (UnreadableException e) {
                unreadable.put(kind, e);
            }
        });
        List<Change> changes = new ArrayList<>();
        new TreeMap<>(delivered).forEach((kind, before) -> {
            if (!unreadable.containsKey(kind)) {
                compare(before, objects.getOrDefault(kind, List.of()), changes);
            }
        });
        changes.removeIf(ignored::cover);
        Set<Kind> policies = new TreeSet<>(labelled);
        targeting.stream().filter(objects::containsKey).forEach(policies::add);
        return new Snapshot(objects, unreadable, policies, firstListed, changes);
    }

    void delivered(Snapshot snapshot) {
        delivered.keySet().retainAll(followed.keySet());
        snapshot.objects().forEach((kind, objects) -> {
            if (delivered.containsKey(kind) || snapshot.firstListed().contains(kind)) {
                delivered.put(kind, objects);
            }
        });
    }

    // Both lists are in Ref order.
    private static void compare(List<Resource> before, List<Resource> after, List<Change> changes) {
        int i = 0;
        int j = 0;
        while (i < before.size() || j < after.size()) {
            int order = i == before.size()
                    ? 1
                    : j == after.size()
                            ? -1
                            : before.get(i).ref().compareTo(after.get(j).ref());
            Resource old = order <= 0 ? before.get(i++) : null;
            Resource now = order >= 0 ? after.get(j++) : null;
            if (old != null && now != null && !old.uid().equals(now.uid())) {
                changes.add(new Change(old, null));
                changes.add(new Change(null, now));
            } else if (old == null || now == null || !old.sameAs(now)) {
                changes.add(new Change(old, now));
            }
        }
    }

    private void findKinds(List<Resource> crds) {
        // Each would otherwise be parsed for every pass, and a cluster may have hundreds.
        if (!crds.equals(lastCrds)) {
            labelled = kindsOf(crds.stream().filter(this::isLabelled));
            withTarget = kindsOf(crds.stream().filter(this::hasTarget));
            lastCrds = crds;
        }
        if (watch.readsPolicies()) {
            targeting = new TreeSet<>(withTarget);
            targeting.addAll(clusters.named(cluster).targetingKinds());
        }
    }

    private static Set<Kind> kindsOf(Stream<Resource> crds) {
        return crds.map(crd -> KindInfo.definedBy(crd.json())).collect(Collectors.toCollection(TreeSet::new));
    }

    // What the watch declares changes too, when the catalogue does.
    private void followWanted() {
        Map<Kind, Scope> wanted = new LinkedHashMap<>();
        watch.access().forEach(access -> wanted.put(access.scope().kind(), access.scope()));
        Stream.concat(labelled.stream(), targeting.stream()).forEach(kind -> wanted.putIfAbsent(kind, Scope.all(kind)));
        List.copyOf(followed.keySet()).stream()
                .filter(kind -> !wanted.containsKey(kind))
                .forEach(this::unfollow);
        wanted.values().stream()
                .filter(scope -> !followed.containsKey(scope.kind()))
                .forEach(this::follow);
    }

    private boolean hasTarget(@Nullable Resource crd) {
        return crd != null && watch.readsPolicies() && PolicyMarks.hasTarget(crd.json());
    }

    private boolean isLabelled(@Nullable Resource crd) {
        return crd != null && PolicyMarks.isLabelled(crd.json(), crdLabel);
    }

    private boolean isOnlyForLabel(Kind kind) {
        return kind.equals(Kind.CRD) && !crdLabel.isEmpty();
    }

    private void follow(Scope scope) {
        Followed each = clusters.follow(cluster, scope);
        followed.put(scope.kind(), each);
        each.cache().addListener(listener);
    }

    private void unfollow(Kind kind) {
        Followed each = Objects.requireNonNull(followed.remove(kind));
        each.cache().removeListener(listener);
        clusters.unfollow(each);
    }
}
