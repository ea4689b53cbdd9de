package dev.serai.camel;

import dev.serai.camel.Clusters.Followed;
import dev.serai.camel.Reads.Read;
import dev.serai.camel.trace.Trace;
import dev.serai.cluster.Query;
import dev.serai.resource.Change;
import dev.serai.resource.Finding;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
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

/**
 * One message's run through a route: what it has read, written and found. A step may hand the message to other
 * threads, so all of it is synchronized; nothing is called under that lock.
 */
final class Pass {
    private final Trace trace;
    private final @Nullable Subject subject;
    private final @Nullable Consumer<Read> recorder;
    private final Set<Read> reads = new HashSet<>();
    private final List<Followed> borrowed = new ArrayList<>();
    private final Map<Located, Optional<Resource>> seen = new HashMap<>();
    private final Set<Located> applied = new HashSet<>();
    private final List<Change> writes = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private boolean superseded;
    private boolean ended;

    /** The watched object, as it was when the pass began or when it was last known. */
    record Subject(String cluster, Resource object, boolean deleted) {}

    private record Located(String cluster, Ref ref) {}

    /** @param recorder null where nothing would run the route again, as for a webhook */
    Pass(Trace trace, @Nullable Subject subject, @Nullable Consumer<Read> recorder) {
        this.trace = trace;
        this.subject = subject;
        this.recorder = recorder;
        if (subject != null) {
            trace.guard(subject.object);
            seen.put(
                    new Located(subject.cluster, subject.object.ref()),
                    subject.deleted ? Optional.empty() : Optional.of(subject.object));
        }
    }

    /** Null for a message that neither a watch nor a webhook started. */
    static @Nullable Pass of(Exchange exchange) {
        Trace trace = Trace.of(exchange);
        return trace != null && trace.attachment() instanceof Pass pass ? pass : null;
    }

    Trace trace() {
        return trace;
    }

    @Nullable
    Subject subject() {
        return subject;
    }

    Subject requireSubject(Options step) {
        if (subject == null) {
            throw new IllegalStateException(
                    step + " acts on a watched object, so its route must start from" + " cluster:watch, without batch");
        }
        return subject;
    }

    /** Call before looking. */
    void willRead(Followed followed, Query query, boolean asked) {
        Read read = new Read(followed.cache(), query, asked);
        synchronized (this) {
            if (ended || recorder == null) {
                return;
            }
            reads.add(read);
        }
        recorder.accept(read);
    }

    /** Takes over a cache that was followed for this pass. False if it cannot: then that stays the caller's. */
    synchronized boolean borrow(Followed followed) {
        return !ended && recorder != null && borrowed.add(followed);
    }

    /** The answer that this pass has had about an object, its own writes included; null if none. */
    synchronized @Nullable Optional<Resource> seen(String cluster, Ref ref) {
        return seen.get(new Located(cluster, ref));
    }

    synchronized void saw(String cluster, Ref ref, Optional<Resource> answer) {
        seen.put(new Located(cluster, ref), answer);
    }

    synchronized void wrote(String cluster, Change change) {
        writes.add(change);
        seen.replace(new Located(cluster, change.ref()), Optional.ofNullable(change.after()));
    }

    synchronized void wants(String cluster, Ref ref) {
        applied.add(new Located(cluster, ref));
    }

    synchronized boolean isWanted(String cluster, Ref ref) {
        return applied.contains(new Located(cluster, ref));
    }

    synchronized void found(Finding finding) {
        findings.add(finding);
    }

    /** What this pass decided from is out of date. It writes no more, and another follows. */
    synchronized void supersede(Exchange exchange) {
        superseded = true;
        exchange.setRouteStop(true);
    }

    synchronized boolean superseded() {
        return superseded;
    }

    /** A wire tap may outlive its pass; what it reads after this is not recorded. */
    synchronized Ending end() {
        ended = true;
        return new Ending(Set.copyOf(reads), List.copyOf(borrowed), List.copyOf(writes), List.copyOf(findings));
    }

    record Ending(Set<Read> reads, List<Followed> borrowed, List<Change> writes, List<Finding> findings) {}
}
