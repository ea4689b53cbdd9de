package dev.serai.cluster.apiserver;

import dev.serai.cluster.Cache;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonSpan;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * One list of a scope, as cheaply as the server allows.
 *
 * <p>It starts with a page of the newest data, which is all of most kinds. For a large one that page gives the
 * cluster's version and the number of objects. The objects then come as a stream, or else in one piece from the
 * server's cache, since pages from etcd cost the server several times as much. Pages remain as the last resort.
 * The first list of the CRDs counts as large, however few they are.
 */
final class Listing {
    static final int FIRST_PAGE = 100;
    private static final int PAGE = 500;
    private static final int CRD_PAGE = 50;
    private static final int LARGE = 1000;
    private static final Duration STREAM = Duration.ofMinutes(10);
    /** How long a server waits for a cache of its own that lags, before it turns to etcd. */
    private static final Duration LAGGING = Duration.ofSeconds(3);

    private final UnbrokenPeriod period;
    private final FeedRound round;
    private final ServedScope served;
    private final Cache cache;
    private final List<Resource> paged = new ArrayList<>();
    private long weight;

    /** @param fresh whether it may be read at once, and need not wait for its watch to catch up */
    record Listed(List<Resource> objects, long version, boolean fresh) {}

    Listing(UnbrokenPeriod period, FeedRound round, ServedScope served, Cache cache) {
        this.period = period;
        this.round = round;
        this.served = served;
        this.cache = cache;
    }

    /** @param first whether nothing has been read from the cache yet, so that no answer can take it back in time */
    CompletableFuture<Listed> run(boolean first) {
        long began = System.nanoTime();
        // With their schemas, a few dozen CRDs cost the server as much as thousands of other objects.
        boolean crds = served.scope().kind().equals(Kind.CRD);
        return page(crds && first ? 1 : FIRST_PAGE, "").thenCompose(page -> {
            // The server does not count what a selector picks.
            long remaining = page.get("remainingItemCount").integer(-1);
            boolean anyWillDo = first && remaining >= 0 && System.nanoTime() - began < LAGGING.toNanos();
            if (crds && anyWillDo && remaining > 0) {
                return anyCached(page, remaining);
            }
            if (page.get("continue").text().isEmpty() || remaining >= 0 && remaining < LARGE) {
                return restOfPages(page);
            }
            Supplier<CompletableFuture<Listed>> cached =
                    () -> anyWillDo ? anyCached(page, remaining) : freshCached(page);
            return period.mayStream() ? streamed(page, cached) : cached.get();
        });
    }

    private CompletableFuture<Json> page(int size, String token) {
        return round.list(
                served.list() + "limit=" + (served.scope().kind().equals(Kind.CRD) ? Math.min(size, CRD_PAGE) : size)
                        + (token.isEmpty() ? "" : "&continue=" + ApiPaths.escaped(token)),
                item -> paged.add(resource(item)));
    }

    private CompletableFuture<Listed> restOfPages(Json page) {
        CompletableFuture<Listed> all = new CompletableFuture<>();
        turn(page, all);
        return all;
    }

    private void turn(Json page, CompletableFuture<Listed> all) {
        String token = page.get("continue").text();
        if (token.isEmpty()) {
            all.complete(new Listed(paged, Resource.version(page), true));
        } else {
            page(PAGE, token).thenAccept(next -> turn(next, all)).exceptionally(failure -> {
                all.completeExceptionally(failure);
                return null;
            });
        }
    }

    private CompletableFuture<Listed> streamed(Json page, Supplier<CompletableFuture<Listed>> otherwise) {
        List<Resource> objects = new ArrayList<>();
        String path = served.watch(Resource.version(page), STREAM)
                + "&resourceVersionMatch=NotOlderThan&sendInitialEvents=true";
        return round.watchUntil(path, event -> switch (event.type()) {
                    case ADDED -> !objects.add(resource(event.object()));
                    case BOOKMARK -> endsStream(event);
                    default -> true;
                })
                .thenApply(last -> last.filter(Listing::endsStream)
                        .map(end -> new Listed(objects, Resource.version(end.metadata()), true))
                        .orElseThrow(() -> new ClusterException(502, "the streamed list did not end as one does")))
                .exceptionallyCompose(failure -> {
                    if (code(failure) == ClusterException.TOO_MANY_REQUESTS) {
                        return CompletableFuture.failedFuture(failure);
                    }
                    period.cannotStream();
                    objects.clear();
                    return otherwise.get();
                });
    }

    private static boolean endsStream(WatchEvent event) {
        return event.type() == WatchEvent.Type.BOOKMARK
                && event.metadata()
                        .get("annotations", "k8s.io/initial-events-end")
                        .exists();
    }

    /** The server answers 504 if its cache cannot be brought up to the first page's version. */
    private CompletableFuture<Listed> freshCached(Json page) {
        return cached("resourceVersionMatch=NotOlderThan&resourceVersion=" + Resource.version(page), page)
                .exceptionallyCompose(
                        failure -> code(failure) == 504 ? restOfPages(page) : CompletableFuture.failedFuture(failure))
                .thenCompose(listed -> listed.fresh() ? CompletableFuture.completedFuture(listed) : restOfPages(page));
    }

    /**
     * From Kubernetes 1.31 with a recent etcd, the first page has brought the server's cache up to date. Before that,
     * the cache of a quiet kind stays at the version of its last change, however fresh it is. It is then taken only if
     * it agrees with the first page and its count, and is read only once that cache has had time to catch up.
     */
    private CompletableFuture<Listed> anyCached(Json page, long remaining) {
        CompletableFuture<Boolean> lull = round.onEventLoopAfter(WatchCursor.LULL);
        return cached("resourceVersion=0", page).thenCompose(listed -> {
            if (listed.fresh()) {
                return CompletableFuture.completedFuture(listed);
            }
            // Only a server that can bring its cache up to date can stream, so the lists to come need not try.
            period.cannotStream();
            boolean agrees = listed.objects().size() == paged.size() + remaining && holdsFirstPage(listed);
            if (!agrees) {
                return restOfPages(page);
            }
            // A member would wait in a place at the fleet's gate, so it leaves the lull to its watch.
            return round.limits().isMember()
                    ? CompletableFuture.completedFuture(listed)
                    : lull.thenCompose(over -> freshIfUnmoved(listed));
        });
    }

    /** If the server's cache is still at the list's version, a watch has nothing to catch up on. One object tells. */
    private CompletableFuture<Listed> freshIfUnmoved(Listed listed) {
        return listed.objects().stream()
                .findFirst()
                .map(one -> round.list(served.only(one.ref()).list() + "resourceVersion=0&limit=1", item -> {})
                        .thenApply(now -> new Listed(
                                listed.objects(), listed.version(), Resource.version(now) == listed.version()))
                        .exceptionally(unanswered -> listed))
                .orElseGet(() -> CompletableFuture.completedFuture(listed));
    }

    private boolean holdsFirstPage(Listed listed) {
        Set<Long> versions = new HashSet<>();
        paged.forEach(object -> versions.add(object.version()));
        listed.objects().forEach(object -> versions.remove(object.version()));
        return versions.isEmpty();
    }

    private CompletableFuture<Listed> cached(String parameters, Json page) {
        List<Resource> objects = new ArrayList<>();
        return round.list(served.list() + parameters, item -> objects.add(resource(item)))
                .thenApply(Resource::version)
                .thenApply(version -> new Listed(objects, version, version >= Resource.version(page)));
    }

    private Resource resource(JsonSpan item) {
        Resource object = served.resource(item);
        weight += ServerLimits.weight(object);
        round.limits().requireRoomForList(cache, weight);
        return cache.shared(object);
    }

    private static int code(Throwable failure) {
        return Reply.cause(failure) instanceof ClusterException refusal ? refusal.code() : 500;
    }
}
