package dev.serai.camel;

import dev.serai.camel.pass.Cause;
import dev.serai.camel.pass.KeyedQueue.Work;
import dev.serai.camel.pass.PassResult;
import dev.serai.resource.Ref;
import java.util.function.Predicate;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/**
 * A {@code timer:} route. Camel's timer only queues the route, so that each tick is a pass like any other: on the leader
 * alone, traced, and retried. On files time stands still, and it passes whenever the watches start.
 */
final class TimerWatch extends Watch {
    private final Endpoint timer;
    private @Nullable Consumer ticks;
    private volatile @Nullable Exchange lastTick;

    TimerWatch(Endpoint timer, ClusterComponent component, Processor processor) {
        super(timer, component, processor, 1);
        this.timer = timer;
    }

    // It ticks only while it leads, or a standby would use up a repeatCount.
    @Override
    void lead(boolean leading, String why) {
        super.lead(leading, why);
        tick(leading && !isOnFiles());
    }

    @Override
    protected void doStop() throws Exception {
        super.doStop();
        tick(false);
    }

    private synchronized void tick(boolean wanted) {
        ServiceHelper.stopService(ticks);
        try {
            ticks = wanted ? timer.createConsumer(this::ticked) : null;
        } catch (Exception e) {
            throw RuntimeCamelException.wrapRuntimeException(e);
        }
        ServiceHelper.startService(ticks);
    }

    private void ticked(Exchange tick) {
        lastTick = tick.copy();
        queue.add(key(), Cause.of("timer"));
    }

    @Override
    void sweep(Cause cause) {
        answerChanged(key(), cause);
    }

    @Override
    void answerChanged(Ref key, Cause cause) {
        if (isOnFiles()) {
            queue.add(key, cause);
        }
    }

    @Override
    int rerun(Predicate<Ref> wanted, Cause cause) {
        return 0;
    }

    @Override
    PassResult work(Work work) {
        return pass(work, null, (pass, exchange) -> {
            Exchange tick = lastTick;
            if (tick != null) {
                exchange.getMessage().getHeaders().putAll(tick.getMessage().getHeaders());
                tick.getProperties().forEach(exchange::setProperty);
            }
            route(exchange);
            return prune(pass, key());
        });
    }

    private boolean isOnFiles() {
        return component.mode() == Mode.MANIFESTS;
    }

    private Ref key() {
        return BatchWatch.key(getRouteId());
    }
}
