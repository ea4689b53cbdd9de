package dev.serai.camel;

import dev.serai.camel.pass.Cause;
import dev.serai.camel.pass.IgnoredFields;
import dev.serai.camel.pass.KeyedQueue.Work;
import dev.serai.camel.pass.PassResult;
import dev.serai.camel.trace.PassOutcome;
import dev.serai.cluster.Cache;
import dev.serai.resource.Change;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.camel.Processor;

/** A watch with one message, a {@link Snapshot}, for all changes since its last successful pass. */
final class BatchWatch extends Watch implements Cache.Listener {
    private static final Kind ROUTE = new Kind("Route", "camel.apache.org");

    /** How long a change is left to the object's own watch, whose pass is short, before a batch pass takes a core. */
    private static final Duration HEAD_START = Duration.ofMillis(50);

    private final Duration interval;
    private final int writeRate;
    private final IgnoredFields ignored;
    private final Snapshots snapshots;

    BatchWatch(ClusterEndpoint endpoint, Processor processor) {
        super(endpoint, processor, 1);
        this.interval = Duration.ofMillis(endpoint.options().number(Option.INTERVAL, 0, 3_600_000));
        this.writeRate = endpoint.options().number(Option.WRITE_RATE, 0, 999_999_999);
        IgnoredFields given = endpoint.options().ignored();
        // On files, the last snapshot is also what `explain` shows, with every condition that a route has written.
        this.ignored = component.mode() == Mode.MANIFESTS ? IgnoredFields.NONE : given;
        this.snapshots = new Snapshots(endpoint, ignored, this);
    }

    @Override
    protected void doStart() throws Exception {
        snapshots.open();
        super.doStart();
    }

    @Override
    protected void doStop() throws Exception {
        super.doStop();
        snapshots.close();
    }

    @Override
    public void changed(Cache cache, Change change) {
        // The list that follows is cause enough, and there may be tens of thousands of these.
        if (cache.state().phase() != Cache.Phase.STARTING && snapshots.concerns(change) && !ignored.cover(change)) {
            boolean paced = component.mode() != Mode.MANIFESTS && !interval.isZero();
            queue.add(key(), Cause.of(change, true), paced ? HEAD_START : Duration.ZERO);
        }
    }

    @Override
    public void stateChanged(Cache cache) {
        sweep(Cause.of(cache.scope().kind().name()
                + switch (cache.state().phase()) {
                    case LISTED -> " was listed";
                    case ABSENT -> " is not installed";
                    default -> " cannot be read";
                }));
    }

    @Override
    void sweep(Cause cause) {
        queue.add(key(), cause);
    }

    @Override
    int rerun(Predicate<Ref> wanted, Cause cause) {
        if (!snapshots.holds(wanted)) {
            return 0;
        }
        sweep(cause);
        return 1;
    }

    @Override
    PassResult work(Work work) throws InterruptedException {
        Snapshot snapshot = snapshots.take();
        PassResult result = pass(work, null, (pass, exchange) -> {
            pass.trace().concerns(snapshot.changes());
            snapshot.objects().getOrDefault(Kind.SECRET, List.of()).forEach(pass.trace()::guard);
            exchange.getMessage().setBody(snapshot);
            route(exchange);
            return prune(pass, key());
        });
        if (result.outcome() == PassOutcome.DONE) {
            snapshots.delivered(snapshot);
        }
        return result;
    }

    @Override
    Duration pace(PassResult result, Duration took) {
        if (component.mode() == Mode.MANIFESTS) {
            return Duration.ZERO;
        }
        // A pass that wrote nothing rests nine times as long as it ran, which keeps churn to a tenth of a core.
        if (result.writes().isEmpty() && component.mode() == Mode.LIVE) {
            return Collections.min(List.of(took.multipliedBy(9), interval));
        }
        long bytes = result.writes().stream()
                .map(Change::after)
                .filter(Objects::nonNull)
                .mapToLong(Resource::size)
                .sum();
        return Collections.max(List.of(interval, Duration.ofMillis(writeRate == 0 ? 0 : bytes * 1000 / writeRate)));
    }

    static Ref key(String route) {
        return new Ref(ROUTE, "", route);
    }

    private Ref key() {
        return key(getRouteId());
    }
}
