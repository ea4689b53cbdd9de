package dev.serai.camel.trace;

import dev.serai.resource.Patch;
import dev.serai.resource.Ref;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One finished pass.
 *
 * @param id rises in the order in which passes end
 * @param object null for a batch
 * @param changed for a batch, the first of the objects that had changed
 * @param retry how many passes over the object had failed in a row before this one
 * @param error empty unless it failed or was denied
 * @param patches an admission's answer, with credentials hidden; they become text only if someone looks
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
        List<Write> writes,
        List<Patch> patches) {

    /** @param change a line for each difference in the message; empty too when nobody was watching */
    public record StepRecord(String id, long nanos, List<String> change, boolean failed) {}

    /**
     * @param verb {@code create}, {@code update}, {@code status}, {@code finalizer}, {@code delete}, {@code event}, or
     *     {@code skip} for a send that was left out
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
        for (Patch patch : patches) {
            weight += weight(patch.path()) + weight(patch.value());
        }
        return weight;
    }

    private static int weight(@Nullable Object value) {
        int weight = 48;
        if (value instanceof String text) {
            weight += text.length();
        } else if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> member : map.entrySet()) {
                weight += weight(member.getKey()) + weight(member.getValue());
            }
        } else if (value instanceof List<?> items) {
            weight = 0;
            for (Object item : items) {
                weight += weight(item);
            }
        }
        return weight;
    }
}
