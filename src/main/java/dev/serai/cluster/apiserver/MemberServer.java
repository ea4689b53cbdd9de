package dev.serai.cluster.apiserver;

import dev.serai.cluster.Cache;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.MemberCluster;
import dev.serai.cluster.Scope;
import dev.serai.cluster.WriteTimer;
import dev.serai.cluster.kubeconfig.ResolvedContext;
import dev.serai.cluster.kubeconfig.Session;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A member behind an API server, within its {@link ServerLimits}. Its futures end on its feed thread. */
final class MemberServer implements MemberCluster {
    private final Feeds feeds;
    private final Connection connection;
    private final Discovery discovery;
    private final Session session;

    /** Sends nothing yet. */
    MemberServer(ResolvedContext context, Vertx vertx, WriteTimer writeTimer) {
        this.session = new Session(context);
        this.feeds = new Feeds(session, vertx, ServerLimits.ofMember(session::hide), writeTimer);
        this.connection = feeds.connection();
        this.discovery = feeds.discovery();
    }

    // An open watch would outlive the old credentials, and hide that the new ones are refused.
    @Override
    public boolean rotate(ResolvedContext next) {
        boolean taken = session.rotate(next);
        if (taken) {
            feeds.restart();
        }
        return taken;
    }

    @Override
    public Cache follow(Scope scope) {
        return feeds.caches().follow(scope);
    }

    @Override
    public void unfollow(Cache cache) {
        feeds.caches().unfollow(cache);
    }

    @Override
    public Set<Kind> kindsOf(String group) {
        return discovery.definedIn(group);
    }

    @Override
    public CompletableFuture<Optional<KindInfo>> describe(Kind kind) {
        return discovery.describe(kind);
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
        return feeds.list(scope, feeds.thread());
    }

    @Override
    public CompletableFuture<Resource> create(Json object) {
        return write(Kind.of(object), info -> Write.create(info, object));
    }

    @Override
    public CompletableFuture<Resource> update(Resource current, Json desired) {
        return write(current.ref().kind(), info -> Write.update(info, current, desired));
    }

    @Override
    public CompletableFuture<Resource> delete(Resource current) {
        return write(current.ref().kind(), info -> Write.delete(info, current)).thenApply(stored -> current);
    }

    private CompletableFuture<Resource> write(Kind kind, Function<KindInfo, Write> making) {
        return describe(kind).thenCompose(found -> {
            Write write = making.apply(found.orElseThrow(() -> ApiServer.notInstalled(kind)));
            return connection.write(write).thenApplyAsync(answer -> feeds.wrote(write, answer), feeds.thread());
        });
    }

    @Override
    public void close() {
        feeds.close();
    }
}
