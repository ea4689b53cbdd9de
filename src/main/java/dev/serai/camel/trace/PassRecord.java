package dev.serai.camel.trace;

import dev.serai.resource.Ref;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One finished pass.
 *
 * @param id rises in the order in which passes end
 * @param object null for a batch
 * @param changed for a batch, the first of the objects that had changed
 * @param retry how many passes over the object had failed in a row before this one
 * @param error empty unless it failed or was denied
 */
public record PassRecord(
        long id,
        Instant began,
        String route,
        @Nullable Ref object,
        List<Ref> changed,
        boolean admission,
        String cause,
        int retry,
        Outcome outcome,
        long nanos,
        String error,
        List<StepRecord> steps,
        List<String> reads,
        List<Write> writes) {

    /** @param change a line for each difference in the message; empty too when nobody was watching */
    public record StepRecord(String id, long nanos, List<String> change, boolean failed) {}

    /**
     * @param verb {@code create}, {@code update}, {@code status}, {@code finalizer}, {@code delete}, {@code event},
     *     {@code patch} for a webhook's answer, or {@code skip} for a send that was left out
     * @param object a locator, or the endpoint of a skipped send
     */
    public record Write(String verb, String cluster, String object, List<String> diff) {}

    /** Roughly the heap that it takes, in bytes. */
    public int weight() {
        int weight = 300 + cause.length() + error.length() + 8 * changed.size() + weight(reads);
        for (StepRecord step : steps) {
            weight += 40 + weight(step.change);
        }
        for (Write write : writes) {
            weight += 150 + weight(write.diff);
        }
        return weight;
    }

    private static int weight(List<String> lines) {
        int weight = 0;
        for (String line : lines) {
            weight += 48 + line.length();
        }
        return weight;
    }
}
