package dev.serai.camel;

import dev.serai.camel.pass.Pass;
import dev.serai.camel.pass.Place;
import dev.serai.resource.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;

/** {@code cluster:requeue}: asks for another pass at a time when nothing in the cluster would bring one. */
final class Requeue extends Step {
    private static final Pattern DURATION =
            Pattern.compile("(\\d{1,5}d)?(\\d{1,6}h)?(\\d{1,7}m)?(\\d{1,9}s)?(\\d{1,9}ms)?");
    private static final Duration LONGEST = Duration.ofDays(36_500);

    Requeue(ClusterEndpoint endpoint) {
        super(endpoint);
        if (!options.has(Option.AT)) {
            options.require(Option.AFTER);
        } else if (!options.varies(Option.AT)) {
            time(options.constant(Option.AT));
        }
        if (options.has(Option.AFTER) && !options.varies(Option.AFTER)) {
            duration(options.constant(Option.AFTER));
        }
    }

    @Override
    void process(Exchange exchange, Pass pass) {
        if (!pass.isRepeatable()) {
            throw new IllegalStateException(
                    options + " brings another pass, so its route must start from a watch or a timer");
        }
        Objects.requireNonNull(Place.find(exchange)).requireAwaited(options.toString());
        Instant now = Instant.now();
        Instant from = options.has(Option.AT) ? time(options.text(Option.AT, exchange)) : now;
        Duration left = Duration.between(now, from)
                .plus(options.has(Option.AFTER) ? duration(options.text(Option.AFTER, exchange)) : Duration.ZERO);
        boolean due = left.compareTo(Duration.ZERO) <= 0;
        exchange.getMessage().setHeader(Headers.DUE, due);
        if (!due) {
            pass.repeatAfter(Collections.min(List.of(left, LONGEST)));
        }
    }

    private Instant time(String text) {
        try {
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw options.bad(Option.AT, "must be a time such as 2030-01-31T12:00:00Z, not " + Text.quote(text));
        }
    }

    // Camel would take a bare number for milliseconds, and Kubernetes for seconds.
    private Duration duration(String text) {
        if (text.isEmpty() || !DURATION.matcher(text).matches()) {
            throw options.bad(Option.AFTER, "must be a duration such as 90s, 1h30m or 7d, not " + Text.quote(text));
        }
        return Pattern.compile("(\\d+)(ms|.)")
                .matcher(text)
                .results()
                .map(part -> Duration.of(
                        Long.parseLong(part.group(1)),
                        switch (part.group(2)) {
                            case "d" -> ChronoUnit.DAYS;
                            case "h" -> ChronoUnit.HOURS;
                            case "m" -> ChronoUnit.MINUTES;
                            case "s" -> ChronoUnit.SECONDS;
                            default -> ChronoUnit.MILLIS;
                        }))
                .reduce(Duration.ZERO, Duration::plus);
    }
}
