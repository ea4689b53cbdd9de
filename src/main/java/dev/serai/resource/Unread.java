package dev.serai.resource;

import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something that is deployed and could not be read or rendered. What it holds is unknown, never absent.
 *
 * @param source the file that declares it, with no line, so that it is named alike in a base and in a change
 * @param line in that file, from 1
 * @param object such as the HelmRelease; null for a file
 * @param because a clause with the cause, and the remedy if there is one
 * @param digest of all that went into it: if that is equal on two sides, the change did not edit it
 * @param namespace where its objects would go; empty if they may go anywhere
 * @param mayRoute whether it may hold routes or policies; if not, it may still hold Services and the like
 */
public record Unread(
        String source,
        int line,
        @Nullable Ref object,
        String because,
        String digest,
        String namespace,
        boolean mayRoute)
        implements Comparable<Unread> {
    private static final Comparator<Unread> ORDER =
            Comparator.comparing(Unread::identity).thenComparing(Unread::because);

    /** The same for one thing on both sides of a change, whether or not it was edited. */
    public String identity() {
        return Objects.toString(object, source);
    }

    /** Whether it may make an object in that namespace. */
    public boolean reaches(String other) {
        return namespace.isEmpty() || namespace.equals(other);
    }

    @Override
    public int compareTo(Unread other) {
        return ORDER.compare(this, other);
    }
}
