package dev.serai.camel.pass;

import dev.serai.resource.Change;
import dev.serai.resource.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a key is queued.
 *
 * @param echoOf the change, if it is no news to a pass that made it; otherwise null
 */
public record Cause(String text, @Nullable Change echoOf) {
    public static Cause of(String text) {
        return new Cause(text, null);
    }

    /** @param lookedUp whether the pass asked about the object, and so must see even its own write */
    public static Cause of(Change change, boolean lookedUp) {
        return new Cause(change.ref() + " " + change.type() + "d", lookedUp ? null : change);
    }

    public boolean isEchoOf(List<Change> writes) {
        Change change = echoOf;
        return change != null
                && writes.stream()
                        .anyMatch(write -> write.ref().equals(change.ref())
                                && same(write.before(), change.before())
                                && same(write.after(), change.after()));
    }

    private static boolean same(@Nullable Resource one, @Nullable Resource other) {
        return one == null || other == null ? one == other : one.sameVersion(other);
    }
}
