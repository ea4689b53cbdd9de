package dev.serai.cluster.apiserver;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Caches;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.MemberCluster;
import dev.serai.cluster.Scope;
import dev.serai.cluster.kubeconfig.ResolvedContext;
import dev.serai.cluster.kubeconfig.Session;
import dev.serai.cluster.kubeconfig.SessionConfig;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.MergePatch;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A member behind an API server, within its {@link ServerLimits}. Its futures end on its feed thread. */
final class MemberServer implements MemberCluster {
    private final Feeds feeds;
    private final Connection connection;
    private final Discovery discovery;
    private final Caches caches;
    private @Nullable Cache crds;

    /** Sends nothing yet. */
    MemberServer(ResolvedContext context, Vertx vertx) {
        this.feeds = new Feeds(
                new SessionConfig(new Session(context)), vertx, this::crds, ServerLimits.ofMember(context::hide));
        this.connection = feeds.connection();
        this.discovery = feeds.discovery();
        this.caches = new Caches(feeds::start);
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
    public Set<Kind> kindsOf(String group) {
        return discovery.definedIn(group);
    }

    @Override
    public CompletableFuture<Optional<KindInfo>> describe(Kind kind) {
        return discovery.describeLater(kind);
    }

    @Override
    public CompletableFuture<Optional<Resource>> fetch(Ref ref) {
        return describe(ref.kind())
                .thenCompose(info -> info.filter(served -> ApiPaths.canExist(served, ref))
                        .map(served -> fetch(served, ref))
                        .orElseGet(() -> CompletableFuture.completedFuture(Optional.empty())));
    }

    private CompletableFuture<Optional<Resource>> fetch(KindInfo info, Ref ref) {
        return connection
                .ask(ApiPaths.object(info, ref))
                .thenApplyAsync(object -> Optional.of(Resource.of(ref.kind(), object)), feeds.thread())
                .exceptionallyCompose(failure -> Reply.cause(failure) instanceof ClusterException refusal
                                && refusal.code() == ClusterException.NOT_FOUND
                        ? CompletableFuture.completedFuture(Optional.empty())
                        : CompletableFuture.failedFuture(failure));
    }

    @Override
    public CompletableFuture<List<Resource>> list(Scope scope) {
        return describe(scope.kind())
                .thenCompose(info -> info.map(served -> list(new ServedScope(served, scope)))
                        .orElseGet(() -> CompletableFuture.completedFuture(List.of())));
    }

    private CompletableFuture<List<Resource>> list(ServedScope served) {
        return connection
                .ask(served.list())
                .thenApplyAsync(
                        list -> {
                            if (!list.get("metadata", "resourceVersion").exists()) {
                                throw new ClusterException(502, "what came is not a list");
                            }
                            return list.get("items").items().stream()
                                    .map(served::resource)
                                    .toList();
                        },
                        feeds.thread());
    }

    @Override
    public CompletableFuture<Resource> create(Json object) {
        Ref ref = Ref.of(object);
        return served(ref)
                .thenCompose(info ->
                        connection.writeLater("POST", ApiPaths.collection(info, ref.namespace()), object.toMap()))
                .thenApplyAsync(reply -> stored(ref, reply), feeds.thread());
    }

    @Override
    public CompletableFuture<Resource> update(Resource current, Json desired) {
        Ref ref = current.ref();
        Map<String, Object> patch = MergePatch.between(current.json(), desired);
        Map<String, Object> metadata = Json.of(patch.get("metadata")).toMap();
        metadata.put("resourceVersion", Long.toString(current.version()));
        patch.put("metadata", metadata);
        return served(ref)
                .thenCompose(info -> connection.writeLater("PATCH", ApiPaths.object(info, ref), patch))
                .thenApplyAsync(reply -> stored(ref, reply), feeds.thread());
    }

    @Override
    public CompletableFuture<Resource> delete(Resource current) {
        Ref ref = current.ref();
        return served(ref)
                .thenCompose(info ->
                        connection.writeLater("DELETE", ApiPaths.object(info, ref), ApiServer.deletion(current)))
                .thenApplyAsync(
                        reply -> {
                            if (ApiServer.isGone(reply)) {
                                caches.of(ref.kind()).forEach(cache -> cache.deleted(current));
                            } else {
                                stored(ref, reply);
                            }
                            return current;
                        },
                        feeds.thread());
    }

    @Override
    public void close() {
        caches.close();
        connection.close();
    }

    private CompletableFuture<KindInfo> served(Ref ref) {
        return describe(ref.kind()).thenApply(found -> {
            KindInfo info = found.orElseThrow(
                    () -> new ClusterException(ClusterException.NOT_FOUND, ref.kind() + " is not installed"));
            ApiPaths.requireValid(info, ref);
            return info;
        });
    }

    private Resource stored(Ref ref, Json reply) {
        Resource object = Resource.of(ref.kind(), reply);
        if (!object.ref().equals(ref)) {
            throw new ClusterException(502, "the answer is not " + ref);
        }
        connection.limits().requireRoom(ServerLimits.weight(object));
        caches.of(ref.kind()).forEach(cache -> cache.wrote(object));
        return object;
    }

    private synchronized Cache crds() {
        if (crds == null) {
            crds = follow(Scope.all(Kind.CRD));
        }
        return crds;
    }
}
