package dev.serai.cluster;

import dev.serai.cluster.kubeconfig.ResolvedContext;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * A member of the fleet. Nothing here blocks, so that no thread ever waits for a member. Otherwise each method means
 * what its namesake in {@link Cluster} does, and a future fails with a {@link ClusterException}.
 */
public interface MemberCluster extends AutoCloseable {
    Cache follow(Scope scope);

    void unfollow(Cache cache);

    /** The custom kinds of an API group, as far as the cache of CRDs has shown them. */
    Set<Kind> kindsOf(String group);

    CompletableFuture<Optional<KindInfo>> describe(Kind kind);

    CompletableFuture<Optional<Resource>> fetch(Ref ref);

    /** The objects as they are now, never from a cache. */
    CompletableFuture<List<Resource>> list(Scope scope);

    CompletableFuture<Resource> create(Json object);

    CompletableFuture<Resource> update(Resource current, Json desired);

    /** Gives the object as it was. */
    CompletableFuture<Resource> delete(Resource current);

    /** Takes up new credentials, and keeps its caches. False if that cannot be, as for another server. */
    default boolean rotate(ResolvedContext next) {
        return false;
    }

    @Override
    void close();
}
