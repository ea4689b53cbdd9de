package dev.serai.camel.trace;

import dev.serai.resource.Patch;
import dev.serai.resource.Ref;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One pass.
 *
 * @param id rises in the order in which passes end; 0 while it runs
 * @param object null for a batch
 * @param changed the first of the other objects whose changes caused it
 * @param retry how many passes over the object had failed in a row before this one
 * @param error empty unless it failed or was denied
 * @param steps each stands before those inside it
 * @param through the other routes that it entered, as by {@code direct:}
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
        PassOutcome outcome,
        long nanos,
        String error,
        List<StepRecord> steps,
        List<String> reads,
        List<Write> writes,
        List<Patch> patches,
        List<String> through,
        Omitted omitted) {

    /**
     * @param change a line for each difference in the message; empty too when nobody was watching
     * @param route the one that has the step; empty for a step that routes share, as under a global onException
     * @param depth how many steps it is inside
     * @param startNanos since the pass began
     * @param error empty unless the failure arose in this very step
     * @param running it had not ended when the record was made
     * @param omittedBefore how many of the steps that began just before it are not on record
     */
    public record StepRecord(
            String id,
            long nanos,
            List<String> change,
            boolean failed,
            String route,
            int depth,
            long startNanos,
            String error,
            boolean running,
            long omittedBefore) {}

    /** How many of each the record had no room for. */
    public record Omitted(long steps, long reads, long writes, long changed) {}

    /**
     * @param verb {@code create}, {@code update}, {@code status}, {@code finalizer}, {@code delete}, {@code event},
     *     {@code warn} for an admission warning, or {@code skip} for a send that was left out
     * @param object a locator, or the endpoint of a skipped send
     */
    public record Write(String verb, String cluster, String object, List<String> diff) {}

    /** Whether it changed something, or patched what it admitted. A send that was skipped changed nothing. */
    public boolean wrote() {
        return !patches.isEmpty()
                || writes.stream().anyMatch(write -> !write.verb.equals("skip") && !write.verb.equals("warn"));
    }

    /** Whether a step failed without failing the pass. */
    public boolean caught() {
        for (StepRecord step : steps) {
            if (step.failed) {
                return outcome != PassOutcome.FAILED && outcome != PassOutcome.RUNNING;
            }
        }
        return false;
    }

    /** Roughly the heap that it takes, in bytes. */
    public int weight() {
        int weight = 400 + cause.length() + error.length() + 8 * changed.size() + weight(reads);
        for (StepRecord step : steps) {
            weight += 64 + step.error.length() + weight(step.change);
        }
        for (Write write : writes) {
            weight += 150 + (write.diff instanceof UnreadDiff unread ? unread.weight() : weight(write.diff));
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
