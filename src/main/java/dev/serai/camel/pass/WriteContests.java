package dev.serai.camel.pass;

import dev.serai.resource.Ref;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Notices that someone keeps undoing a write. Nothing is sent unless it changes something, so the same write many times
 * in a row can only mean that. From then on it is made three times a minute, until it stays or another is wanted.
 */
public final class WriteContests {
    private static final int TOLERATED = 8;
    private static final Duration PACE = Duration.ofSeconds(20);
    private static final Duration FORGIVEN_AFTER = Duration.ofMinutes(1);

    // In the order of their last write, so that the forgiven ones are at the front.
    private final Map<Claim, Streak> streaks = new LinkedHashMap<>();

    /** @param part the part of the object that is written, where one route writes several */
    public record Claim(String route, String cluster, Ref object, String part) {}

    private record Streak(int intent, int length, long lastWrite) {}

    /** The write is held back. */
    public static final class Contested extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final Duration remaining;

        Contested(Ref object, List<String> managers, Duration remaining) {
            super((managers.isEmpty() ? "Another controller" : "Field manager \"" + managers.get(0) + "\"")
                    + " keeps undoing Serai's write to " + object + ", so Serai now writes it every "
                    + PACE.toSeconds() + " s at most; stop one of the two");
            this.remaining = remaining;
        }

        public Duration remaining() {
            return remaining;
        }
    }

    /** @throws Contested if the write must wait */
    public void check(Claim claim, Object intent, Supplier<List<String>> otherManagers) {
        Streak streak = streak(claim, intent);
        if (streak != null && streak.length >= TOLERATED) {
            Duration remaining = PACE.minusNanos(System.nanoTime() - streak.lastWrite);
            if (!remaining.isNegative()) {
                throw new Contested(claim.object, otherManagers.get(), remaining);
            }
        }
    }

    public synchronized void wrote(Claim claim, Object intent) {
        Streak streak = streak(claim, intent);
        streaks.remove(claim);
        streaks.put(claim, new Streak(intent.hashCode(), streak == null ? 1 : streak.length + 1, System.nanoTime()));
    }

    private synchronized @Nullable Streak streak(Claim claim, Object intent) {
        long now = System.nanoTime();
        var oldest = streaks.values().iterator();
        while (oldest.hasNext() && now - oldest.next().lastWrite > FORGIVEN_AFTER.toNanos()) {
            oldest.remove();
        }
        Streak streak = streaks.get(claim);
        return streak != null && streak.intent == intent.hashCode() ? streak : null;
    }
}
