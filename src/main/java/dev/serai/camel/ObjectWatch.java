package dev.serai.camel;

import dev.serai.camel.Clusters.Followed;
import dev.serai.camel.pass.Cause;
import dev.serai.camel.pass.KeyedQueue.Work;
import dev.serai.camel.pass.Pass;
import dev.serai.camel.pass.PassResult;
import dev.serai.camel.trace.PassOutcome;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Query;
import dev.serai.cluster.Scope;
import dev.serai.resource.Change;
import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.UnreadableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;

/** A watch whose message means "bring this object up to date". */
final class ObjectWatch extends Watch implements Cache.Listener {
    private static final String STORED = "stored";
    private static final PassResult NOTHING = new PassResult(PassOutcome.DONE, null, List.of());

    private final String cluster;
    private final Scope scope;
    private final boolean deletions;
    private final Duration interval;
    private final Ref orphans;
    private final Map<Ref, Resource> deleted = new ConcurrentHashMap<>();
    /** The keys that have had a successful pass, so that they are no longer {@code ADDED}. */
    private final Set<Ref> delivered = ConcurrentHashMap.newKeySet();

    /** The keys that wait until the watched objects can be believed. */
    private final Set<Ref> putOff = ConcurrentHashMap.newKeySet();

    private volatile @Nullable Followed watched;

    /** What a watch leaves to its successor in a reload. */
    record Legacy(List<Resource> known, Set<Ref> delivered) {
        static final Legacy NONE = new Legacy(List.of(), Set.of());
    }

    ObjectWatch(ClusterEndpoint endpoint, Processor processor) {
        super(endpoint, processor, endpoint.options().number(Option.WORKERS, 1, 256));
        this.cluster = endpoint.access().get(0).cluster();
        this.scope = endpoint.access().get(0).scope();
        this.deletions = endpoint.options().flag(Option.DELETIONS);
        this.interval = Duration.ofMillis(endpoint.options().number(Option.INTERVAL, 0, 3_600_000));
        this.orphans = new Ref(scope.kind(), "", "");
    }

    @Override
    protected void doStart() throws Exception {

        watched = component.clusters().follow(cluster, scope);
        cache().addListener(this);
        inherit(component.legacy(getRouteId(), cluster, scope));
        super.doStart();
    }

    // An object that goes while its route is being reloaded must still be delivered as deleted.
    private void inherit(Legacy legacy) {
        if (!legacy.known.isEmpty()) {
            Set<String> present =
                    Set.copyOf(cache().lastSeen().stream().map(Resource::uid).toList());
            for (Resource object : legacy.known) {
                if (!present.contains(object.uid())) {
                    deleted.put(object.ref(), object);
                } else if (legacy.delivered.contains(object.ref())) {
                    delivered.add(object.ref());
                }
            }
        }
    }

    @Override
    protected void doStop() throws Exception {
        super.doStop();
        if (watched != null) {
            List<Resource> known = new ArrayList<>(cache().lastSeen());
            cache().removeListener(this);
            known.addAll(deleted.values());
            component.bequeath(getRouteId(), cluster, scope, new Legacy(known, Set.copyOf(delivered)));
            component.clusters().unfollow(watched);
            watched = null;
        }
    }

    @Override
    public void changed(Cache cache, Change change) {
        Resource before = change.before();
        Resource after = change.after();
        boolean gone = before != null && (after == null || !after.uid().equals(before.uid()));
        if (gone) {
            delivered.remove(change.ref());
            if (component.leading()) {
                deleted.put(change.ref(), Objects.requireNonNull(before));
            } else {
                forget(change.ref());
            }
        }
        // A deletion is always delivered, even one that the route brought about.
        if (cache.state().phase().known()) {
            queue.add(change.ref(), Cause.of(change, gone));
        } else {
            putOff.add(change.ref());
        }
    }

    @Override
    public void stateChanged(Cache cache) {
        if (cache.state().phase().known()) {
            Cause cause = Cause.of(scope.kind().name() + " was listed");
            putOff.stream().sorted().filter(putOff::remove).forEach(key -> queue.add(key, cause));
        }
    }

    @Override
    void sweep(Cause cause) {
        deleted.keySet().forEach(key -> queue.add(key, cause));
        rerun(key -> true, cause);
        if (!ownerships().isEmpty()) {
            queue.add(orphans, cause);
        }
    }

    @Override
    int rerun(Predicate<Ref> wanted, Cause cause) {
        List<Ref> keys =
                cache().lastSeen().stream().map(Resource::ref).filter(wanted).toList();
        keys.forEach(key -> queue.add(key, cause));
        return keys.size();
    }

    @Override
    PassResult work(Work work) throws InterruptedException {
        Ref key = work.key();
        Cache cache = Objects.requireNonNull(watched).started();
        List<Resource> current;
        try {
            current = cache.find(key.equals(orphans) ? Query.ALL : Query.named(key.namespace(), key.name()));
        } catch (UnreadableException e) {
            putOff.add(key);
            // The cache may have come back since it was asked.
            stateChanged(cache);
            return NOTHING;
        }
        if (key.equals(orphans)) {
            return pass(work, null, (pass, exchange) -> {
                for (Ownership ownership : ownerships()) {
                    ownership.pruneOrphans(pass, cache);
                }
                return false;
            });
        }
        Resource last = deleted.get(key);
        if (last != null) {
            delivered.remove(key);
            PassResult result = deliver(work, last, "DELETED");
            // A failed deletion is not retried once a new object has the name, or that one might never get a pass.
            if (result.outcome() == PassOutcome.DONE || !current.isEmpty()) {
                deleted.remove(key, last);
            }
            if (!current.isEmpty()) {
                queue.add(key, Cause.of(new Change(null, current.get(0)), true));
            }
            return result;
        }
        if (current.isEmpty()) {
            return NOTHING;
        }
        PassResult result = deliver(work, current.get(0), delivered.contains(key) ? "MODIFIED" : "ADDED");
        if (result.outcome() == PassOutcome.DONE) {
            delivered.add(key);
        }
        return result;
    }

    @Override
    Duration pace(PassResult result, Duration took) {
        return component.mode() == Mode.MANIFESTS ? Duration.ZERO : interval;
    }

    private PassResult deliver(Work work, Resource object, String action) {
        boolean gone = action.equals("DELETED");
        return pass(work, new Pass.Subject(cluster, object, gone), (pass, exchange) -> {
            if (deletions || !gone) {
                describe(exchange, object, action);
                try {
                    route(exchange);
                } catch (Exception e) {
                    // Nothing is wanted for an owner that is gone, however long its route keeps failing.
                    if (gone && !pass.isCutOff()) {
                        prune(pass, object.ref());
                    }
                    throw e;
                }
            }
            return prune(pass, object.ref());
        });
    }

    private void describe(Exchange exchange, Resource object, String action) {
        Message message = exchange.getMessage();
        Map<String, Object> body = object.toMap();
        message.setBody(body);
        exchange.setVariable(STORED, Condition.byType(Json.of(body)));
        Headers.name(message, object.ref());
        message.setHeader(Headers.ACTION, action);
        if (!finalizers().isEmpty()) {
            message.setHeader(
                    Headers.HELD,
                    !Collections.disjoint(
                            finalizers(), Metadata.of(Json.of(body)).finalizers()));
        }
    }

    private Cache cache() {
        return Objects.requireNonNull(watched).cache();
    }
}
