package dev.serai.camel.trace;

import dev.serai.camel.trace.PassRecord.Omitted;
import dev.serai.camel.trace.PassRecord.Write;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Query;
import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.Change;
import dev.serai.resource.Difference;
import dev.serai.resource.Json;
import dev.serai.resource.Kind;
import dev.serai.resource.Patch;
import dev.serai.resource.Redaction;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Text;
import dev.serai.resource.UnreadableException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import org.apache.camel.CamelException;
import org.apache.camel.RuntimeCamelException;
import org.jspecify.annotations.Nullable;

/** A pass's record in the making. The pass carries it, and its steps may add to it from several threads. */
public final class Trace {

    /** Of reads, writes, changed objects, and lines of one diff. */
    private static final int MOST = 100;

    private static final int ERROR_BYTES = 2000;

    /** In characters. A text must be searched whole for credentials before a diff may show any part of it. */
    private static final int LONGEST_WRITTEN = 256 * 1024;

    private final Traces traces;
    private final Start start;
    private final boolean detailed;
    private final Instant began = Instant.now();
    private final long beganNanos = System.nanoTime();
    private final Secrets secrets;
    private final StepLog steps;
    private final Firsts<String> reads = new Firsts<>();
    private final Firsts<Write> writes = new Firsts<>();
    private final Firsts<Ref> changed = new Firsts<>();
    private volatile @Nullable Throwable cutOff;

    record Start(String route, @Nullable Ref object, String cause, int retry, boolean admission) {}

    /** The first of some things, and how many more there were. The trace's lock guards it. */
    private static final class Firsts<T> {
        private final List<T> kept = new ArrayList<>();
        private long omitted;

        void add(T item) {
            if (kept.size() < MOST) {
                kept.add(item);
            } else {
                omitted++;
            }
        }
    }

    public interface Work {
        void run() throws Exception;
    }

    Trace(Traces traces, Start start, boolean detailed) {
        this(traces, start, detailed, new Secrets());
    }

    private Trace(Traces traces, Start start, boolean detailed, Secrets secrets) {
        this.secrets = secrets;
        this.traces = traces;
        this.start = start;
        this.detailed = detailed;
        this.steps = new StepLog(start.route, beganNanos);
    }

    public static @Nullable Trace current() {
        Carrier carrier = Carrier.current();
        return carrier == null ? null : carrier.trace();
    }

    /** For work that leaves this pass by such a step, and goes on in that route. */
    public Trace sequel(String route, String step) {
        String cause = step + " in " + start.route + ", after " + start.cause;
        Trace sequel = new Trace(
                traces,
                new Start(route.isEmpty() ? start.route : route, start.object, cause, 0, start.admission),
                detailed,
                secrets);
        sequel.steps.cameThrough(start.route);
        return sequel;
    }

    public String route() {
        return start.route;
    }

    /** Of the pass's object; empty if it has none. */
    public String namespace() {
        return start.object == null ? "" : start.object.namespace();
    }

    public String locator() {
        return start.object == null ? "" : start.object.locator();
    }

    public boolean isRetry() {
        return start.retry > 0;
    }

    public boolean isAdmission() {
        return start.admission;
    }

    boolean isDetailed() {
        return detailed;
    }

    /** Keeps the object's data, if it is a Secret, out of all that is recorded from now on. */
    public void guard(Resource object) {
        if (object.ref().kind().equals(Kind.SECRET)) {
            secrets.add(object.json());
        }
    }

    /** Without credentials, and without the data of any Secret that the pass has touched. */
    public String safe(String text) {
        return secrets.hide(text);
    }

    /** Whether a value may have been made from a Secret, so that only the route files' own words are recorded. */
    public boolean isVeiled() {
        return veil() != null;
    }

    private @Nullable RouteWords veil() {
        return secrets.touched() ? traces.wordsAfterSecret() : null;
    }

    private String veiled(String text) {
        RouteWords words = veil();
        return words == null ? safe(text) : words.only(safe(text));
    }

    private @Nullable Object veiledValue(@Nullable Object value) {
        RouteWords words = veil();
        return words == null || value == null ? value : words.orHidden(value);
    }

    public synchronized void concerns(List<Change> changes) {
        changes.forEach(change -> changed.add(change.ref()));
    }

    /** @param more whether the queue had no room for further causes */
    public synchronized void causedBy(List<Ref> objects, boolean more) {
        objects.forEach(changed::add);
        changed.omitted += more ? 1 : 0;
    }

    public void read(String cluster, Kind kind, Query query, String answer) {
        String where = cluster.equals("home") ? "" : " (" + cluster + " cluster)";
        add(reads, Text.line(safe(Text.cut(kind.name() + " " + query, ERROR_BYTES))) + where + ": " + answer);
    }

    /** Returns the diff. */
    public List<String> wrote(String cluster, String verb, Change change) {
        List<String> diff =
                secrets.touched() || !UnreadDiff.suits(change) ? diff(change) : unreadDiff(traces, start, change);
        sent(new Write(verb, cluster, change.ref().locator(), diff));
        return diff;
    }

    // A trace of its own, so that the record holds on to nothing else of the pass.
    private static List<String> unreadDiff(Traces traces, Start start, Change change) {
        return new UnreadDiff(change, same -> new Trace(traces, start, false).diff(same));
    }

    private List<String> diff(Change change) {
        return change.after() == null
                ? List.of()
                : lines(Difference.between(written(change.before()), written(change.after())).stream()
                        .filter(difference -> !difference.path().equals("metadata.resourceVersion"))
                        .toList());
    }

    public void event(String cluster, Ref about, String text) {
        sent(new Write("event", cluster, about.locator(), List.of(Text.line(veiled(text)))));
    }

    private void sent(Write write) {
        add(writes, write);
        traces.wrote(start.route, write);
    }

    public void skipped(String endpoint) {
        add(writes, new Write("skip", "", veiled(endpoint), List.of()));
    }

    /** The pass has been cut off, so the steps that it is in have failed. */
    public void cutOff(Throwable failure) {
        cutOff = failure;
        steps.cutOff(failure);
    }

    StepLog steps() {
        return steps;
    }

    Json shown(@Nullable Object value) {
        return Json.of(Redaction.of(value, this::safe));
    }

    private Json written(@Nullable Resource object) {
        return Json.of(Redaction.of(object == null ? null : object.json().value(), this::safe, LONGEST_WRITTEN));
    }

    List<String> lines(List<Difference> differences) {
        List<String> lines = new ArrayList<>(differences.stream()
                .limit(MOST)
                .map(each ->
                        new Difference(each.path(), veiledValue(each.before()), veiledValue(each.after())).toString())
                .toList());
        if (differences.size() > MOST) {
            lines.add("and " + (differences.size() - MOST) + " more");
        }
        return lines;
    }

    /** What goes into a Secret is secret, and so is what goes under the name of a credential. */
    Patch shown(Patch patch) {
        if (patch.value() == null) {
            return patch;
        }
        boolean secret = start.object != null && start.object.kind().equals(Kind.SECRET);
        String key = patch.path().get(patch.path().size() - 1);
        Object value = secret ? null : veiledValue(Redaction.member(key, patch.value(), this::safe));
        return new Patch(patch.op(), patch.path(), Objects.requireNonNullElse(value, Redaction.HIDDEN));
    }

    public PassRecord answered(AdmissionAnswer answer) {
        answer.warnings()
                .forEach(warning ->
                        add(writes, new Write("warn", "", locator(), List.of(Text.cut(veiled(warning), ERROR_BYTES)))));
        if (answer instanceof AdmissionAnswer.Denied denied) {
            return end(PassOutcome.DENIED, veiled(denied.message()), List.of());
        }
        List<Patch> patches = new ArrayList<>();
        ((AdmissionAnswer.Allowed) answer).patches().forEach(patch -> patches.add(shown(patch)));
        return end(patches.isEmpty() ? PassOutcome.ALLOWED : PassOutcome.PATCHED, "", patches);
    }

    public PassRecord end(PassOutcome outcome, @Nullable Throwable failure) {
        return end(outcome, failure == null ? "" : error(failure), List.of());
    }

    /** Of a pass that is still running. It is not put on record. */
    public PassRecord soFar() {
        return record(PassOutcome.RUNNING, "", List.of()).apply(0);
    }

    private PassRecord end(PassOutcome outcome, String error, List<Patch> patches) {
        return traces.add(record(outcome, error, patches));
    }

    /** All but the id, which is given under a lock that every pass needs. */
    private synchronized LongFunction<PassRecord> record(PassOutcome outcome, String error, List<Patch> patches) {
        long nanos = System.nanoTime() - beganNanos;
        String shown = error.isEmpty() ? "" : Text.cut(safe(error), ERROR_BYTES);
        StepLog.Told told = steps.tell(this::error);
        List<Ref> keptChanged = List.copyOf(changed.kept);
        List<String> keptReads = List.copyOf(reads.kept);
        List<Write> keptWrites = List.copyOf(writes.kept);
        Omitted omitted = new Omitted(told.omitted(), reads.omitted, writes.omitted, changed.omitted);
        return id -> new PassRecord(
                id,
                began,
                start.route,
                start.object,
                keptChanged,
                start.admission,
                start.cause,
                start.retry,
                outcome,
                nanos,
                shown,
                told.steps(),
                keptReads,
                keptWrites,
                patches,
                told.through(),
                omitted);
    }

    /** As the record of a pass that ended with it would tell it. */
    public String error(Throwable failure) {
        Throwable cause = unwrapped(failure);
        String message = safe(Objects.requireNonNullElse(cause.getMessage(), cause.toString())
                .replaceAll("\\.? (on (the exchange: )?)?Exchange\\[[^]]*]", ""));
        RouteWords words = veil();
        String shown = words == null || quotesNoValue(cause) ? message : words.only(message);
        return shown.equals(message)
                ? Text.cut(message, ERROR_BYTES)
                : Text.cut(shown, ERROR_BYTES / 2) + " [" + cause.getClass().getSimpleName()
                        + " after a Secret was read; trace-derived-values=true shows more]";
    }

    // The server quotes what it finds invalid.
    private boolean quotesNoValue(Throwable failure) {
        return failure.equals(cutOff)
                || failure instanceof UnreadableException
                || failure instanceof ClusterException refusal && refusal.code() != 400 && refusal.code() != 422;
    }

    // Camel's wrappers add only the exchange's id, which would make every retry's error look new.
    private static Throwable unwrapped(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause != null && (failure instanceof RuntimeCamelException || failure instanceof CamelException)
                ? unwrapped(cause)
                : failure;
    }

    private synchronized <T> void add(Firsts<T> list, T item) {
        list.add(item);
    }
}
