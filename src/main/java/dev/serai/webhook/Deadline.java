package dev.serai.webhook;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How long the caller of a webhook waits. The API server says so in the query, as {@code timeout=10s}. */
final class Deadline {
    /** The most that a webhook's {@code timeoutSeconds} may be. */
    private static final Duration LONGEST = Duration.ofSeconds(30);

    private static final Pattern TIMEOUT = Pattern.compile("(?:^|&)timeout=([1-9][0-9]{0,8})(s|ms)(?:&|$)");

    private Deadline() {}

    /** A twentieth short of the caller's, so that the caller still hears why it gets no verdict. */
    static Duration of(@Nullable String query) {
        Matcher timeout = TIMEOUT.matcher(query == null ? "" : query);
        long millis = timeout.find()
                ? Math.min(
                        LONGEST.toMillis(),
                        Long.parseLong(timeout.group(1)) * (timeout.group(2).equals("s") ? 1000 : 1))
                : LONGEST.toMillis();
        return Duration.ofMillis(millis - millis / 20);
    }
}
