package dev.serai.camel.pass;

import org.apache.camel.CamelContext;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.NamedNode;
import org.apache.camel.model.AggregateDefinition;
import org.apache.camel.model.EnrichDefinition;
import org.apache.camel.model.LoopDefinition;
import org.apache.camel.model.MulticastDefinition;
import org.apache.camel.model.OnCompletionDefinition;
import org.apache.camel.model.RecipientListDefinition;
import org.apache.camel.model.ResequenceDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.SplitDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.WireTapDefinition;
import org.jspecify.annotations.Nullable;

/**
 * How a step hands the message on.
 *
 * @param copies whether the steps inside work on copies, which Camel then joins
 * @param branchIndex the property that numbers those copies; null if there is at most one
 * @param detachedBy what makes the route go on without waiting for the steps inside; empty if it waits
 */
public record StepFlow(boolean copies, @Nullable ExchangePropertyKey branchIndex, String detachedBy, boolean loops) {
    private static final StepFlow PLAIN = new StepFlow(false, null, "", false);
    private static final String SEDA = "seda without waitForTaskToComplete=Always";
    private static final String TIMEOUT = "a timeout on parallel branches";

    public static StepFlow of(NamedNode step, CamelContext context) {
        if (step instanceof SplitDefinition split) {
            return forking(ExchangePropertyKey.SPLIT_INDEX, split.getTimeout());
        } else if (step instanceof MulticastDefinition multicast) {
            return forking(ExchangePropertyKey.MULTICAST_INDEX, multicast.getTimeout());
        } else if (step instanceof RecipientListDefinition<?> recipients) {
            return forking(ExchangePropertyKey.MULTICAST_INDEX, recipients.getTimeout());
        } else if (step instanceof EnrichDefinition) {
            return new StepFlow(true, null, "", false);
        } else if (step instanceof LoopDefinition) {
            return new StepFlow(false, null, "", true);
        } else if (step instanceof WireTapDefinition<?>
                || step instanceof AggregateDefinition
                || step instanceof ResequenceDefinition
                || step instanceof OnCompletionDefinition after && "true".equals(after.getParallelProcessing())) {
            return detached(step.getShortName());
        } else if (step instanceof SendDefinition<?> send) {
            return sending(send.getEndpointUri(), context);
        }
        return step instanceof ToDynamicDefinition send ? sending(send.getUri(), context) : PLAIN;
    }

    boolean queues() {
        return detachedBy.equals(SEDA);
    }

    /** Why a step that decides something is refused where its pass does not wait for it. */
    public static String tooLate(String step, String detachedBy) {
        return step + " is reached through " + detachedBy
                + ", so the pass may end before it runs; call it with a plain to: direct: step";
    }

    private static StepFlow forking(ExchangePropertyKey index, @Nullable String timeout) {
        return new StepFlow(true, index, timeout == null || timeout.equals("0") ? "" : TIMEOUT, false);
    }

    private static StepFlow sending(String uri, CamelContext context) {
        String resolved = uri.startsWith("{{") ? context.resolvePropertyPlaceholders(uri) : uri;
        return resolved.startsWith("seda:") && !resolved.contains("waitForTaskToComplete=Always")
                ? detached(SEDA)
                : PLAIN;
    }

    private static StepFlow detached(String by) {
        return new StepFlow(false, null, by, false);
    }
}
