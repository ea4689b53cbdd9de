package dev.serai.camel.pass;

import dev.serai.cluster.Cache;
import dev.serai.cluster.Query;
import dev.serai.resource.Change;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What each key's last pass looked up, so that a change to an answer queues that key again.
 *
 * <p>A look-up is recorded before it is made, and the last pass's are dropped only after the next one's are in, so no
 * change can fall between. Locks go cache, then this, then queue: nothing here calls a cache under this lock.
 */
public final class Reads implements Cache.Listener {
    private final BiConsumer<Ref, Cause> queue;
    private final boolean failuresCount;
    private final Map<Ref, Set<Read>> byKey = new HashMap<>();
    private final Map<Cache, Index> byCache = new HashMap<>();

    /** @param asked true for a look-up step; false for a write step's comparison, which its own write does not outdate */
    public record Read(Cache cache, Query query, boolean asked, IgnoredFields ignored) {
        public Read(Cache cache, Query query, boolean asked) {
            this(cache, query, asked, IgnoredFields.NONE);
        }
    }

    /** Reads by the name or field value that they ask for, then by namespace, so a change visits only its readers. */
    private static final class Index {
        private final Map<String, Map<String, Map<Read, Set<Ref>>>> buckets = new HashMap<>();
        private final Set<String> fields = new HashSet<>();
    }

    /** @param failuresCount whether a cache that becomes unknown queues its readers too */
    public Reads(BiConsumer<Ref, Cause> queue, boolean failuresCount) {
        this.queue = queue;
        this.failuresCount = failuresCount;
    }

    public synchronized void record(Ref key, Read read) {
        if (byKey.computeIfAbsent(key, unused -> new HashSet<>(4)).add(read)) {
            Index index = byCache.computeIfAbsent(read.cache, cache -> {
                cache.addListener(this);
                return new Index();
            });
            if (!read.query.field().isEmpty()) {
                index.fields.add(read.query.field());
            }
            index.buckets
                    .computeIfAbsent(bucket(read.query), unused -> new HashMap<>(2))
                    .computeIfAbsent(read.query.namespace(), unused -> new HashMap<>(2))
                    .computeIfAbsent(read, unused -> new HashSet<>(2))
                    .add(key);
        }
    }

    public synchronized void keepOnly(Ref key, Collection<Read> kept) {
        Set<Read> reads = byKey.getOrDefault(key, new HashSet<>());
        reads.removeIf(read -> {
            boolean stale = !kept.contains(read);
            if (stale) {
                drop(key, read);
            }
            return stale;
        });
        if (reads.isEmpty()) {
            byKey.remove(key);
        }
    }

    public synchronized void clear() {
        byCache.keySet().forEach(cache -> cache.removeListener(this));
        byCache.clear();
        byKey.clear();
    }

    private void drop(Ref key, Read read) {
        byCache.computeIfPresent(read.cache, (cache, index) -> {
            index.buckets.computeIfPresent(bucket(read.query), (name, bucket) -> {
                bucket.computeIfPresent(read.query.namespace(), (namespace, readers) -> {
                    readers.computeIfPresent(read, (same, keys) -> keys.remove(key) && keys.isEmpty() ? null : keys);
                    return unlessEmpty(readers);
                });
                return unlessEmpty(bucket);
            });
            if (index.buckets.isEmpty()) {
                cache.removeListener(this);
                return null;
            }
            return index;
        });
    }

    @Override
    public synchronized void changed(Cache cache, Change change) {
        Index index = byCache.get(cache);
        if (index == null) {
            return;
        }
        Map<Ref, Boolean> affected = new HashMap<>();
        Map<IgnoredFields, Boolean> covered = new HashMap<>();
        for (Resource side : new @Nullable Resource[] {change.before(), change.after()}) {
            if (side != null) {
                forEachCandidate(index, side, (read, keys) -> {
                    if (read.query.selector().matches(side) && alters(read, change, covered)) {
                        keys.forEach(key -> affected.merge(key, read.asked, Boolean::logicalOr));
                    }
                });
            }
        }
        affected.forEach((key, asked) -> queue.accept(key, Cause.of(change, asked)));
    }

    // An object that joins or leaves the answer alters it, even if by an ignored field.
    private static boolean alters(Read read, Change change, Map<IgnoredFields, Boolean> covered) {
        Resource before = change.before();
        return before == null
                || !covered.computeIfAbsent(read.ignored, ignored -> ignored.cover(change))
                || read.query.matches(before) != read.query.matches(change.latest());
    }

    @Override
    public synchronized void stateChanged(Cache cache) {
        Index index = byCache.get(cache);
        if (index != null && (failuresCount || cache.state().phase().known())) {
            Cause cause = Cause.of(cache.scope().kind().name()
                    + switch (cache.state().phase()) {
                        case LISTED -> " was listed";
                        case ABSENT -> " is not installed";
                        default -> " cannot be read";
                    });
            index.buckets.values().stream()
                    .flatMap(bucket -> bucket.values().stream())
                    .flatMap(readers -> readers.values().stream())
                    .flatMap(Set::stream)
                    .distinct()
                    .forEach(key -> queue.accept(key, cause));
        }
    }

    private static void forEachCandidate(Index index, Resource object, BiConsumer<Read, Set<Ref>> visitor) {
        List<String> names = new ArrayList<>(List.of("", "=" + object.ref().name()));
        index.fields.forEach(field -> Query.valuesAt(field, object).forEach(value -> names.add(field + "=" + value)));
        String namespace = object.ref().namespace();
        for (String name : names) {
            Map<String, Map<Read, Set<Ref>>> bucket = index.buckets.getOrDefault(name, Map.of());
            for (String asked : namespace.isEmpty() ? bucket.keySet() : List.of("", namespace)) {
                bucket.getOrDefault(asked, Map.of()).forEach(visitor);
            }
        }
    }

    private static String bucket(Query query) {
        if (!query.name().isEmpty()) {
            return "=" + query.name();
        }
        return query.field().isEmpty() ? "" : query.field() + "=" + query.value();
    }

    private static <M extends Map<?, ?>> @Nullable M unlessEmpty(M map) {
        return map.isEmpty() ? null : map;
    }
}
