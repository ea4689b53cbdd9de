package dev.serai.camel;

import dev.serai.camel.trace.Trace;
import dev.serai.camel.trace.Traces;
import dev.serai.cluster.Cache;
import dev.serai.cluster.CannotRunException;
import dev.serai.cluster.Scope;
import dev.serai.resource.Finding;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultComponent;

/** The {@code cluster:} component. Its watches run only between {@code lead(true)} and {@code lead(false)}. */
public final class ClusterComponent extends DefaultComponent {
    /** Passes for each cached object after which routes that are meant to come to rest are taken to be in a loop. */
    private static final int RESTLESS = 200;

    private final Clusters clusters;
    private final Mode mode;
    private final Traces traces;
    private final BooleanSupplier fence;
    private final Admissions admissions = new Admissions();
    private final Rivals rivals = new Rivals();
    private final List<Watch> watches = new CopyOnWriteArrayList<>();
    private final Map<List<Object>, List<Resource>> legacies = new ConcurrentHashMap<>();
    private volatile boolean leading;

    /** @param longestPass of those that are running now */
    public record Workload(String route, int running, int queued, int retrying, Duration longestPass) {}

    /** @param fence asked before each write; it is false once another replica may be writing */
    public ClusterComponent(Clusters clusters, Mode mode, Traces traces, BooleanSupplier fence) {
        this.clusters = clusters;
        this.mode = mode;
        this.traces = traces;
        this.fence = fence;
    }

    /** Options hold expressions and sentences, which Camel's own parsing of a URI would mangle. */
    @Override
    public boolean useRawUri() {
        return true;
    }

    @Override
    public Endpoint createEndpoint(String uri, Map<String, Object> properties) {
        return createEndpoint(uri, "", Map.of());
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        // A URI that is put together from a message would escape both the RBAC and the rule that text stays text.
        if (Trace.current() != null) {
            throw new IllegalArgumentException(
                    "this look-up is undeclared; send to cluster: with a plain to step, and put expressions in its options");
        }
        return new ClusterEndpoint(uri, this);
    }

    public Clusters clusters() {
        return clusters;
    }

    public Mode mode() {
        return mode;
    }

    public Traces traces() {
        return traces;
    }

    public Admissions admissions() {
        return admissions;
    }

    public boolean leading() {
        return leading;
    }

    /** Starts the watches with a pass over everything, or lets their running passes be the last. */
    public synchronized void lead(boolean now) {
        if (leading != now) {
            leading = now;
            watches.forEach(watch -> watch.lead(now, "start"));
        }
    }

    /** Queues the objects that are picked, in one route or with an empty id in all, and says how many passes that is. */
    public int rerun(String route, Predicate<Ref> wanted, String cause) {
        return watches.stream()
                .filter(watch -> leading && (route.isEmpty() || route.equals(watch.getRouteId())))
                .mapToInt(watch -> watch.rerun(wanted, Cause.of(cause)))
                .sum();
    }

    /** From the last pass over each object. */
    public List<Finding> findings() {
        return watches.stream()
                .flatMap(watch -> watch.findings().stream())
                .distinct()
                .sorted()
                .toList();
    }

    public List<Workload> workloads() {
        return watches.stream()
                .map(watch -> {
                    KeyedQueue.Load load = watch.queue.load();
                    return new Workload(
                            watch.getRouteId(), load.running(), load.queued(), load.retrying(), watch.longestPass());
                })
                .sorted(Comparator.comparing(Workload::route))
                .toList();
    }

    /** Waits until every cache has been tried and no pass is running or queued. A failure's retries do not count. */
    public void awaitRest() throws InterruptedException {
        List<KeyedQueue.Load> first = loads();
        List<KeyedQueue.Load> last = List.of();
        while (true) {
            List<KeyedQueue.Load> now = loads();
            // Twice alike, or a pass could have queued another in a watch that had been looked at already.
            if (now.equals(last)
                    && now.stream().allMatch(load -> load.running() + load.queued() == 0)
                    && clusters.followed().stream()
                            .noneMatch(each -> each.cache().state().phase() == Cache.Phase.STARTING)) {
                return;
            }
            long objects = clusters.followed().stream()
                    .mapToLong(each -> each.cache().size())
                    .sum();
            if (turns(now) - turns(first) > RESTLESS * (objects + 10)) {
                throw new CannotRunException(
                        "The routes never come to rest; look for one that writes something new in every pass.");
            }
            last = now;
            Thread.sleep(10);
        }
    }

    private List<KeyedQueue.Load> loads() {
        return watches.stream().map(watch -> watch.queue.load()).toList();
    }

    private static long turns(List<KeyedQueue.Load> loads) {
        return loads.stream().mapToLong(KeyedQueue.Load::turns).sum();
    }

    /** Once a reload is over, what its old routes left for their successors is of no more use. */
    public void reloaded() {
        legacies.clear();
    }

    synchronized void started(Watch watch) {
        watches.add(watch);
        watch.lead(leading, "reload");
    }

    synchronized void stopped(Watch watch) {
        watches.remove(watch);
    }

    void bequeath(String route, String cluster, Scope scope, List<Resource> known) {
        legacies.put(List.of(route, cluster, scope), known);
    }

    List<Resource> legacy(String route, String cluster, Scope scope) {
        return legacies.getOrDefault(List.of(route, cluster, scope), List.of());
    }

    boolean mayWrite() {
        return fence.getAsBoolean();
    }

    Rivals rivals() {
        return rivals;
    }

    /** For a step in a route that starts elsewhere, such as from a timer. */
    Pass passOutsideWatch(Exchange exchange) {
        return new Pass(traces.begin(Objects.toString(exchange.getFromRouteId(), ""), null, "", 0), null, null);
    }
}
