package dev.serai.gatewayapi;

import dev.serai.resource.Json;
import dev.serai.resource.Metadata;
import dev.serai.resource.Ref;
import java.time.Instant;
import java.util.Comparator;

/** The order in which rival policies are heard: the oldest first, then by the text {@code namespace/name}. */
public record Seniority(Instant created, String qualifiedName) implements Comparable<Seniority> {
    /** For whole objects. */
    public static final Comparator<Json> ORDER = Comparator.comparing(Seniority::of);

    public static Seniority of(Json object) {
        return new Seniority(Metadata.of(object).created(), Ref.of(object).qualifiedName());
    }

    @Override
    public int compareTo(Seniority other) {
        int byAge = created.compareTo(other.created);
        return byAge != 0 ? byAge : qualifiedName.compareTo(other.qualifiedName);
    }
}
