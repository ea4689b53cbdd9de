package dev.serai.camel.pass;

import dev.serai.camel.trace.PassOutcome;
import dev.serai.resource.Change;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the queue must know of a finished pass.
 *
 * @param failure why it failed; for a pass that is done, a caught failure that left pruning to a retry; else null
 */
public record PassResult(PassOutcome outcome, @Nullable Throwable failure, List<Change> writes) {}
