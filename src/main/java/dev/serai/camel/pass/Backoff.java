package dev.serai.camel.pass;

import dev.serai.camel.pass.KeyedQueue.Next;
import dev.serai.camel.trace.PassOutcome;
import dev.serai.cluster.ClusterException;
import dev.serai.resource.Finding;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.UnreadableException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** What a failed pass leads to. It is retried for ever, with waits that double up to a limit. */
public final class Backoff {
    private static final Duration FIRST = Duration.ofMillis(200);

    /** For what ends without any event that we would see, such as an outage. It bounds the time to recover. */
    private static final Duration LONGEST_PASSING = Duration.ofSeconds(8);

    private static final Duration LONGEST = Duration.ofMinutes(5);

    private Backoff() {}

    public static Next after(PassResult result, int earlierFailures, Duration pace) {
        if (result.outcome() == PassOutcome.DONE && result.failure() == null) {
            return new Next(null, pace);
        }
        Throwable failure = result.failure();
        Optional<WriteContests.Contested> contested = among(failure, WriteContests.Contested.class);
        if (contested.isPresent()) {
            return new Next(contested.get().remaining(), pace);
        }
        Optional<ClusterException> refusal = among(failure, ClusterException.class);
        boolean passing = failure == null
                || among(failure, UnreadableException.class).isPresent()
                || refusal.filter(each -> each.passing() || each.code() == ClusterException.FORBIDDEN)
                        .isPresent();
        long millis = Math.min(
                (passing ? LONGEST_PASSING : LONGEST).toMillis(), FIRST.toMillis() << Math.min(earlierFailures, 20));
        Duration asked = refusal.map(ClusterException::retryAfter).orElse(Duration.ZERO);
        return new Next(
                Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis * 3 / 4, millis)),
                asked.compareTo(pace) > 0 ? asked : pace);
    }

    static Duration ofConflict(int earlier) {
        return Duration.ofMillis(Math.min(LONGEST_PASSING.toMillis(), FIRST.toMillis() << Math.min(earlier, 20)));
    }

    public static Finding finding(Ref object, Throwable failure, String error) {
        // The error has been cleared of secrets, and so is only cut down to the complaint.
        return among(failure, MalformedException.class)
                .filter(fault -> error.endsWith(fault.complaint()))
                .map(fault -> Finding.malformed(object, fault))
                .orElseGet(() -> Finding.of(
                        object,
                        Finding.Severity.ERROR,
                        (among(failure, MalformedException.class).isPresent() ? Reason.Malformed : Reason.PassFailed)
                                .name(),
                        error));
    }

    /** Camel wraps what a step throws. */
    public static <T extends Throwable> Optional<T> among(@Nullable Throwable failure, Class<T> type) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (type.isInstance(cause)) {
                return Optional.of(type.cast(cause));
            }
        }
        return Optional.empty();
    }
}
