package dev.serai.operator;

import dev.serai.camel.ClusterComponent;
import dev.serai.camel.Mode;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.ClusterException;
import dev.serai.cluster.Daemons;
import dev.serai.cluster.Scope;
import dev.serai.cluster.WriteTimer;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.apiserver.Kubeconfig;
import dev.serai.cluster.kubeconfig.Session;
import dev.serai.console.AdminServer;
import dev.serai.console.ConsoleServer;
import dev.serai.console.ConsoleSources;
import dev.serai.console.Health;
import dev.serai.console.Leader;
import dev.serai.console.Metrics;
import dev.serai.election.Election;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.telemetry.PassExport;
import dev.serai.webhook.CertificateFiles;
import dev.serai.webhook.CertificateKeeper;
import dev.serai.webhook.Identity;
import dev.serai.webhook.WebhookServer;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running Serai: the {@link Operator}, its ports, its certificate and its Lease. Parts stop in the reverse of their start. */
public final class Server implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger("serai");
    private static final Duration DRAIN = Duration.ofSeconds(15);

    private final Settings settings;
    private final Function<Operator, ConsoleSources> sources;
    private final Vertx vertx = EventLoops.start();
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();
    private volatile @Nullable Election election;
    private @Nullable Running running;
    private Runnable certify = () -> {};

    private record Running(Operator operator, Health health, Ports ports) {}

    /** As bound, which differs from the settings where those say 0. */
    public record Ports(int webhook, int admin, int console) {}

    public Server(Settings settings, Function<Operator, ConsoleSources> sources) {
        this.settings = settings;
        this.sources = sources;
        own(() -> vertx.close().toCompletionStage().toCompletableFuture().get(5, TimeUnit.SECONDS));
    }

    /** Starts on an API server. If this throws, {@link #close} is still due. */
    public synchronized void start(Session session) throws InterruptedException {
        WriteTimer timer = (object, write) -> {
            Election standing = election;
            return (standing == null ? WriteTimer.UNELECTED : standing.writeTimer()).send(object, write);
        };
        ApiServer home = own(new ApiServer(session, vertx, timer));
        // A first handshake takes as long as Camel does to set up.
        CompletableFuture<Void> greeted = CompletableFuture.runAsync(
                () -> greet(home),
                task -> Daemons.named("greeting").newThread(task).start());
        // The user cluster may be down: that holds up its own job and nothing else.
        Cluster user = settings.path(Setting.USER_KUBECONFIG)
                .map(file -> own(new ApiServer(Kubeconfig.load(file, null), vertx, timer)))
                .orElse(home);
        start(
                settings.flag(Setting.DRY_RUN) ? Mode.DRY_RUN : Mode.LIVE,
                home,
                user,
                () -> await(greeted),
                operator -> {});
    }

    private void greet(ApiServer home) {
        home.checked();
        // Each custom kind waits for this list, the longest of most clusters, so it comes while the routes load.
        home.follow(Scope.all(Kind.CRD));
        requireNamespace(home);
    }

    private static void await(CompletableFuture<Void> greeted) {
        try {
            greeted.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    /** @param prepare runs once admission works, before any watch does */
    public synchronized void start(Mode mode, Cluster home, Cluster user, Consumer<Operator> prepare)
            throws InterruptedException {
        start(mode, home, user, () -> {}, prepare);
    }

    /** @param reached returns once the home cluster is known to be of use; until then no port is opened and no route runs */
    private void start(Mode mode, Cluster home, Cluster user, Runnable reached, Consumer<Operator> prepare)
            throws InterruptedException {
        requireDistinctPorts();
        boolean elects = mode == Mode.LIVE && settings.flag(Setting.LEADER_ELECT);
        Optional<PassExport> export = export().map(this::own);
        Operator operator = own(new Operator(settings, mode, home, user, () -> !elects || isElected()));
        reached.run();
        LOG.info(
                "Serai on {}{}, namespace {}{}",
                home.address(),
                user == home ? "" : " and the user cluster " + user.address(),
                settings.operatorNamespace(),
                mode == Mode.DRY_RUN ? "; a dry run, which writes nothing" : "");
        ClusterComponent component = operator.component();
        export.ifPresent(component.traces()::listen);
        Health health = new Health(component, Duration.ofSeconds(settings.number(Setting.STUCK_SECONDS)));
        String bind = settings.text(Setting.BIND);
        AdminServer admin = own(new AdminServer(
                vertx,
                bind,
                settings.number(Setting.ADMIN_PORT),
                health,
                new Metrics(component, operator.routes()).counting(operator::findings)));
        ConsoleServer console = own(
                new ConsoleServer(vertx, settings.number(Setting.CONSOLE_PORT), sources.apply(operator), this::leader));
        WebhookServer webhook = own(new WebhookServer(
                vertx,
                bind,
                settings.number(Setting.WEBHOOK_PORT),
                operator.admissions(),
                identity(mode, home, elects)));
        operator.start();
        webhook.open();
        LOG.info(
                "Jobs: {}",
                operator.routes().running().stream()
                        .filter(each -> !each.routes().isEmpty())
                        .map(each -> each.file().job())
                        .collect(Collectors.joining(", ")));
        prepare.accept(operator);
        if (elects) {
            elect(home, operator);
        }
        own(() -> drain(component));
        if (!elects) {
            operator.lead(true);
        }
        operator.followRoutes();
        certify.run();
        health.serving(true);
        own(() -> health.serving(false));
        running = new Running(operator, health, new Ports(webhook.port(), admin.port(), console.port()));
        LOG.info("Console on http://127.0.0.1:{}", console.port());
        LOG.info(
                "Webhook on https://{}:{}, health and metrics on http://{}:{}",
                bind,
                webhook.port(),
                bind,
                admin.port());
    }

    public void awaitReady() throws InterruptedException {
        while (!Objects.requireNonNull(running).health.readiness().up()) {
            Thread.sleep(10);
        }
        LOG.info("Ready");
    }

    public Operator operator() {
        return Objects.requireNonNull(running).operator;
    }

    public Ports ports() {
        return Objects.requireNonNull(running).ports;
    }

    /** Has it closed before all that was started earlier. */
    public synchronized <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    // A platform may give every pod its OTEL_* settings, and they must not keep a webhook that fails closed from
    // starting.
    private Optional<PassExport> export() {
        try {
            return PassExport.askedFor(settings.all());
        } catch (CannotRunException e) {
            LOG.error("No spans are exported. {}", e.getMessage());
            return Optional.empty();
        }
    }

    private Supplier<Identity> identity(Mode mode, Cluster home, boolean elects) {
        if (settings.path(Setting.WEBHOOK_CERT_DIR).isPresent()) {
            return new CertificateFiles(settings.path(Setting.WEBHOOK_CERT_DIR).orElseThrow());
        }
        if (mode != Mode.LIVE) {
            Identity identity = Identity.ephemeral();
            return () -> identity;
        }
        CertificateKeeper keeper = own(new CertificateKeeper(
                home, settings.operatorNamespace(), () -> !elects || isElected(), InstantSource.system()));
        keeper.start();
        certify = () -> {
            // Owned a second time, so that the keeper is closed, and stops writing, before the Lease is freed.
            own(keeper).awaitCertificate();
        };
        return keeper;
    }

    private void elect(Cluster home, Operator operator) {
        String pod = Stream.of("POD_NAME", "HOSTNAME")
                .map(System::getenv)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("serai");
        Election standing = own(new Election(home, settings.operatorNamespace(), pod, operator::lead));
        election = standing;
        standing.start();
    }

    private Optional<Leader> leader() {
        return Optional.ofNullable(election)
                .flatMap(Election::rival)
                .map(pod -> new Leader(settings.operatorNamespace(), pod, settings.number(Setting.CONSOLE_PORT)));
    }

    private boolean isElected() {
        Election standing = election;
        return standing != null && standing.leading();
    }

    // The Lease is still ours meanwhile, so the passes can finish their writes.
    private static void drain(ClusterComponent component) throws InterruptedException {
        component.lead(false);
        long deadline = System.nanoTime() + DRAIN.toNanos();
        while (component.workloads().stream().anyMatch(load -> load.running() > 0)
                && deadline - System.nanoTime() > 0) {
            Thread.sleep(10);
        }
    }

    private void requireNamespace(Cluster home) {
        String namespace = settings.operatorNamespace();
        try {
            if (home.fetch(new Ref(Kind.NAMESPACE, "", namespace)).isEmpty()) {
                throw new CannotRunException("The namespace " + namespace + " does not exist on " + home.address()
                        + "; create it, or name another with --operator-namespace.");
            }
        } catch (ClusterException e) {
            // An account need not be allowed to read Namespaces, and a passing fault is for the caches to ride out.
            LOG.debug("Cannot tell whether the namespace {} exists: {}", namespace, e.getMessage());
        }
    }

    // Two servers of one Vert.x would share a port without complaint.
    private void requireDistinctPorts() {
        List<Integer> ports = Stream.of(Setting.WEBHOOK_PORT, Setting.ADMIN_PORT, Setting.CONSOLE_PORT)
                .map(settings::number)
                .filter(port -> port != 0)
                .toList();
        if (ports.stream().distinct().count() < ports.size()) {
            throw new CannotRunException(
                    "--webhook-port, --admin-port and --console-port are " + ports + "; make them differ.");
        }
    }

    @Override
    public synchronized void close() {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                LOG.warn("A part of Serai did not stop cleanly: {}", e.toString());
            }
        }
    }
}
