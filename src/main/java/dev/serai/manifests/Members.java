package dev.serai.manifests;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A small read-only map in the order of its keys, in a quarter of the memory of a {@code LinkedHashMap}. */
final class Members extends AbstractMap<String, @Nullable Object> {
    /** Up to this many keys, looking at each is as quick as hashing. */
    static final int FEW = 12;

    private final String[] keys;
    private final @Nullable Object[] values;

    private Members(String[] keys, @Nullable Object[] values) {
        this.keys = keys;
        this.values = values;
    }

    static Map<String, @Nullable Object> of(List<String> keys, @Nullable Object[] values) {
        Members members = new Members(keys.toArray(new String[keys.size()]), values);
        return keys.size() <= FEW ? members : Collections.unmodifiableMap(new LinkedHashMap<>(members));
    }

    @Override
    public @Nullable Object get(Object key) {
        for (int i = 0; i < keys.length; i++) {
            if (keys[i].equals(key)) {
                return values[i];
            }
        }
        return null;
    }

    @Override
    public int size() {
        return keys.length;
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super @Nullable Object> action) {
        for (int i = 0; i < keys.length; i++) {
            action.accept(keys[i], values[i]);
        }
    }

    @Override
    public Set<Map.Entry<String, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return keys.length;
            }

            @Override
            public Iterator<Map.Entry<String, @Nullable Object>> iterator() {
                List<Map.Entry<String, @Nullable Object>> entries = new ArrayList<>(keys.length);
                Members.this.forEach((key, value) -> entries.add(new SimpleImmutableEntry<>(key, value)));
                return Collections.unmodifiableList(entries).iterator();
            }
        };
    }
}
