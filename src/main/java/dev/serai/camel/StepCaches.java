package dev.serai.camel;

import dev.serai.camel.Clusters.Followed;
import dev.serai.camel.pass.Pass;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Scope;
import dev.serai.resource.Kind;
import dev.serai.resource.Resource;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The caches that one step keeps open. That of a kind named at run time lasts as long as some key's last pass has read
 * it. A review leaves nothing behind to hold one, so the step keeps the few that were used last.
 */
final class StepCaches {
    private static final int RECENT_KINDS = 16;

    private final Clusters clusters;
    private final String cluster;
    private final Map<Kind, Followed> recent = new LinkedHashMap<>(4, 0.75f, true);
    private volatile @Nullable Followed declared;

    StepCaches(Clusters clusters, String cluster) {
        this.clusters = clusters;
        this.cluster = cluster;
    }

    void keep(Scope scope) {
        declared = clusters.follow(cluster, scope);
    }

    /** The cache has had its first attempt to list, and stays open during the look-up. */
    List<Resource> read(Pass pass, Scope scope, Function<Cache, List<Resource>> lookUp) throws InterruptedException {
        Followed kept = declared;
        if (kept != null) {
            return lookUp.apply(kept.started());
        }
        Followed followed = clusters.follow(cluster, scope);
        boolean leased = pass.lease(() -> clusters.unfollow(followed));
        try {
            if (!leased) {
                remember(scope);
            }
            return lookUp.apply(followed.started());
        } finally {
            if (!leased) {
                clusters.unfollow(followed);
            }
        }
    }

    synchronized void close() {
        Stream.concat(Stream.ofNullable(declared), recent.values().stream()).forEach(clusters::unfollow);
        declared = null;
        recent.clear();
    }

    private synchronized void remember(Scope scope) {
        recent.computeIfAbsent(scope.kind(), kind -> clusters.follow(cluster, scope));
        if (recent.size() > RECENT_KINDS) {
            Iterator<Followed> oldest = recent.values().iterator();
            clusters.unfollow(oldest.next());
            oldest.remove();
        }
    }
}
