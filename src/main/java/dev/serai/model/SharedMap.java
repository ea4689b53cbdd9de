package dev.serai.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable map whose edited copy shares all but a few small buckets with it. */
final class SharedMap<K, V> {
    private static final int BUCKET_BITS = 10;

    private final List<Map<K, V>> buckets;

    SharedMap() {
        this(Collections.nCopies(1 << BUCKET_BITS, Map.of()));
    }

    private SharedMap(List<Map<K, V>> buckets) {
        this.buckets = buckets;
    }

    @Nullable
    V get(K key) {
        return buckets.get(bucket(key)).get(key);
    }

    /** @param edits null removes */
    SharedMap<K, V> with(Map<K, @Nullable V> edits) {
        List<Map<K, V>> next = new ArrayList<>(buckets);
        edits.forEach((key, value) -> {
            int bucket = bucket(key);
            if (next.get(bucket) == buckets.get(bucket)) {
                next.set(bucket, new HashMap<>(buckets.get(bucket)));
            }
            next.get(bucket).compute(key, (same, old) -> value);
        });
        return new SharedMap<>(next);
    }

    /** The keys whose values are not the very same in both. Shared buckets are not looked into. */
    Set<K> keysThatDiffer(SharedMap<K, V> other) {
        Set<K> keys = new HashSet<>();
        for (int i = 0; i < buckets.size(); i++) {
            Map<K, V> mine = buckets.get(i);
            Map<K, V> theirs = other.buckets.get(i);
            if (mine != theirs) {
                Stream.concat(mine.keySet().stream(), theirs.keySet().stream())
                        .filter(key -> mine.get(key) != theirs.get(key))
                        .forEach(keys::add);
            }
        }
        return keys;
    }

    // The high bits, since each bucket's own table uses the low ones.
    private static int bucket(Object key) {
        return key.hashCode() * 0x9E3779B9 >>> Integer.SIZE - BUCKET_BITS;
    }
}
