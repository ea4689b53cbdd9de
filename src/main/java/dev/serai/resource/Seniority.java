package dev.serai.resource;

import java.time.Instant;
import java.util.Comparator;

/** The order in which rival routes and policies are heard: the oldest first, then by the text {@code namespace/name}. */
public record Seniority(Instant created, String qualifiedName) implements Comparable<Seniority> {
    /** For whole objects. */
    public static final Comparator<Json> ORDER = Comparator.comparing(Seniority::of);

    /** The creation time of an object that a change adds, which is younger even than those that have none. */
    public static final String NEWCOMER = Instant.MAX.toString();

    private static final Instant UNDATED = Instant.MAX.minusSeconds(1);

    public static Seniority of(Json object) {
        boolean dated = object.get("metadata", "creationTimestamp").exists();
        return new Seniority(
                dated ? Metadata.of(object).created() : UNDATED, Ref.of(object).qualifiedName());
    }

    @Override
    public int compareTo(Seniority other) {
        int byAge = created.compareTo(other.created);
        return byAge != 0 ? byAge : qualifiedName.compareTo(other.qualifiedName);
    }
}
