package dev.serai.sandbox;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.ParentRef;
import dev.serai.resource.Change;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.UnreadableException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Plays the gateway implementation of every Gateway, since a TLS policy acts only on listeners that are accepted. */
final class GatewayStandIn implements Cache.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(GatewayStandIn.class);

    private final AtomicBoolean behind = new AtomicBoolean(true);
    private final Cluster cluster;
    private final Cache gateways;
    private final Cache listenerSets;
    private final Cache namespaces;
    private final List<Cache> routes;

    GatewayStandIn(Cluster cluster) {
        this.cluster = cluster;
        this.gateways = follow(GatewayApi.GATEWAY);
        this.listenerSets = follow(GatewayApi.LISTENER_SET);
        this.namespaces = follow(Kind.NAMESPACE);
        this.routes = GatewayApi.ROUTES.stream().map(this::follow).toList();
    }

    private Cache follow(Kind kind) {
        Cache cache = cluster.follow(Scope.all(kind));
        cache.addListener(this);
        return cache;
    }

    @Override
    public void changed(Cache cache, Change change) {
        behind.set(true);
    }

    /** Writes the statuses that are out of date, and tells whether all were right already. */
    boolean catchUp() {
        if (!behind.getAndSet(false)) {
            return true;
        }
        try {
            writeStatuses();
        } catch (ClusterException | UnreadableException e) {
            LOG.debug("The Gateways' status must wait", e);
            behind.set(true);
        }
        return false;
    }

    private void writeStatuses() {
        List<Resource> stored = new ArrayList<>(gateways.find(Query.ALL));
        stored.addAll(listenerSets.find(Query.ALL));
        Map<Ref, GatewayStatus> statuses = new HashMap<>();
        stored.forEach(gateway ->
                ifSound(gateway, () -> statuses.put(gateway.ref(), new GatewayStatus(gateway.json()))));
        Map<String, Map<String, String>> labels = new HashMap<>();
        namespaces
                .find(Query.ALL)
                .forEach(namespace -> labels.put(
                        namespace.ref().name(), new Metadata(namespace.json().get("metadata")).labels()));
        for (Resource set : listenerSets.find(Query.ALL)) {
            GatewayStatus status = statuses.get(set.ref());
            if (status != null) {
                ifSound(
                        set,
                        () -> status.join(statuses::get, labels.get(set.ref().namespace())));
            }
        }
        for (Cache kind : routes) {
            kind.find(Query.ALL).forEach(route -> ifSound(route, () -> offer(route, labels, statuses)));
        }
        for (Resource gateway : stored) {
            GatewayStatus status = statuses.get(gateway.ref());
            if (status != null) {
                ifSound(gateway, () -> write(gateway, status.written(Instant.now())));
            }
        }
    }

    private static void offer(
            Resource route, Map<String, Map<String, String>> labels, Map<Ref, GatewayStatus> statuses) {
        Json spec = route.json().get("spec");
        String home = route.ref().namespace();
        for (Json reference : spec.get("parentRefs").items()) {
            ParentRef parent = ParentRef.of(reference, home);
            GatewayStatus status = statuses.get(parent.parent());
            if (status != null) {
                status.offer(route.ref(), spec.get("hostnames").texts(), labels.get(home), parent);
            }
        }
    }

    private void write(Resource gateway, Json desired) {
        if (!desired.equals(gateway.json())) {
            cluster.updateStatus(gateway, desired);
        }
    }

    // A stand-in CRD lets anything in. Serai's own jobs report what is wrong with it.
    private static void ifSound(Resource object, Runnable work) {
        try {
            work.run();
        } catch (MalformedException e) {
            LOG.debug("Skipped {}", object, e);
        }
    }
}
