package dev.serai.operator;

import dev.serai.camel.Admissions;
import dev.serai.camel.ClusterComponent;
import dev.serai.camel.Clusters;
import dev.serai.camel.ForeignEndpoints;
import dev.serai.camel.Mode;
import dev.serai.camel.Skipped;
import dev.serai.camel.beans.BoundBeanLanguage;
import dev.serai.camel.beans.BoundBeanSteps;
import dev.serai.camel.routes.Reloader;
import dev.serai.camel.routes.RouteError;
import dev.serai.camel.routes.RouteFile;
import dev.serai.camel.routes.RouteFolder;
import dev.serai.camel.routes.RouteLoader;
import dev.serai.camel.trace.StepTracer;
import dev.serai.camel.trace.Traces;
import dev.serai.checks.Checks;
import dev.serai.checks.Configuration;
import dev.serai.checks.Coverage;
import dev.serai.cluster.Cluster;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.members.Directory;
import dev.serai.constraint.ConstraintSteps;
import dev.serai.fleet.FleetSteps;
import dev.serai.gatewayclass.GatewayClassSteps;
import dev.serai.guard.TrafficSteps;
import dev.serai.manifests.Manifests;
import dev.serai.manifests.SavedFiles;
import dev.serai.mesh.MeshSteps;
import dev.serai.policy.Rulebook;
import dev.serai.readers.gatewayapi.AttachmentSteps;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Finding;
import dev.serai.tlspolicy.TlsPolicySteps;
import dev.serai.topology.Topology;
import dev.serai.topology.TopologySteps;
import io.vertx.core.Vertx;
import io.vertx.core.dns.AddressResolverOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.component.direct.DirectComponent;
import org.apache.camel.spi.Registry;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The routes, their beans and the {@code cluster:} component, on a pair of clusters. It opens no port. */
public final class Operator implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger("serai");

    private final Settings settings;
    private final Directory members;
    private final @Nullable Vertx memberLoops;
    private final ClusterComponent component;
    private final CatalogueFiles catalogues;
    private final TopologySteps topology;
    private final CamelMain camel;
    private final RouteLoader routes;
    private volatile Consumer<Skipped.Send> onSkip =
            send -> LOG.info("Skipped a send of {} to {}", send.route(), send.endpoint());
    private volatile Supplier<SavedFiles> files = () -> SavedFiles.NONE;
    private RouteFolder.@Nullable Contents loaded;
    private @Nullable Reloader reloader;

    /** The clusters stay the caller's to close, and may be the same. */
    public Operator(Settings settings, Mode mode, Cluster home, Cluster user) {
        this(settings, mode, home, user, () -> true);
    }

    /** @param fence asked before each write */
    public Operator(Settings settings, Mode mode, Cluster home, Cluster user, BooleanSupplier fence) {
        this.settings = settings;
        Vertx loops = mode != Mode.MANIFESTS
                        && home instanceof ApiServer
                        && !settings.fleet().sources().isEmpty()
                ? EventLoops.forMembers(new AddressResolverOptions())
                : null;
        this.memberLoops = loops;
        this.members = new Directory(
                home,
                settings.fleet(),
                loops != null && home instanceof ApiServer hub
                        ? context -> ApiServer.member(context, loops, hub.writeTimer())
                        : null);
        this.component = new ClusterComponent(new Clusters(home, user, members), mode, new Traces(), fence);
        limitPasses(mode);
        component.traces().showDerived(settings.flag(Setting.TRACE_DERIVED));
        this.catalogues = new CatalogueFiles(settings, mode == Mode.MANIFESTS, component::catalogued);
        TrafficSteps traffic =
                new TrafficSteps(catalogues::rulebook, () -> topology().map(Topology::model), mode != Mode.MANIFESTS);
        component.answerBy(traffic);
        this.topology = new TopologySteps(
                settings.operatorNamespace(),
                new TopologyRoutes(
                        () -> routes().running(), this::context, catalogues::rulebook, traffic.view()::latest));
        this.camel = new CamelMain(settings, this::wire);
        try {
            camel.init();
        } catch (RuntimeException e) {
            throw CannotRunException.explained("Camel cannot be set up; check the camel.* settings", e);
        }
        this.routes = new RouteLoader(context(), component, catalogues);
    }

    // By default a pass is cut off before it can fail the liveness probe, and on files before a person gives up.
    private void limitPasses(Mode mode) {
        boolean given = !settings.text(Setting.PASS_SECONDS).isEmpty();
        Duration limit = Duration.ofSeconds(
                given
                        ? settings.number(Setting.PASS_SECONDS)
                        : Math.max(600, settings.number(Setting.STUCK_SECONDS)) - 60);
        component.limitPasses(mode == Mode.MANIFESTS && !given ? Duration.ofSeconds(30) : limit, limit);
    }

    private void wire(CamelContext context) {
        boolean manifests = component.mode() == Mode.MANIFESTS;
        Registry beans = context.getRegistry();
        beans.bind("topology", topology);
        beans.bind("attachment", new AttachmentSteps());
        beans.bind(
                "gatewayClass",
                new GatewayClassSteps(
                        settings.text(Setting.CONTROLLER_NAME), settings.list(Setting.SUPPORTED_VERSIONS), manifests));
        beans.bind("tlsPolicy", new TlsPolicySteps(settings.flag(Setting.REQUIRE_GRANT), manifests));
        beans.bind("fleet", new FleetSteps(component.mode()));
        beans.bind("constraint", new ConstraintSteps(settings.flag(Setting.ADOPT)));
        beans.bind(
                "mesh",
                new MeshSteps(
                        settings.text(Setting.MESH_NAMESPACE),
                        settings.text(Setting.MESH_V1_VERSION),
                        settings.text(Setting.MESH_V2_VERSION),
                        settings.text(Setting.MESH_PROFILE)));
        context.addLifecycleStrategy(new HomeByDefault());
        for (String name : List.of("home", "user")) {
            if (component.clusters().named(name) instanceof ApiServer server) {
                server.register(context, name);
            }
        }
        BoundBeanLanguage.install(context);
        BoundBeanSteps.install(context);
        ForeignEndpoints.install(context, component, send -> onSkip.accept(send));
        StepTracer.install(context, component.traces());
        // A call waits out a reload of its route, but not half a minute for one whose file is gone.
        context.getComponent("direct", DirectComponent.class).setTimeout(5_000);
        context.addComponent("cluster", component);
    }

    /** Loads the routes. Admission works from now on, and caches fill; the watches wait for {@link #lead}. */
    public void start() throws InterruptedException {
        List<RouteError> errors = tryStart();
        if (!errors.isEmpty()) {
            throw new CannotRunException(
                    errors.stream().map(RouteError::toString).collect(Collectors.joining("\n")));
        }
        routes.unknownKinds().forEach(warning -> LOG.warn("{}", warning.where()));
        settings.unreadBy(routes.running().stream()
                        .map(each -> each.file().text())
                        .toList())
                .forEach(key -> LOG.warn("Nothing reads the setting {}; check its spelling", key));
    }

    /** As {@link #start}, but runs the good files and returns the faults of the others. */
    public List<RouteError> tryStart() throws InterruptedException {
        RouteFolder folder = settings.routeFolder();
        if (folder.jobs().contains(RouteFolder.FLEET_JOB) && !folder.fleet()) {
            throw new CannotRunException("The job fleet-sync has no members; say with --fleet where they are listed.");
        }
        List<String> known =
                jobsOf(new RouteFolder(folder.paths(), folder.sources(), RouteFolder.EVERY_JOB, folder.fleet())
                        .read()
                        .routes());
        folder.jobs().stream()
                .filter(job ->
                        !known.contains(job) && !job.equals(RouteFolder.NO_JOB) && !job.equals(RouteFolder.USUAL_JOBS))
                .findFirst()
                .ifPresent(job -> {
                    throw new CannotRunException(
                            "There is no job " + job + "; give --jobs some of " + String.join(",", known) + ".");
                });
        camel.start();
        members.start();
        loaded = folder.read();
        routes.load(loaded);
        return routes.errors();
    }

    private static List<String> jobsOf(RouteFolder.Contents contents) {
        return Stream.concat(
                        contents.files().stream().map(RouteFile::job),
                        contents.unreadable().stream().map(RouteError::job))
                .toList();
    }

    /** Reloads the route files as they are edited. */
    public void followRoutes() {
        if (loaded != null && !settings.routeFolder().paths().isEmpty()) {
            reloader = new Reloader(settings.routeFolder(), loaded, routes);
            reloader.start();
        }
    }

    /** Says where its objects come from, under {@code run -f}. */
    public void runsOn(Supplier<SavedFiles> followed) {
        files = followed;
    }

    public SavedFiles files() {
        return files.get();
    }

    /** Starts the watches with a pass over everything, or stops them from starting more. */
    public void lead(boolean leading) {
        component.lead(leading);
    }

    public void awaitRest() throws InterruptedException {
        component.awaitRest();
    }

    /** Hears of each send that is left out, in place of the log. */
    public void onSkip(Consumer<Skipped.Send> listener) {
        onSkip = listener;
    }

    public Admissions admissions() {
        return component.admissions();
    }

    /** The passes', the graph's, and the manifests that admission refused. A failed batch pass is a finding about a {@code Route.camel.apache.org}. */
    public List<Finding> findings() {
        Manifests manifests = files().manifests();
        Stream<Finding> all = Stream.of(
                        component.findings(),
                        topology().map(Topology::findings).orElse(List.of()),
                        ofFiles(manifests),
                        files().refusals())
                .flatMap(List::stream);
        return Checks.allowingForFiles(all, manifests.unread(), manifests::json).stream()
                .sorted()
                .toList();
    }

    private List<Finding> ofFiles(Manifests manifests) {
        return topology()
                .map(Topology::model)
                .map(model -> model.memo(manifests, () -> {
                    Configuration configuration =
                            new Configuration(model, manifests.declared(), kind -> Optional.empty());
                    Coverage coverage = Coverage.of(
                            configuration,
                            manifests.unread(),
                            object -> manifests
                                    .find(object)
                                    .orElseThrow()
                                    .source()
                                    .file());
                    return Stream.concat(Checks.ofFiles(configuration).stream(), coverage.findings(null).stream())
                            .toList();
                }))
                .orElse(List.of());
    }

    /** Empty until the topology job has built one. */
    public Optional<Topology> topology() {
        return topology.latest();
    }

    /** What policies are judged by, as the catalogue files stand now. */
    public Rulebook rulebook() {
        return catalogues.rulebook();
    }

    public Settings settings() {
        return settings;
    }

    public ClusterComponent component() {
        return component;
    }

    public RouteLoader routes() {
        return routes;
    }

    public CamelContext context() {
        return camel.getCamelContext();
    }

    @Override
    public void close() {
        if (reloader != null) {
            reloader.close();
        }
        component.lead(false);
        camel.stop();
        members.close();
        if (memberLoops != null) {
            memberLoops.close();
        }
    }
}
