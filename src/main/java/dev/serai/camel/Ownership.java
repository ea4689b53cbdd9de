package dev.serai.camel;

import dev.serai.camel.Clusters.Followed;
import dev.serai.camel.pass.Pass;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Query;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Patch;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Selector;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The objects of one kind that a route makes with {@code owned: true}. Each names its route and its owner, and goes
 * when a pass over that owner, in which nothing failed, no longer applies it. That does not depend on Kubernetes's garbage collector,
 * which reaches neither another namespace nor another cluster.
 */
record Ownership(ClusterComponent component, String route, Access access) {
    static final String LABEL = "serai.dev/owned";

    private static final String OWNER = "serai.dev/owner";

    /** @param endpoints all that the route can reach */
    static List<Ownership> of(String route, List<ClusterEndpoint> endpoints, ClusterComponent component) {
        return endpoints.stream()
                .filter(endpoint -> endpoint.options().flag(Option.OWNED))
                .map(endpoint ->
                        new Ownership(component, route, endpoint.access().get(0)))
                .distinct()
                .toList();
    }

    /** Marks the object as the pass's. False if its owner is going, so that it is not to be made. */
    static boolean mark(Map<String, Object> object, Pass pass, String cluster) {
        Pass.Subject subject = pass.subject();
        Ref owner = subject == null
                ? BatchWatch.key(pass.trace().route())
                : subject.object().ref();
        set(object, List.of("metadata", "labels", LABEL), "true");
        Ref named = cluster.equals(Access.MEMBER) ? pass.member().install() : owner;
        set(object, List.of("metadata", "annotations", OWNER), name(pass.trace().route(), named));
        if (subject == null) {
            return true;
        }
        Json parent = subject.object().json();
        boolean reachable = owner.namespace().isEmpty()
                || owner.namespace().equals(Ref.of(Json.of(object)).namespace());
        if (reachable && subject.cluster().equals(cluster)) {
            set(
                    object,
                    List.of("metadata", "ownerReferences"),
                    List.of(Map.of(
                            "apiVersion", parent.get("apiVersion").text(),
                            "kind", owner.kind().name(),
                            "name", owner.name(),
                            "uid", subject.object().uid(),
                            "controller", true)));
        }
        return !subject.deleted() && !Metadata.of(parent).terminating();
    }

    static boolean isOurs(Json stored, Json desired) {
        Json references = desired.get("metadata", "ownerReferences");
        return Metadata.of(stored).annotation(OWNER).equals(Metadata.of(desired).annotation(OWNER))
                || references.exists() && references.equals(stored.get("metadata", "ownerReferences"));
    }

    /** What was made for the owner, and that this pass has not applied. */
    List<Resource> unwanted(Pass pass, Ref owner) throws InterruptedException {
        Ref named = access.cluster().equals(Access.MEMBER) ? pass.member().install() : owner;
        Query made = new Query("", "", Selector.ALL, "metadata.annotations." + OWNER, name(route, named));
        return find(pass, made, true).stream()
                .filter(object -> !pass.isWanted(access.cluster(), object.ref()))
                .toList();
    }

    /** Deletes those whose owner went while Serai was not watching. */
    void pruneOrphans(Pass pass, Cache owners) throws InterruptedException {
        // In this order, since an owner is cached before anything is made for it.
        List<Resource> made = find(pass, Query.ALL, false);
        Set<String> present = owners.find(Query.ALL).stream()
                .map(owner -> name(route, owner.ref()))
                .collect(Collectors.toSet());
        for (Resource object : made) {
            String owner = Metadata.of(object.json()).annotation(OWNER);
            if (owner.startsWith(route + " ") && !present.contains(owner)) {
                delete(pass, object);
            }
        }
    }

    private List<Resource> find(Pass pass, Query query, boolean recorded) throws InterruptedException {
        if (access.cluster().equals(Access.MEMBER)) {
            Cache cache = pass.member().follow(access.scope());
            pass.willRead(cache, query, false);
            return pass.member().started(cache).find(query);
        }
        Followed followed = component.clusters().follow(access.cluster(), access.scope());
        try {
            followed.started();
            if (recorded) {
                pass.willRead(followed.cache(), query, false);
            }
            return followed.cache().find(query);
        } finally {
            component.clusters().unfollow(followed);
        }
    }

    void delete(Pass pass, Resource object) {
        String owner = Metadata.of(object.json()).annotation(OWNER);
        new Writer(component, pass, access.cluster())
                .delete(
                        object,
                        latest -> Metadata.of(latest.json()).annotation(OWNER).equals(owner));
    }

    private static String name(String route, Ref owner) {
        return route + " " + owner.locator();
    }

    private static void set(Map<String, Object> object, List<String> path, Object value) {
        Patch.set(Json.of(object), path, value).applyTo(object);
    }
}
