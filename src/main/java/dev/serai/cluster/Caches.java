package dev.serai.cluster;

import dev.serai.resource.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One cluster's caches, one for each scope, kept while anyone follows them. */
public final class Caches {
    private final Function<Cache, Runnable> feeder;
    private final Map<Scope, Shared> shared = new HashMap<>();
    private final Map<Kind, List<Cache>> byKind = new HashMap<>();

    private static final class Shared {
        private final Cache cache;
        private final Runnable stop;
        private int followers;

        Shared(Cache cache, Runnable stop) {
            this.cache = cache;
            this.stop = stop;
        }
    }

    /** @param feeder starts filling a new cache, and returns what stops that */
    public Caches(Function<Cache, Runnable> feeder) {
        this.feeder = feeder;
    }

    public synchronized Cache follow(Scope scope) {
        Shared entry = shared.computeIfAbsent(scope, unused -> {
            Cache cache = new Cache(scope);
            byKind.computeIfAbsent(scope.kind(), kind -> new ArrayList<>(1)).add(cache);
            return new Shared(cache, feeder.apply(cache));
        });
        entry.followers++;
        return entry.cache;
    }

    public synchronized void unfollow(Cache cache) {
        Shared entry = shared.get(cache.scope());
        if (entry != null && --entry.followers == 0) {
            shared.remove(cache.scope());
            byKind.computeIfPresent(
                    cache.scope().kind(), (kind, open) -> open.remove(entry.cache) && open.isEmpty() ? null : open);
            entry.stop.run();
        }
    }

    public synchronized List<Cache> of(Kind kind) {
        return List.copyOf(byKind.getOrDefault(kind, List.of()));
    }

    public synchronized void close() {
        shared.values().forEach(entry -> entry.stop.run());
        shared.clear();
        byKind.clear();
    }
}
