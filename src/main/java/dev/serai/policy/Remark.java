package dev.serai.policy;

import dev.serai.model.Denial;
import dev.serai.model.Doubt;
import dev.serai.model.Protection;
import dev.serai.resource.Ref;
import org.jspecify.annotations.Nullable;

/**
 * Something on a path that is no policy, and yet bears on its protections.
 *
 * @param entry if given, it counts only under a controller that enforces that kind
 */
public record Remark(
        @Nullable Entry entry,
        @Nullable Doubt doubt,
        @Nullable Denial denial,
        String caveat) {
    public static Remark of(@Nullable Entry entry, Doubt doubt) {
        return new Remark(entry, doubt, null, "");
    }

    /** About an object of a kind, or of any, that might give a protection. */
    public static Remark doubt(@Nullable Entry entry, Ref culprit, String why) {
        return of(entry, new Doubt(culprit, why, entry == null ? Protection.ALL : entry.concerns(), false));
    }
}
