package dev.serai.camel.pass;

import dev.serai.camel.trace.Carrier;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.support.SynchronizationAdapter;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.jspecify.annotations.Nullable;

/**
 * Wraps every step of every route, so that what happens in it reaches the pass whatever Camel's patterns do with the
 * message: a failure that is caught, a denial or an end in a branch, a limit that is passed.
 */
public final class StepGuard implements InterceptStrategy {
    private static final int DEEPEST = 200;
    private static final int MOST_ROUNDS = 100_000;

    /** When each message that is still in a queue, or in the route behind it, was sent there. */
    private final Map<Object, Long> queued = new ConcurrentHashMap<>();

    /** Whether a message that a pass has sent to {@code seda:} within that time has yet to come to its end. */
    public boolean hasQueued(Duration within) {
        return queued.values().stream().anyMatch(sent -> System.nanoTime() - sent < within.toNanos());
    }

    // seda: hands an exchange's callbacks over to the copy that it queues.
    private void follow(Exchange exchange) {
        SynchronizationAdapter end = new SynchronizationAdapter() {
            @Override
            public void onDone(Exchange finished) {
                queued.remove(this);
            }
        };
        queued.put(end, System.nanoTime());
        exchange.getExchangeExtension().addOnCompletion(end);
    }

    @Override
    public Processor wrapProcessorInInterceptors(
            CamelContext context, NamedNode step, Processor target, @Nullable Processor next) {
        String name = "step " + step.getId() + " of route " + ProcessorDefinitionHelper.getRouteId(step);
        return new Guarded(target, name, StepFlow.of(step, context));
    }

    private final class Guarded extends DelegateAsyncProcessor {
        private final String name;
        private final StepFlow flow;

        Guarded(Processor target, String name, StepFlow flow) {
            super(target);
            this.name = name;
            this.flow = flow;
        }

        @Override
        public boolean process(Exchange exchange, AsyncCallback callback) {
            Place outer = Place.find(exchange);
            if (outer == null) {
                return processor.process(exchange, callback);
            }
            Place here = outer.entered(exchange);
            Pass pass = here.pass();
            pass.reached(name);
            if (here.depth() >= DEEPEST) {
                pass.cutOff("steps are nested " + DEEPEST + " deep, as when a direct: route calls itself");
            } else if (here.isLooping()
                    && exchange.getProperty(ExchangePropertyKey.LOOP_INDEX, 0, int.class) >= MOST_ROUNDS) {
                pass.cutOff("a loop has run " + MOST_ROUNDS + " rounds");
            }
            if (pass.isCutOff() || outer.skips(here)) {
                exchange.setRouteStop(true);
                callback.done(true);
                return true;
            }
            Visit visit = new Visit(exchange, here, flow.copies() ? here.mark() : null, callback);
            Place inside = here.inside(flow, visit.fork);
            inside.putOn(exchange);
            if (flow.queues()) {
                follow(exchange);
            }
            Carrier former = Carrier.makeCurrent(inside);
            try {
                return processor.process(exchange, visit);
            } catch (OutOfMemoryError | StackOverflowError e) {
                exchange.getMessage().setBody(null);
                pass.failed(e);
                visit.done(true);
                return true;
            } finally {
                Carrier.makeCurrent(former);
            }
        }
    }

    /** One message's time in one step. */
    private static final class Visit implements AsyncCallback {
        private final Exchange exchange;
        private final Place place;
        private final int @Nullable [] fork;
        private final @Nullable StagedView beforeFork;
        private final boolean endedBefore;
        private final int waitsBefore;
        private final AsyncCallback callback;
        private boolean done;

        Visit(Exchange exchange, Place place, int @Nullable [] fork, AsyncCallback callback) {
            this.exchange = exchange;
            this.place = place;
            this.fork = fork;
            this.beforeFork = fork == null ? null : StagedView.of(exchange);
            this.endedBefore = place.isEnded();
            this.waitsBefore = place.pass().waits();
            this.callback = callback;
        }

        @Override
        public void done(boolean synchronously) {
            if (done) {
                return;
            }
            done = true;
            Pass pass = place.pass();
            place.putOn(exchange);
            if (fork != null && beforeFork != null) {
                try {
                    beforeFork.show(exchange, place, pass.decisions().within(fork));
                } catch (RuntimeException e) {
                    exchange.setException(e);
                }
            }
            if (exchange.getException() != null && !place.isDetached()) {
                pass.failed(exchange.getException());
            }
            if (pass.isCutOff()) {
                // An error handler would log it, or try the step again.
                exchange.setException(null);
                exchange.setRouteStop(true);
            } else if (!endedBefore && place.isEnded() || pass.waits() > waitsBefore) {
                exchange.setRouteStop(true);
            }
            callback.done(synchronously);
        }
    }
}
