package dev.serai.cluster.apiserver;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Event;
import dev.serai.cluster.MemberCluster;
import dev.serai.cluster.Scope;
import dev.serai.cluster.WriteTimer;
import dev.serai.cluster.kubeconfig.ResolvedContext;
import dev.serai.cluster.kubeconfig.Session;
import dev.serai.cluster.kubeconfig.SessionClient;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.KindInfo;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.vertx.core.Vertx;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** A cluster behind an API server. */
public final class ApiServer implements Cluster {
    private final Session session;
    private final Vertx vertx;
    private final WriteTimer writeTimer;
    private final Feeds feeds;
    private final Connection connection;
    private final Discovery discovery;
    private volatile @Nullable Supplier<Events> sender;
    private @Nullable Events events;
    private @Nullable KubernetesClient kubernetes;

    /** Sends nothing yet. The Vert.x instance stays the caller's to close. */
    public ApiServer(Session session, Vertx vertx) {
        this(session, vertx, WriteTimer.UNELECTED);
    }

    public ApiServer(Session session, Vertx vertx, WriteTimer writeTimer) {
        this.session = session;
        this.vertx = vertx;
        this.writeTimer = writeTimer;
        this.feeds = new Feeds(session, vertx, ServerLimits.TRUSTED, writeTimer);
        this.connection = feeds.connection();
        this.discovery = feeds.discovery();
    }

    /** @throws CannotRunException unless the server answers and accepts the credentials */
    public ApiServer checked() {
        session.signIn();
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

    private void greet() {
        for (int repeats = 0; ; repeats++) {
            try {
                Connection.await(connection.ask("/api"));
                return;
            } catch (ClusterException e) {
                // The server throttles only those whom it knows.
                if (e.code() == ClusterException.TOO_MANY_REQUESTS) {
                    return;
                }
                if (e.code() >= 500 && !(e instanceof Connection.NoSuchPath) && repeats < Connection.REPEATS) {
                    Connection.pause(e);
                } else if (e.code() != ClusterException.NO_ANSWER || repeats > 0) {
                    // Silence gets a second try, since a JVM's first request also loads TLS and HTTP/2.
                    throw e;
                }
            }
        }
    }

    /** A member of a fleet. It sends nothing yet. */
    public static MemberCluster member(ResolvedContext context, Vertx vertx, WriteTimer writeTimer) {
        return new MemberServer(context, vertx, writeTimer);
    }

    public WriteTimer writeTimer() {
        return writeTimer;
    }

    /** Lets routes say {@code kubernetesClient=#name} to camel-kubernetes. Events are sent that way too. */
    public void register(CamelContext context, String name) {
        Supplier<Object> client = this::kubernetes;
        context.getRegistry().bind(name, KubernetesClient.class, client);
        sender = () -> new Events(connection, context, name);
    }

    @Override
    public String address() {
        return connection.address();
    }

    @Override
    public Optional<KindInfo> describe(Kind kind) {
        return Connection.read(() -> discovery.describe(kind));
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
    public Optional<Resource> fetch(Ref ref) {
        return fetchWhole(ref).map(object -> Resource.of(ref.kind(), object));
    }

    /** The objects of each scope as they are now, never from a cache. All are asked for at once. */
    public Map<Scope, List<Resource>> list(List<Scope> scopes) {
        Map<Scope, CompletableFuture<List<Resource>>> asked = new LinkedHashMap<>();
        // The feeds' thread may be just what the caches are waiting for.
        scopes.forEach(scope -> asked.put(scope, feeds.list(scope, ForkJoinPool.commonPool())));
        Map<Scope, List<Resource>> found = new LinkedHashMap<>();
        asked.forEach((scope, answer) -> found.put(scope, Connection.await(answer)));
        return found;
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
        return send(Write.create(describe(Kind.of(object)).orElseThrow(() -> notInstalled(Kind.of(object))), object));
    }

    @Override
    public Resource update(Resource current, Json desired) {
        return send(Write.update(served(current), current, desired));
    }

    @Override
    public Resource updateStatus(Resource current, Json desired) {
        return send(Write.updateStatus(served(current), current, desired));
    }

    @Override
    public void delete(Resource current) {
        send(Write.delete(served(current), current));
    }

    private Resource send(Write write) {
        return feeds.wrote(write, Connection.await(connection.write(write)));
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
    public synchronized void close() {
        feeds.close();
        if (kubernetes != null) {
            kubernetes.close();
        }
    }

    private KindInfo served(Resource object) {
        Kind kind = object.ref().kind();
        return describe(kind).orElseGet(() -> {
            discovery.confirmAbsent(kind);
            throw notInstalled(kind);
        });
    }

    private synchronized Events events() {
        if (events == null) {
            events = Objects.requireNonNull(sender, "Events need register()").get();
        }
        return events;
    }

    // It is slow to build, so that waits until a route uses it.
    private synchronized KubernetesClient kubernetes() {
        if (kubernetes == null) {
            kubernetes = SessionClient.kubernetes(session, vertx, WriteTimer.LONGEST);
        }
        return kubernetes;
    }

    static ClusterException notInstalled(Kind kind) {
        return new ClusterException(ClusterException.NOT_FOUND, kind + " is not installed");
    }
}
