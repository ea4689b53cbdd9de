package dev.serai.cluster.apiserver;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Caches;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Event;
import dev.serai.cluster.MemberCluster;
import dev.serai.cluster.Scope;
import dev.serai.cluster.kubeconfig.ResolvedContext;
import dev.serai.cluster.kubeconfig.SessionConfig;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.vertx.core.Vertx;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** A cluster behind an API server. An update is a merge patch that carries the {@code resourceVersion} as its guard. */
public final class ApiServer implements Cluster {
    private final Config config;
    private final Connection connection;
    private final Discovery discovery;
    private final Caches caches;
    private @Nullable Cache crds;
    private volatile @Nullable Supplier<Events> sender;
    private @Nullable Events events;

    /** Sends nothing yet. The Vert.x instance stays the caller's to close. */
    public ApiServer(Config config, Vertx vertx) {
        this.config = config;
        Feeds feeds = new Feeds(config, vertx, this::crds, ServerLimits.TRUSTED);
        this.connection = feeds.connection();
        this.discovery = feeds.discovery();
        this.caches = new Caches(feeds::start);
    }

    /** @throws CannotRunException unless the server answers and accepts the credentials */
    public ApiServer checked() {
        if (config instanceof SessionConfig resolved && !resolved.edited()) {
            resolved.signIn();
        }
        try {
            greet();
            return this;
        } catch (ClusterException e) {
            close();
            throw new CannotRunException(
                    e.code() == ClusterException.NO_ANSWER
                            ? "There is " + e.getMessage()
                                    + "; check that the cluster is up and the kubeconfig is right."
                            : "The API server " + address() + " refused: " + Text.line(String.valueOf(e.getMessage()))
                                    + "; check the kubeconfig's server and credentials.",
                    e);
        }
    }

    // A JVM's first request also loads TLS and HTTP/2. Short of CPU, that alone can outlast the wait for the answer.
    private void greet() {
        try {
            connection.get("/api");
        } catch (ClusterException e) {
            if (e.code() != ClusterException.NO_ANSWER) {
                throw e;
            }
            connection.get("/api");
        }
    }

    /** A member of a fleet. It sends nothing yet. */
    public static MemberCluster member(ResolvedContext context, Vertx vertx) {
        return new MemberServer(context, vertx);
    }

    /** Lets routes say {@code kubernetesClient=#name} to camel-kubernetes. Events are sent that way too. */
    public void register(CamelContext context, String name) {
        Supplier<Object> client = connection::client;
        context.getRegistry().bind(name, KubernetesClient.class, client);
        sender = () -> new Events(connection, context, name);
    }

    @Override
    public String address() {
        return connection.address();
    }

    @Override
    public Optional<KindInfo> describe(Kind kind) {
        return discovery.describe(kind);
    }

    @Override
    public Cache follow(Scope scope) {
        return caches.follow(scope);
    }

    @Override
    public void unfollow(Cache cache) {
        caches.unfollow(cache);
    }

    @Override
    public Optional<Resource> fetch(Ref ref) {
        return fetchWhole(ref).map(object -> Resource.of(ref.kind(), object));
    }

    private Optional<Json> fetchWhole(Ref ref) {
        Optional<KindInfo> info = describe(ref.kind());
        try {
            if (info.isPresent()) {
                return info.filter(served -> ApiPaths.canExist(served, ref))
                        .map(served -> connection.get(ApiPaths.object(served, ref)));
            }
        } catch (Connection.NoSuchPath e) {
            discovery.forget(ref.kind());
        } catch (ClusterException e) {
            if (e.code() == ClusterException.NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
        discovery.confirmAbsent(ref.kind());
        return Optional.empty();
    }

    @Override
    public Resource create(Json object) {
        Ref ref = Ref.of(object);
        KindInfo info = describe(ref.kind())
                .orElseThrow(() -> new ClusterException(ClusterException.NOT_FOUND, ref.kind() + " is not installed"));
        ApiPaths.requireValid(info, ref);
        Map<String, Object> body = object.toMap();
        body.put("apiVersion", info.apiVersion());
        return stored(ref.kind(), connection.write("POST", ApiPaths.collection(info, ref.namespace()), body));
    }

    @Override
    public Resource update(Resource current, Json desired) {
        return patch(current, MergePatch.between(current.json(), desired), "");
    }

    @Override
    public Resource updateStatus(Resource current, Json desired) {
        Map<String, Object> patch = MergePatch.between(current.json(), desired);
        patch.keySet().retainAll(List.of("status"));
        return patch(current, patch, served(current).hasStatus() ? "/status" : "");
    }

    private Resource patch(Resource current, Map<String, Object> patch, String subresource) {
        Map<String, Object> metadata = Json.of(patch.get("metadata")).toMap();
        metadata.put("resourceVersion", Long.toString(current.version()));
        patch.put("metadata", metadata);
        String path = ApiPaths.object(served(current), current.ref()) + subresource;
        Json reply = connection.write("PATCH", path, patch);
        // The answer to a last finalizer's removal is the object as it was before.
        boolean released = Metadata.of(reply).terminating()
                && metadata.containsKey("finalizers")
                && Json.of(metadata.get("finalizers")).items().isEmpty();
        if (released && !lingers(reply)) {
            gone(current);
            return Resource.of(current.ref().kind(), reply);
        }
        return stored(current.ref().kind(), reply);
    }

    @Override
    public void delete(Resource current) {
        Json reply = connection.write("DELETE", ApiPaths.object(served(current), current.ref()), deletion(current));
        if (isGone(reply)) {
            gone(current);
        } else {
            stored(current.ref().kind(), reply);
        }
    }

    /** The request that deletes just that version. */
    static Map<String, Object> deletion(Resource current) {
        Map<String, Object> guard = Map.of("uid", current.uid(), "resourceVersion", Long.toString(current.version()));
        return Map.of("preconditions", guard, "propagationPolicy", "Background");
    }

    /** By the answer to a deletion. */
    static boolean isGone(Json reply) {
        return Metadata.of(reply).finalizers().isEmpty() && !lingers(reply);
    }

    // A Pod has its grace period, and a Namespace has finalizers in its spec.
    private static boolean lingers(Json object) {
        return object.get("metadata", "deletionGracePeriodSeconds").integer(0) > 0
                || Kind.of(object).equals(Kind.NAMESPACE);
    }

    @Override
    public void record(Event event) {
        events().record(event);
    }

    @Override
    public List<String> otherManagers(Ref ref) {
        return fetchWhole(ref).orElse(Json.ABSENT).get("metadata", "managedFields").items().stream()
                .sorted(Comparator.comparing((Json entry) -> entry.get("time").text())
                        .reversed())
                .map(entry -> entry.get("manager").text())
                .filter(manager -> !manager.equals(Connection.MANAGER))
                .distinct()
                .toList();
    }

    @Override
    public void close() {
        caches.close();
        connection.close();
    }

    private KindInfo served(Resource object) {
        Kind kind = object.ref().kind();
        return describe(kind).orElseGet(() -> {
            discovery.confirmAbsent(kind);
            throw new ClusterException(ClusterException.NOT_FOUND, kind + " is not installed");
        });
    }

    private Resource stored(Kind kind, Json reply) {
        Resource object = Resource.of(kind, reply);
        caches.of(kind).forEach(cache -> cache.wrote(object));
        return object;
    }

    private void gone(Resource object) {
        caches.of(object.ref().kind()).forEach(cache -> cache.deleted(object));
    }

    private synchronized Events events() {
        if (events == null) {
            events = Objects.requireNonNull(sender, "Events need register()").get();
        }
        return events;
    }

    private synchronized Cache crds() {
        if (crds == null) {
            crds = follow(Scope.all(Kind.CRD));
        }
        return crds;
    }
}
