package dev.serai.resource;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a function made of an object, kept until it changes in a field that its look-up does not ignore. So the function
 * must not read an ignored one.
 */
public final class Readings<T> {
    private final Function<Json, T> reader;
    private final Map<Resource.Likeness, T> known = Collections.synchronizedMap(new WeakHashMap<>());

    public Readings(Function<Json, T> reader) {
        this.reader = reader;
    }

    /** @param object a {@code Map}, or null; only a {@link LazyObject} is remembered */
    public T of(@Nullable Object object) {
        if (!(object instanceof LazyObject lazy)) {
            return reader.apply(Json.of(object));
        }
        Resource version = lazy.untouched();
        if (version == null) {
            return reader.apply(Json.of(object));
        }
        Resource.Likeness likeness = lazy.likeness();
        T reading = known.get(likeness);
        if (reading == null) {
            reading = reader.apply(version.json());
            known.put(likeness, reading);
        }
        return reading;
    }
}
