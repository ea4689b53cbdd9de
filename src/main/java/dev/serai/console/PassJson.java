package dev.serai.console;

import dev.serai.camel.trace.PassRecord;
import dev.serai.camel.trace.PassRecord.Omitted;
import dev.serai.camel.trace.PassRecord.StepRecord;
import dev.serai.camel.trace.PassRecord.Write;
import dev.serai.resource.Difference;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of {@code trace -o json}.
 *
 * @param object null for a batch
 */
public record PassJson(
        long id,
        String time,
        String route,
        @Nullable String object,
        String cause,
        String outcome,
        BigDecimal millis,
        int retry,
        String error,
        List<String> changed,
        List<Step> steps,
        List<String> reads,
        List<Write> writes,
        List<String> through,
        Omitted omitted) {

    /** @param startMillis since the pass began */
    public record Step(
            String id,
            BigDecimal millis,
            List<String> change,
            boolean failed,
            String route,
            int depth,
            BigDecimal startMillis,
            String error,
            boolean running,
            long omittedBefore) {}

    public static PassJson of(PassRecord pass) {
        Ref object = pass.object();
        return new PassJson(
                pass.id(),
                pass.began().truncatedTo(ChronoUnit.MILLIS).toString(),
                pass.route(),
                object == null ? null : object.locator(),
                pass.cause(),
                pass.outcome().toString(),
                millis(pass.nanos()),
                pass.retry(),
                pass.error(),
                pass.changed().stream().map(Ref::locator).toList(),
                pass.steps().stream().map(PassJson::step).toList(),
                pass.reads(),
                writes(pass),
                pass.through(),
                pass.omitted());
    }

    private static Step step(StepRecord step) {
        return new Step(
                step.id(),
                millis(step.nanos()),
                step.change(),
                step.failed(),
                step.route(),
                step.depth(),
                millis(step.startNanos()),
                step.error(),
                step.running(),
                step.omittedBefore());
    }

    /** An admission's answer is told as a write with the verb {@code patch}. */
    private static List<Write> writes(PassRecord pass) {
        List<Write> writes = new ArrayList<>(pass.writes());
        Ref object = pass.object();
        if (object != null && !pass.patches().isEmpty()) {
            List<String> diff = pass.patches().stream()
                    .map(patch -> patch.value() == null
                            ? "- " + Text.line(String.join(".", patch.path()))
                            : new Difference(String.join(".", patch.path()), null, patch.value()).toString())
                    .toList();
            writes.add(new Write("patch", "", object.locator(), diff));
        }
        return writes;
    }

    private static BigDecimal millis(long nanos) {
        return BigDecimal.valueOf(nanos / 1000, 3);
    }
}
