package dev.serai.resource;

import java.util.AbstractMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An object as a private {@code Map} that is parsed when it is first looked into. A step that has seen this version
 * before need not look at all.
 */
public final class LazyObject extends AbstractMap<String, Object> {
    private final Resource source;
    private final Object reader;
    private @Nullable Map<String, Object> members;

    /** @param reader stands for the fields that the look-up ignores */
    public LazyObject(Resource source, Object reader) {
        this.source = source;
        this.reader = reader;
    }

    Resource.Likeness likeness() {
        return source.likeness(reader);
    }

    /** The version behind it; null once it has been looked into, and so may have been changed. */
    synchronized @Nullable Resource untouched() {
        return members == null ? source : null;
    }

    private synchronized Map<String, Object> members() {
        if (members == null) {
            members = source.toMap();
        }
        return members;
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
        return members().entrySet();
    }

    @Override
    public @Nullable Object get(Object key) {
        return members().get(key);
    }

    @Override
    public @Nullable Object put(String key, Object value) {
        return members().put(key, value);
    }
}
