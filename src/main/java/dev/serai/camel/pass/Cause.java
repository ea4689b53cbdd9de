package dev.serai.camel.pass;

import dev.serai.resource.Change;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a key is queued.
 *
 * @param object the one that changed, if that is why
 * @param echoOf the change, if it is no news to a pass that made it; otherwise null
 */
public record Cause(
        String text, @Nullable Ref object, @Nullable Change echoOf) {
    /** Stands for those that the queue has no room for. */
    public static final Cause MORE = of("more");

    public static Cause of(String text) {
        return new Cause(text, null, null);
    }

    /** @param lookedUp whether the pass asked about the object, and so must see even its own write */
    public static Cause of(Change change, boolean lookedUp) {
        return new Cause(change.ref() + " " + change.type() + "d", change.ref(), lookedUp ? null : change);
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
