package dev.serai.resource;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;

/** What a function made of each version of an object, kept for as long as a cache holds that version. Internal. */
public final class Readings<T> {
    private final Function<Json, T> reader;
    private final Map<Resource, T> known = Collections.synchronizedMap(new WeakHashMap<>());

    public Readings(Function<Json, T> reader) {
        this.reader = reader;
    }

    /** @param object a {@code Map}; only a {@link LazyObject} is remembered */
    public T of(Object object) {
        Resource version = object instanceof LazyObject lazy ? lazy.untouched() : null;
        if (version == null) {
            return reader.apply(Json.of(object));
        }
        T reading = known.get(version);
        if (reading == null) {
            reading = reader.apply(version.json());
            known.put(version, reading);
        }
        return reading;
    }
}
