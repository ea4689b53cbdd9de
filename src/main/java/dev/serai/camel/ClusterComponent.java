package dev.serai.camel;

import dev.serai.camel.pass.Cause;
import dev.serai.camel.pass.KeyedQueue;
import dev.serai.camel.pass.Pass;
import dev.serai.camel.pass.Place;
import dev.serai.camel.pass.StepGuard;
import dev.serai.camel.pass.Watchdog;
import dev.serai.camel.pass.WriteContests;
import dev.serai.camel.trace.PassRecord;
import dev.serai.camel.trace.Trace;
import dev.serai.camel.trace.Traces;
import dev.serai.cluster.Cache;
import dev.serai.cluster.Scope;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.time.Duration;
import java.util.ArrayList;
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
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** The {@code cluster:} component. Its watches run only between {@code lead(true)} and {@code lead(false)}. */
@Component("cluster")
@Metadata(excludeProperties = "bridgeErrorHandler,lazyStartProducer,autowiredEnabled")
public final class ClusterComponent extends DefaultComponent {
    /** Passes for each cached object after which routes that are meant to come to rest are taken to be in a loop. */
    private static final int RESTLESS = 200;

    private final Clusters clusters;
    private final Mode mode;
    private final Traces traces;
    private final BooleanSupplier fence;
    private final Admissions admissions = new Admissions();
    private final WriteContests contests = new WriteContests();
    private final List<Watch> watches = new CopyOnWriteArrayList<>();
    private final Watchdog watchdog = new Watchdog();
    private final StepGuard guard = new StepGuard();
    private final Map<List<Object>, ObjectWatch.Legacy> legacies = new ConcurrentHashMap<>();
    private volatile Duration objectLimit = Duration.ofMinutes(9);
    private volatile Duration batchLimit = objectLimit;
    private volatile List<Kind> policyKinds = List.of();
    private volatile @Nullable Questions questions;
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

    @Override
    protected void doBuild() throws Exception {
        super.doBuild();
        getCamelContext().getCamelContextExtension().addInterceptStrategy(guard);
        getCamelContext().getInflightRepository().setInflightBrowseEnabled(mode == Mode.MANIFESTS);
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        watchdog.start();
    }

    @Override
    protected void doStop() throws Exception {
        watchdog.stop();
        super.doStop();
    }

    /** Options hold expressions and sentences, which URL-decoding would mangle. */
    @Override
    public boolean useRawUri() {
        return true;
    }

    /** Camel's own refuses a line break or {@code &&} in an option, and looks up one that starts with # as a bean. */
    @Override
    public Endpoint createEndpoint(String uri, Map<String, Object> properties) {
        String operation = StringHelper.after(StringHelper.before(uri, "?", uri), ":", "");
        return createEndpoint(
                uri, operation.replaceFirst("^//", ""), Options.parameters(StringHelper.after(uri, "?", "")));
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        // A URI that is put together from a message would escape both the RBAC and the rule that text stays text.
        if (Trace.current() != null) {
            throw new IllegalArgumentException(
                    "this look-up is undeclared; send to cluster: with a plain to step, and put expressions in its options");
        }
        return new ClusterEndpoint(uri, this, Operation.named(remaining), parameters);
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

    /** Whether that route answers the webhook, as it does on every replica. */
    public boolean admits(String route) {
        return admissions.routeIds().contains(route);
    }

    /** How long a pass may run before it is cut off: one over an object or a review, and one over a batch. */
    public void limitPasses(Duration object, Duration batch) {
        objectLimit = object;
        batchLimit = batch;
    }

    /** Names the kinds of the catalogue, and runs each watch that reads policies again. */
    public void catalogued(List<Kind> kinds) {
        policyKinds = List.copyOf(kinds);
        watches.stream().filter(watch -> watch.readsPolicies()).forEach(watch -> watch.sweep(Cause.of("reload")));
    }

    /** To be called before any route is loaded. */
    public void answerBy(Questions given) {
        questions = given;
    }

    /** One like this for another context, in which routes are built and never run. */
    public ClusterComponent forChecking() {
        ClusterComponent twin = new ClusterComponent(clusters, mode, new Traces(), () -> false);
        twin.questions = questions;
        return twin;
    }

    Questions questions() {
        return Objects.requireNonNull(questions, "nothing here answers questions about traffic");
    }

    List<Kind> policyKinds() {
        return policyKinds;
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

    /** Of the watches. */
    public List<Workload> workloads() {
        return watches.stream()
                .map(watch -> {
                    KeyedQueue.Load load = watch.queue.load();
                    Duration longest = longest(watchdog.ages(watch.getRouteId()));
                    return new Workload(watch.getRouteId(), load.running(), load.queued(), load.retrying(), longest);
                })
                .sorted(Comparator.comparing(Workload::route))
                .toList();
    }

    /** Of the watches, and then of the admission routes, which queue nothing here. */
    public List<Workload> allWorkloads() {
        List<Workload> all = new ArrayList<>(workloads());
        for (String route : admissions.routeIds()) {
            List<Duration> ages = watchdog.ages(route);
            all.add(new Workload(route, ages.size(), 0, 0, longest(ages)));
        }
        return all;
    }

    /** The passes that have been running for at least that long, as far as they have come, oldest first. */
    public List<PassRecord> runningFor(Duration least) {
        return watchdog.runningFor(least).stream()
                .map(Trace::soFar)
                .sorted(Comparator.comparing(PassRecord::began))
                .toList();
    }

    private static Duration longest(List<Duration> ages) {
        return ages.stream().max(Comparator.naturalOrder()).orElse(Duration.ZERO);
    }

    /** @throws CannotRunException if a pass has been cut off since this was last called */
    public void requireNoneCutOff() {
        watchdog.takeCutOff().ifPresent(cutOff -> {
            throw new CannotRunException("A route did not finish, since " + cutOff.getMessage() + ".");
        });
    }

    /**
     * Waits until every cache has been tried and no pass is running or queued. A failure's retries do not count.
     *
     * @throws CannotRunException if the routes never rest or, on manifests, a pass is cut off
     */
    public void awaitRest() throws InterruptedException {
        List<KeyedQueue.Load> first = loads();
        List<KeyedQueue.Load> last = List.of();
        while (true) {
            clusters.directory().catchUp();
            List<Cache> caches =
                    clusters.followed().stream().map(Clusters.Followed::cache).toList();
            boolean tried = caches.stream().noneMatch(cache -> cache.state().phase() == Cache.Phase.STARTING);
            // In this order: a cache is counted under the lock under which it queues what its list has brought.
            long objects = caches.stream().mapToLong(Cache::size).sum();
            List<KeyedQueue.Load> now = loads();
            if (mode == Mode.MANIFESTS) {
                requireNoneCutOff();
            }
            // Two readings must agree, since a pass may queue another in a watch that this reading has passed.
            if (tried
                    && now.equals(last)
                    && now.stream().allMatch(load -> load.running() + load.queued() == 0)
                    && !isTapRunning()) {
                return;
            }
            if (turns(now) - turns(first) > RESTLESS * (objects + 10)) {
                throw new CannotRunException(
                        "The routes never come to rest; look for one that writes something new in every pass.");
            }
            last = now;
            Thread.sleep(10);
        }
    }

    // A wire tap or a seda: queue outlives its pass, and may still write.
    private boolean isTapRunning() {
        return mode == Mode.MANIFESTS
                && (guard.hasQueued(objectLimit)
                        || getCamelContext().getInflightRepository().browse().stream()
                                .anyMatch(each -> Place.find(each.getExchange()) != null
                                        && each.getDuration() < objectLimit.toMillis()));
    }

    private List<KeyedQueue.Load> loads() {
        return watches.stream().map(watch -> watch.queue.load()).toList();
    }

    private static long turns(List<KeyedQueue.Load> loads) {
        return loads.stream().mapToLong(KeyedQueue.Load::turns).sum();
    }

    /** Once a reload is over, each watch learns what the routes that it calls now do, and old routes' legacies go. */
    public void reloaded() {
        legacies.clear();
        watches.stream().filter(Watch::readRoute).forEach(watch -> watch.sweep(Cause.of("reload")));
    }

    synchronized void started(Watch watch) {
        watches.add(watch);
        watch.lead(leading, "reload");
    }

    synchronized void stopped(Watch watch) {
        watches.remove(watch);
    }

    void bequeath(String route, String cluster, Scope scope, ObjectWatch.Legacy legacy) {
        legacies.put(List.of(route, cluster, scope), legacy);
    }

    ObjectWatch.Legacy legacy(String route, String cluster, Scope scope) {
        return legacies.getOrDefault(List.of(route, cluster, scope), ObjectWatch.Legacy.NONE);
    }

    Watchdog watchdog() {
        return watchdog;
    }

    Duration timeLimit(boolean overOneObject) {
        return overOneObject ? objectLimit : batchLimit;
    }

    boolean mayWrite() {
        return fence.getAsBoolean();
    }

    WriteContests contests() {
        return contests;
    }

    /** For a step in a route that starts elsewhere, such as from a file. */
    Pass passOutsideWatch(Exchange exchange) {
        return new Pass(traces.begin(Objects.toString(exchange.getFromRouteId(), ""), null, "", 0), null, null);
    }
}
