package dev.serai.camel.pass;

import dev.serai.camel.pass.Reads.Read;
import dev.serai.camel.trace.Carrier;
import dev.serai.camel.trace.Trace;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Query;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.Change;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One message's run through a route: what it has read, written and found. A step may hand the message to other
 * threads, so all of it is synchronized or volatile; no cache, queue or route is called under that lock.
 */
public final class Pass {
    private final Trace trace;
    private final @Nullable Subject subject;
    private final @Nullable Consumer<Read> recorder;
    private final Set<Read> reads = new HashSet<>();
    private final List<Runnable> leases = new ArrayList<>();
    private final Map<Located, Optional<Resource>> seen = new HashMap<>();
    private final Map<Located, List<Resource>> seenWhole = new HashMap<>();
    private final Set<Located> applied = new HashSet<>();
    private final List<Change> writes = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Decisions decisions = new Decisions();
    private final Object subjectLock = new Object();
    private final Json admitted;
    private final @Nullable AdmissionRequest request;
    private @Nullable Duration repeat;
    private @Nullable Throwable failure;
    private @Nullable RuntimeException clash;
    private @Nullable Thread thread;
    private volatile String step;
    private volatile @Nullable CutOffException cutOff;
    private volatile boolean halted;
    private volatile @Nullable MemberPort member;

    private boolean superseded;
    private boolean ended;

    /** The watched object, as it was when the pass began or when it was last known. */
    public record Subject(String cluster, Resource object, boolean deleted) {}

    private record Located(String cluster, Ref ref) {}

    /** @param recorder null where nothing would run the route again */
    public Pass(Trace trace, @Nullable Subject subject, @Nullable Consumer<Read> recorder) {
        this(trace, subject, recorder, Json.ABSENT, null);
    }

    /** For an admission request. */
    public Pass(Trace trace, AdmissionRequest request) {
        this(trace, null, null, request.subject(), request);
    }

    private Pass(
            Trace trace,
            @Nullable Subject subject,
            @Nullable Consumer<Read> recorder,
            Json admitted,
            @Nullable AdmissionRequest request) {
        this.trace = trace;
        this.request = request;
        this.subject = subject;
        this.recorder = recorder;
        this.admitted = admitted;
        this.step = "the start of route " + trace.route();
        if (subject != null) {
            trace.guard(subject.object);
            seen.put(
                    new Located(subject.cluster, subject.object.ref()),
                    subject.deleted ? Optional.empty() : Optional.of(subject.object));
        }
    }

    /** Returns what made the work fail, if anything. */
    @Nullable
    Throwable run(Exchange exchange, Trace.Work work) {
        Place start = new Place(this);
        start.putOn(exchange);
        Carrier former = Carrier.makeCurrent(start);
        runOn(Thread.currentThread());
        Throwable thrown = null;
        try {
            work.run();
        } catch (Exception | OutOfMemoryError | StackOverflowError e) {
            thrown = e;
            failed(e);
        } finally {
            runOn(null);
            Carrier.makeCurrent(former);
        }
        if (cutOff != null) {
            // The interrupt was meant for this pass alone.
            Thread.interrupted();
            return cutOff;
        }
        return thrown != null ? thrown : clash();
    }

    private synchronized void runOn(@Nullable Thread runner) {
        thread = runner;
    }

    /** Fails the pass for good: no further step runs, and the one that waits on the pass's thread is interrupted. */
    public synchronized CutOffException cutOff(String because) {
        CutOffException first = cutOff;
        if (first == null) {
            first = new CutOffException("the pass was cut off at " + step + ": " + because);
            cutOff = first;
            trace.cutOff(first);
            if (thread != null && thread != Thread.currentThread()) {
                thread.interrupt();
            } else if (ended) {
                LoggerFactory.getLogger(trace.route()).warn("After its end, {}", first.getMessage());
            }
        }
        return first;
    }

    public boolean isCutOff() {
        return cutOff != null;
    }

    void reached(String name) {
        step = name;
    }

    String step() {
        return step;
    }

    /** A step has failed, whether or not the route goes on to catch that. */
    synchronized void failed(Throwable cause) {
        if (Backoff.among(cause, OutOfMemoryError.class).isPresent()) {
            cutOff("memory ran out");
        } else if (Backoff.among(cause, StackOverflowError.class).isPresent()) {
            cutOff("the stack overflowed");
        } else if (failure == null) {
            failure = cause;
        }
    }

    /** The first failure of a step. After one, what the pass has not asked for may still be wanted. */
    public synchronized @Nullable Throwable failure() {
        return failure;
    }

    /** Fails the pass once its route has run and it has pruned. */
    public synchronized void clashed(RuntimeException refusal) {
        // Keep the message that sorts first, so that parallel branches give the same error at each retry.
        if (clash == null || String.valueOf(refusal.getMessage()).compareTo(String.valueOf(clash.getMessage())) < 0) {
            clash = refusal;
        }
    }

    private synchronized @Nullable RuntimeException clash() {
        return clash;
    }

    /** Makes this a pass over that member. */
    public void visit(MemberPort port) {
        member = port;
        port.begin(this);
    }

    /** Whether its route starts from {@code cluster:members}. */
    public boolean isOverMember() {
        return member != null;
    }

    public MemberPort member() {
        MemberPort port = member;
        if (port == null) {
            throw new IllegalStateException(
                    "cluster: member names the member of the message, so its route must start from cluster:members");
        }
        return port;
    }

    /** Whether a step has ended its branch because the member has yet to answer. */
    public boolean isWaiting() {
        return waits() > 0;
    }

    int waits() {
        MemberPort port = member;
        return port == null ? 0 : port.waits();
    }

    public Decisions decisions() {
        return decisions;
    }

    Json admitted() {
        return admitted;
    }

    /** Held while the watched object is written, so that parallel branches write in turn, each from the last one's result. */
    public Object subjectLock() {
        return subjectLock;
    }

    /** That of the pass or, in a step that it does not wait for, that of the work which has left it. */
    public Trace trace() {
        return Carrier.current() instanceof Place place && place.pass() == this ? place.trace() : trace;
    }

    Trace ownTrace() {
        return trace;
    }

    /** Whether it answers a request that will store nothing, and so must send nothing. */
    public boolean isDryRun() {
        return request != null && request.dryRun();
    }

    /** Null unless it answers one. */
    public @Nullable AdmissionRequest request() {
        return request;
    }

    /** Whether a queue stands behind it. */
    public boolean isRepeatable() {
        return recorder != null;
    }

    /** Of several such times, the soonest counts. */
    public synchronized void repeatAfter(Duration time) {
        repeat = repeat == null || time.compareTo(repeat) < 0 ? time : repeat;
    }

    public synchronized Optional<Duration> repeat() {
        return Optional.ofNullable(repeat);
    }

    public @Nullable Subject subject() {
        return subject;
    }

    public Subject requireSubject(String endpoint) {
        if (subject == null) {
            throw new IllegalStateException(
                    endpoint + " acts on a watched object, so its route must start from cluster:watch, without batch");
        }
        return subject;
    }

    /** Call before looking. */
    public void willRead(Cache cache, Query query, boolean asked) {
        willRead(new Read(cache, query, asked));
    }

    public void willRead(Read read) {
        synchronized (this) {
            if (ended || recorder == null) {
                return;
            }
            reads.add(read);
        }
        recorder.accept(read);
    }

    /** Takes over giving back a cache that was followed for this pass. False if it cannot: that stays the caller's job. */
    public synchronized boolean lease(Runnable giveBack) {
        return !ended && recorder != null && leases.add(giveBack);
    }

    /** The answer that this pass has had about an object, its own writes included; null if none. */
    public synchronized @Nullable Optional<Resource> seen(String cluster, Ref ref) {
        Located place = new Located(cluster, ref);
        List<Resource> all = seenWhole.get(new Located(cluster, new Ref(ref.kind(), "", "")));
        if (all != null) {
            seen.computeIfAbsent(
                    place,
                    unused -> all.stream()
                            .filter(object -> object.ref().equals(ref))
                            .findFirst());
        }
        return seen.get(place);
    }

    /** The pass has had all objects of a kind, and so an answer about each that there could be. */
    public synchronized void sawAll(String cluster, Kind kind, List<Resource> objects) {
        seenWhole.putIfAbsent(new Located(cluster, new Ref(kind, "", "")), objects);
    }

    public synchronized void saw(String cluster, Ref ref, Optional<Resource> answer) {
        seen.put(new Located(cluster, ref), answer);
    }

    public synchronized void wrote(String cluster, Change change) {
        writes.add(change);
        seen.replace(new Located(cluster, change.ref()), Optional.ofNullable(change.after()));
    }

    public synchronized void wants(String cluster, Ref ref) {
        applied.add(new Located(cluster, ref));
    }

    public synchronized boolean isWanted(String cluster, Ref ref) {
        return applied.contains(new Located(cluster, ref));
    }

    public synchronized void found(Finding finding) {
        findings.add(finding);
    }

    /** What this pass decided from is out of date. It writes no more, and another follows. */
    public synchronized void supersede(Exchange exchange) {
        superseded = true;
        halt(exchange);
    }

    /** Ends the route, in every branch. */
    public void halt(Exchange exchange) {
        halted = true;
        exchange.setRouteStop(true);
    }

    boolean isHalted() {
        return halted;
    }

    public synchronized boolean superseded() {
        return superseded;
    }

    /** A wire tap may outlive its pass; what it reads after this is not recorded. */
    public synchronized Ending end() {
        ended = true;
        return new Ending(Set.copyOf(reads), List.copyOf(leases), List.copyOf(writes), List.copyOf(findings));
    }

    public record Ending(Set<Read> reads, List<Runnable> leases, List<Change> writes, List<Finding> findings) {}
}
