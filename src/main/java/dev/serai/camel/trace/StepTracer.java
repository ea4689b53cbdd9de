package dev.serai.camel.trace;

import dev.serai.resource.Difference;
import dev.serai.resource.Json;
import dev.serai.resource.Patch;
import dev.serai.resource.Redaction;
import dev.serai.resource.Text;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.model.ChoiceDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.spi.MaskingFormatter;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.jspecify.annotations.Nullable;

/** Wraps every step of every route, a user's as much as ours, and notes it in the message's {@link Trace}. */
public final class StepTracer implements InterceptStrategy {
    /** The step that a message is in. Its copies inherit that, and so do the routes that it is sent to. */
    private static final String INSIDE = "CamelClusterStep";

    private final Traces traces;

    private StepTracer(Traces traces) {
        this.traces = traces;
    }

    /** Also keeps secrets and forged lines out of what routes log. */
    public static void install(CamelContext context, Traces traces) {
        context.getCamelContextExtension().addInterceptStrategy(new StepTracer(traces));
        MaskingFormatter mask = text -> {
            Trace trace = Trace.current();
            return text == null ? "" : Text.line(trace == null ? Redaction.text(text) : trace.safe(text));
        };
        context.getRegistry().bind(MaskingFormatter.CUSTOM_LOG_MASK_REF, MaskingFormatter.class, mask);
        context.setLogMask(true);
    }

    @Override
    public Processor wrapProcessorInInterceptors(
            CamelContext context, NamedNode step, Processor target, @Nullable Processor next) {
        String id = step.getId() != null ? step.getId() : step.getShortName();
        LongAdder count = traces.counter(id);
        String route = Objects.requireNonNullElse(ProcessorDefinitionHelper.getRouteId(step), "");
        boolean leaf = isLeaf(step);
        return new DelegateAsyncProcessor(target) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                Carrier carrier = Carrier.of(exchange);
                count.increment();
                if (carrier == null) {
                    return processor.process(exchange, callback);
                }
                Trace trace = carrier.arrive(exchange, route);
                StepLog.Entry outer = exchange.getProperty(INSIDE) instanceof StepLog.Entry found ? found : null;
                Json before = leaf && trace.isDetailed() && trace.steps().hasRoom() ? view(trace, exchange) : null;
                StepLog.Entry entry = trace.steps().began(id, route, outer, System.identityHashCode(exchange));
                exchange.setProperty(INSIDE, entry);
                return processor.process(exchange, sync -> {
                    try {
                        exchange.setProperty(INSIDE, outer);
                        trace.steps().ended(entry, exchange.getException());
                        if (before != null) {
                            trace.steps()
                                    .changed(entry, trace.lines(Difference.between(before, view(trace, exchange))));
                        }
                    } finally {
                        callback.done(sync);
                    }
                });
            }
        };
    }

    // What a filter or a sub-route changes is told by the steps inside it.
    private static boolean isLeaf(NamedNode step) {
        if (step instanceof SendDefinition<?> send) {
            return !send.getEndpointUri().startsWith("direct:");
        }
        return !(step instanceof ChoiceDefinition)
                && step instanceof ProcessorDefinition<?> definition
                && definition.getOutputs().isEmpty();
    }

    private static Json view(Trace trace, Exchange exchange) {
        Map<String, Object> variables =
                new TreeMap<>(exchange.hasVariables() ? exchange.getVariables() : new HashMap<>());
        // variableReceive keeps a copy of every header under such a name.
        variables.keySet().removeIf(name -> name.startsWith("header:"));
        variables.replaceAll((name, value) -> value instanceof List<?> items
                ? items.stream()
                        .map(item -> item instanceof Patch patch ? trace.shown(patch) : item)
                        .toList()
                : value);
        Map<String, @Nullable Object> view = new LinkedHashMap<>();
        view.put("body", exchange.getMessage().getBody());
        view.put("header", exchange.getMessage().getHeaders());
        view.put("variable", variables);
        return trace.shown(view);
    }
}
