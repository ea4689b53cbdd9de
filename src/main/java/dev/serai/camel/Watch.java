package dev.serai.camel;

import dev.serai.camel.pass.Backoff;
import dev.serai.camel.pass.Cause;
import dev.serai.camel.pass.CutOffException;
import dev.serai.camel.pass.KeyedQueue;
import dev.serai.camel.pass.KeyedQueue.Next;
import dev.serai.camel.pass.KeyedQueue.Work;
import dev.serai.camel.pass.Pass;
import dev.serai.camel.pass.PassResult;
import dev.serai.camel.pass.Reads;
import dev.serai.camel.pass.Workers;
import dev.serai.camel.trace.PassOutcome;
import dev.serai.camel.trace.Trace;
import dev.serai.resource.Finding;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A {@code cluster:watch} route: a queue, its workers, and what each key's last pass left behind. */
abstract class Watch extends DefaultConsumer {

    final ClusterComponent component;
    final KeyedQueue queue = new KeyedQueue();

    private final int workerCount;
    private final boolean overMembers;
    private final Reads reads;

    private final Map<Ref, Remains> remains = new ConcurrentHashMap<>();

    private @Nullable Workers workers;
    private volatile Reach reach = new Reach(List.of(), Set.of());

    /** What the route, with those that it calls, makes and holds. */
    private record Reach(List<Ownership> ownerships, Set<String> finalizers) {}

    private record Remains(List<Runnable> leases, List<Finding> findings, String error) {
        static final Remains NONE = new Remains(List.of(), List.of(), "");
    }

    /** What a pass does between being traced and being cleared away. */
    interface Body {
        /** @return whether pruning was put off because of a failure that the route caught */
        boolean run(Pass pass, Exchange exchange) throws Exception;
    }

    Watch(ClusterEndpoint endpoint, Processor processor, int workerCount) {
        this(endpoint, endpoint.component(), processor, workerCount);
    }

    Watch(Endpoint endpoint, ClusterComponent component, Processor processor, int workerCount) {
        super(endpoint, processor);
        this.component = component;
        this.workerCount = workerCount;
        this.overMembers =
                endpoint instanceof ClusterEndpoint own && own.options().operation() == Operation.MEMBERS;
        this.reads = new Reads(this::answerChanged, overMembers);
    }

    /** A look-up of the key's last pass has another answer now. */
    void answerChanged(Ref key, Cause cause) {
        queue.add(key, cause);
    }

    /** Queues every key. */
    abstract void sweep(Cause cause);

    /** Queues the objects that the test picks, and says how many. */
    abstract int rerun(Predicate<Ref> wanted, Cause cause);

    abstract PassResult work(Work work) throws InterruptedException;

    /** How long the key must be left alone afterwards. */
    Duration pace(PassResult result, Duration took) {
        return Duration.ZERO;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        readRoute();
        workers = new Workers(
                queue,
                getRouteId(),
                workerCount,
                getEndpoint().getCamelContext().getApplicationContextClassLoader(),
                this::serve);
        workers.start();
        component.started(this);
    }

    @Override
    protected void doStop() throws Exception {
        component.stopped(this);
        if (workers != null) {
            workers.stop();
        }
        forgetPasses();
        super.doStop();
    }

    /** Called again after each reload, since the routes that this one calls may have come or changed. True if they have. */
    final boolean readRoute() {
        List<ClusterEndpoint> endpoints = RouteModel.endpoints(
                (RouteDefinition) getRoute().getRoute(), getEndpoint().getCamelContext());
        Reach before = reach;
        reach = new Reach(
                Ownership.of(getRouteId(), endpoints, component),
                endpoints.stream()
                        .filter(each -> each.options().operation() == Operation.FINALIZER)
                        .flatMap(each -> Stream.of(Option.ADD, Option.REMOVE).map(each.options()::constant))
                        .filter(finalizer -> !finalizer.isEmpty())
                        .collect(Collectors.toSet()));
        return !reach.equals(before);
    }

    /** Whether it, or a step of its route, reads the kinds of the catalogue. */
    final boolean readsPolicies() {
        return RouteModel.endpoints(
                        (RouteDefinition) getRoute().getRoute(), getEndpoint().getCamelContext())
                .stream()
                .anyMatch(ClusterEndpoint::readsPolicies);
    }

    final List<Ownership> ownerships() {
        return reach.ownerships;
    }

    /** Those that the route adds or removes. */
    final Set<String> finalizers() {
        return reach.finalizers;
    }

    /** Deletes what the pass no longer wants. After a failure it cannot tell, and returns whether that spared any. */
    final boolean prune(Pass pass, Ref owner) throws InterruptedException {
        Pass.Subject subject = pass.subject();
        boolean certain = pass.failure() == null || subject != null && subject.deleted();
        boolean spared = false;
        for (Ownership ownership : ownerships()) {
            for (Resource object : ownership.unwanted(pass, owner)) {
                if (certain && !pass.superseded()) {
                    ownership.delete(pass, object);
                } else {
                    spared = true;
                }
            }
        }
        return spared;
    }

    void lead(boolean leading, String why) {
        queue.setOpen(leading);
        if (leading) {
            sweep(Cause.of(why));
        }
    }

    private void forgetPasses() {
        reads.clear();
        List.copyOf(remains.keySet()).forEach(key -> leave(key, Remains.NONE));
    }

    private void serve(Work work) {
        long began = System.nanoTime();
        PassResult result = attempt(work);
        Next next = next(work, result, Duration.ofNanos(System.nanoTime() - began));
        queue.finish(work.key(), cause -> cause.isEchoOf(result.writes()), next);
    }

    Next next(Work work, PassResult result, Duration took) {
        return Backoff.after(result, work.failures(), pace(result, took));
    }

    // Whatever goes wrong, the worker lives and the key is tried again.
    private PassResult attempt(Work work) {
        try {
            return work(work);
        } catch (InterruptedException e) {
            return new PassResult(PassOutcome.SUPERSEDED, null, List.of());
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
            LoggerFactory.getLogger(getRouteId()).error("A pass over {} broke off", work.key(), e);
            Ref object = work.key().equals(BatchWatch.key(getRouteId())) ? null : work.key();
            component
                    .traces()
                    .begin(getRouteId(), object, causeOf(work), work.failures())
                    .end(PassOutcome.FAILED, e);
            return new PassResult(PassOutcome.FAILED, e, List.of());
        }
    }

    /** Runs one traced pass, and keeps what it read and found in place of what the last one did. */
    final PassResult pass(Work work, Pass.@Nullable Subject subject, Body body) {
        Ref key = work.key();
        Trace trace = overMembers
                ? component.traces().beginBrief(getRouteId(), key, causeOf(work), work.failures())
                : component.traces().begin(getRouteId(), subject == null ? null : key, causeOf(work), work.failures());
        if (subject != null) {
            trace.causedBy(
                    work.causes().stream()
                            .map(Cause::object)
                            .filter(Objects::nonNull)
                            .filter(cause -> !cause.equals(key))
                            .distinct()
                            .toList(),
                    work.causes().contains(Cause.MORE));
        }
        Pass pass = new Pass(trace, subject, read -> reads.record(key, read));

        Exchange exchange = createExchange(false);
        exchange.getMessage().setHeader(Headers.CAUSE, causeOf(work));
        AtomicBoolean spared = new AtomicBoolean();
        Throwable failure = component
                .watchdog()
                .run(pass, component.timeLimit(subject != null), exchange, () -> spared.set(body.run(pass, exchange)));
        releaseExchange(exchange, false);

        Pass.Ending ending = pass.end();
        PassOutcome outcome = failure != null
                ? PassOutcome.FAILED
                : pass.isWaiting()
                        ? PassOutcome.WAITING
                        : pass.superseded() ? PassOutcome.SUPERSEDED : PassOutcome.DONE;
        String error = trace.end(outcome, failure).error();
        if (failure != null && !overMembers && isRunAllowed() && !error.equals(errorOf(key))) {
            LoggerFactory.getLogger(getRouteId()).warn("{} failed and will be retried: {}", key, Text.line(error));
        }
        // A failure that the route has reported itself gets no second finding, unless it is a malformed object or a
        // limit.
        boolean untold = ending.findings().isEmpty()
                || failure instanceof CutOffException
                || Backoff.among(failure, MalformedException.class).isPresent();
        List<Finding> findings =
                failure != null && untold ? List.of(Backoff.finding(key, failure, error)) : ending.findings();
        if (subject != null && subject.deleted() && outcome == PassOutcome.DONE) {
            ending.leases().forEach(Runnable::run);
            forget(key);
        } else {
            reads.keepOnly(key, ending.reads());
            pass.repeat().ifPresent(after -> queue.repeat(key, after));
            leave(key, new Remains(ending.leases(), findings, error));
        }
        return new PassResult(outcome, failure == null && spared.get() ? pass.failure() : failure, ending.writes());
    }

    /** Sends the message down the route, and throws what that left unhandled. */
    final void route(Exchange exchange) throws Exception {
        getProcessor().process(exchange);
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
    }

    /** Of the last pass; empty unless that failed. */
    final String errorOf(Ref key) {
        return remains.getOrDefault(key, Remains.NONE).error;
    }

    final void forget(Ref key) {
        reads.keepOnly(key, List.of());
        leave(key, Remains.NONE);
    }

    private void leave(Ref key, Remains next) {
        Remains last = next.equals(Remains.NONE) ? remains.remove(key) : remains.put(key, next);
        if (last != null) {
            last.leases.forEach(Runnable::run);
        }
    }

    private static String causeOf(Work work) {
        return work.causes().isEmpty()
                ? "retry " + work.failures()
                : work.causes().stream().map(Cause::text).distinct().collect(Collectors.joining(", "));
    }

    final List<Finding> findings() {
        return remains.values().stream().flatMap(each -> each.findings.stream()).toList();
    }
}
