package dev.serai.camel;

import dev.serai.camel.Clusters.Followed;
import dev.serai.cluster.Cache;
import dev.serai.cluster.ClusterException;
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
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.model.RouteDefinition;

/**
 * The objects of one kind that a route makes with {@code owned: true}. Each names its route and its owner, and goes
 * when a successful pass over that owner no longer applies it. That does not depend on Kubernetes's garbage collector,
 * which reaches neither another namespace nor another cluster.
 */
record Ownership(ClusterComponent component, String route, Access access) {
    static final String LABEL = "serai.dev/owned";

    private static final String OWNER = "serai.dev/owner";

    static List<Ownership> of(Route route, ClusterComponent component) {
        return RouteModel.endpoints((RouteDefinition) route.getRoute(), route.getCamelContext()).stream()
                .filter(endpoint -> endpoint.options().flag(Option.OWNED))
                .map(endpoint -> new Ownership(
                        component, route.getRouteId(), endpoint.access().get(0)))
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
        set(object, List.of("metadata", "annotations", OWNER), name(pass.trace().route(), owner));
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

    /** What someone else made is never taken over, since it would later be deleted. */
    static void requireOurs(Json stored, Json desired) {
        Json references = desired.get("metadata", "ownerReferences");
        if (!Metadata.of(stored).annotation(OWNER).equals(Metadata.of(desired).annotation(OWNER))
                && !(references.exists() && references.equals(stored.get("metadata", "ownerReferences")))) {
            throw new ClusterException(
                    ClusterException.FORBIDDEN,
                    Ref.of(stored) + " exists and was not made by this route; delete it or choose another name");
        }
    }

    /** After a successful pass over the owner. */
    void prune(Pass pass, Exchange exchange, Ref owner) throws InterruptedException {
        Query made = new Query("", "", Selector.ALL, "metadata.annotations." + OWNER, name(route, owner));
        for (Resource object : find(pass, made, true)) {
            if (!pass.isWanted(access.cluster(), object.ref())) {
                delete(pass, exchange, object);
            }
        }
    }

    /** Deletes those whose owner went while Serai was not watching. */
    void pruneOrphans(Pass pass, Exchange exchange, Cache owners) throws InterruptedException {
        // In this order, since an owner is cached before anything is made for it.
        List<Resource> made = find(pass, Query.ALL, false);
        Set<String> present = owners.find(Query.ALL).stream()
                .map(owner -> name(route, owner.ref()))
                .collect(Collectors.toSet());
        for (Resource object : made) {
            String owner = Metadata.of(object.json()).annotation(OWNER);
            if (owner.startsWith(route + " ") && !present.contains(owner)) {
                delete(pass, exchange, object);
            }
        }
    }

    private List<Resource> find(Pass pass, Query query, boolean recorded) throws InterruptedException {
        Followed followed = component.clusters().follow(access.cluster(), access.scope());
        try {
            followed.started();
            if (recorded) {
                pass.willRead(followed, query, false);
            }
            return followed.cache().find(query);
        } finally {
            component.clusters().unfollow(followed);
        }
    }

    // A failure that the route handled has cut it short, and says nothing about what it still wants.
    private void delete(Pass pass, Exchange exchange, Resource object) {
        if (!pass.superseded() && !exchange.getExchangeExtension().isFailureHandled()) {
            new Writer(component, pass, access.cluster()).delete(object);
        }
    }

    private static String name(String route, Ref owner) {
        return route + " " + owner.locator();
    }

    private static void set(Map<String, Object> object, List<String> path, Object value) {
        Patch.set(Json.of(object), path, value).applyTo(object);
    }
}
