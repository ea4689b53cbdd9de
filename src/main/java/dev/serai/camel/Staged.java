package dev.serai.camel;

import dev.serai.camel.pass.Decision;
import dev.serai.camel.pass.Decisions;
import dev.serai.camel.pass.Place;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.Condition;
import dev.serai.resource.Json;
import dev.serai.resource.Patch;
import dev.serai.resource.Text;
import java.time.Duration;
import java.util.Optional;
import org.apache.camel.Exchange;

/**
 * How a bean stages what YAML does with {@code cluster:condition}, {@code cluster:patch}, {@code cluster:warn} and
 * {@code cluster:deny}. What is staged belongs to the pass, so it counts from any branch.
 */
public final class Staged {
    private Staged() {}

    /** Adds a condition for {@code cluster:status}, joined with an earlier one of its type by {@link Condition#and}. */
    public static void condition(Exchange exchange, Condition condition) {
        Decisions.stage(exchange, new Decision.Judgement(condition), "a condition");
    }

    /** Adds to the admission answer, and to the body if that is the object, so that later steps see it. */
    public static void patch(Exchange exchange, Patch patch) {
        Decisions.stage(
                exchange,
                Decision.Amendment.of(patch, Json.of(exchange.getMessage().getBody())),
                "a patch");
    }

    /** Adds a warning to the admission answer. The API server would drop one with a line break in it. */
    public static void warning(Exchange exchange, String message) {
        if (!message.isBlank()) {
            Decisions.stage(exchange, new Decision.Warning(Text.line(message.strip())), "a warning");
        }
    }

    /** Has a watch pass over its object again after that time, for a decision that waits on the clock. */
    public static void recall(Exchange exchange, Duration delay) {
        Optional.ofNullable(Place.find(exchange))
                .ifPresent(place -> place.pass().repeatAfter(delay));
    }

    /** Refuses the admission request and ends the route. */
    public static void denial(Exchange exchange, int code, String message) {
        Decisions.stage(exchange, new Decision.Denial(new AdmissionAnswer.Denied(code, message)), "a denial");
        exchange.setRouteStop(true);
    }
}
