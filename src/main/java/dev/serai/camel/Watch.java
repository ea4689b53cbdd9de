package dev.serai.camel;

import dev.serai.camel.Clusters.Followed;
import dev.serai.camel.KeyedQueue.Next;
import dev.serai.camel.KeyedQueue.Work;
import dev.serai.camel.trace.Outcome;
import dev.serai.camel.trace.Trace;
import dev.serai.resource.Change;
import dev.serai.resource.Finding;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import dev.serai.resource.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A {@code cluster:watch} route: a queue, its workers, and what each key's last pass left behind. */
abstract class Watch extends DefaultConsumer {
    private static final Duration STOP_GRACE = Duration.ofSeconds(1);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(10);

    final ClusterEndpoint endpoint;
    final ClusterComponent component;
    final KeyedQueue queue = new KeyedQueue();

    private final int workerCount;
    private final Reads reads = new Reads(queue::add);
    private final List<Thread> workers = new ArrayList<>();
    private final Map<Thread, Long> busySince = new ConcurrentHashMap<>();
    private final Map<Ref, Remains> remains = new ConcurrentHashMap<>();

    private record Remains(List<Followed> borrowed, List<Finding> findings, String error) {
        static final Remains NONE = new Remains(List.of(), List.of(), "");
    }

    /** What a pass does between being traced and being cleared away. */
    interface Body {
        void run(Pass pass, Exchange exchange) throws Exception;
    }

    /** @param failure null unless it failed */
    record Result(Outcome outcome, @Nullable Throwable failure, List<Change> writes) {}

    Watch(ClusterEndpoint endpoint, Processor processor, int workerCount) {
        super(endpoint, processor);
        this.endpoint = endpoint;
        this.component = endpoint.component();
        this.workerCount = workerCount;
    }

    /** Queues every key. */
    abstract void sweep(Cause cause);

    /** Queues the objects that the test picks, and says how many. */
    abstract int rerun(Predicate<Ref> wanted, Cause cause);

    abstract Result work(Work work) throws InterruptedException;

    /** How long the key must be left alone afterwards. */
    Duration pace(Result result, Duration took) {
        return Duration.ZERO;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        for (int i = 1; i <= workerCount; i++) {
            Thread worker = new Thread(this::serve, getRouteId() + "-" + i);
            worker.setDaemon(true);
            worker.setContextClassLoader(endpoint.getCamelContext().getApplicationContextClassLoader());
            workers.add(worker);
            worker.start();
        }
        component.started(this);
    }

    @Override
    protected void doStop() throws Exception {
        component.stopped(this);
        queue.setOpen(false);
        long deadline = System.nanoTime() + STOP_GRACE.toNanos();
        while (queue.load().running() > 0 && deadline - System.nanoTime() > 0) {
            Thread.sleep(5);
        }
        workers.forEach(Thread::interrupt);
        for (Thread worker : workers) {
            worker.join(STOP_LIMIT.toMillis());
        }
        workers.clear();
        forgetPasses();
        super.doStop();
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

    private void serve() {
        try {
            while (true) {
                Work work = queue.take();
                long began = System.nanoTime();
                busySince.put(Thread.currentThread(), began);
                Result result = attempt(work);
                busySince.remove(Thread.currentThread());
                Next next = Backoff.after(
                        result, work.failures(), pace(result, Duration.ofNanos(System.nanoTime() - began)));
                queue.finish(work.key(), cause -> cause.isEchoOf(result.writes), next);
                // An interrupt that a user's step has left behind must not cost the route a worker.
                Thread.interrupted();
                if (!isRunAllowed()) {
                    return;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    // Whatever goes wrong, the worker lives and the key is tried again.
    private Result attempt(Work work) {
        try {
            return work(work);
        } catch (InterruptedException e) {
            return new Result(Outcome.SUPERSEDED, null, List.of());
        } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
            LoggerFactory.getLogger(getRouteId()).error("A pass over {} broke off", work.key(), e);
            return new Result(Outcome.FAILED, e, List.of());
        }
    }

    /** Runs one traced pass, and keeps what it read and found in place of what the last one did. */
    final Result pass(Work work, Pass.@Nullable Subject subject, Body body) {
        Ref key = work.key();
        Trace trace =
                component.traces().begin(getRouteId(), subject == null ? null : key, causeOf(work), work.failures());
        Pass pass = new Pass(trace, subject, read -> reads.record(key, read));
        trace.attach(pass);
        Exchange exchange = createExchange(false);
        exchange.getMessage().setHeader(Headers.CAUSE, causeOf(work));
        Throwable failure = trace.run(exchange, () -> body.run(pass, exchange));
        releaseExchange(exchange, false);

        Pass.Ending ending = pass.end();
        Outcome outcome = failure != null ? Outcome.FAILED : pass.superseded() ? Outcome.SUPERSEDED : Outcome.DONE;
        String error = trace.end(outcome, failure).error();
        if (failure != null && isRunAllowed() && !error.equals(remains.getOrDefault(key, Remains.NONE).error)) {
            LoggerFactory.getLogger(getRouteId()).warn("{} failed and will be retried: {}", key, Text.line(error));
        }
        // A route that tells of its own failure is not repeated, but a malformed object is always an error.
        boolean untold = ending.findings().isEmpty()
                || Backoff.among(failure, MalformedException.class).isPresent();
        List<Finding> findings =
                failure != null && untold ? List.of(Backoff.finding(key, failure, error)) : ending.findings();
        if (subject != null && subject.deleted() && outcome == Outcome.DONE) {
            ending.borrowed().forEach(component.clusters()::unfollow);
            forget(key);
        } else {
            reads.keepOnly(key, ending.reads());
            leave(key, new Remains(ending.borrowed(), findings, error));
        }
        return new Result(outcome, failure, ending.writes());
    }

    /** Sends the message down the route, and throws what that left unhandled. */
    final void route(Exchange exchange) throws Exception {
        getProcessor().process(exchange);
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
    }

    final void forget(Ref key) {
        reads.keepOnly(key, List.of());
        leave(key, Remains.NONE);
    }

    private void leave(Ref key, Remains next) {
        Remains last = next.equals(Remains.NONE) ? remains.remove(key) : remains.put(key, next);
        if (last != null) {
            last.borrowed.forEach(component.clusters()::unfollow);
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

    final Duration longestPass() {
        long now = System.nanoTime();
        return Duration.ofNanos(busySince.values().stream()
                .mapToLong(began -> now - began)
                .max()
                .orElse(0));
    }
}
