package dev.serai.camel.routes;

import dev.serai.camel.Access;
import dev.serai.camel.ClusterEndpoint;
import dev.serai.camel.Option;
import dev.serai.camel.RouteModel;
import dev.serai.camel.trace.Traces;
import dev.serai.cluster.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.FailedToCreateRouteException;
import org.apache.camel.FailedToStartRouteException;
import org.apache.camel.NamedNode;
import org.apache.camel.model.Model;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A route file that is in the Camel context, and all that it put there. */
public final class RunningFile {
    private static final int STOP_SECONDS = 15;

    private final CamelContext context;
    private final RouteFile file;
    private final List<RouteDefinition> routes = new ArrayList<>();
    private final Traces traces;
    private final Instant started = Instant.now();
    private final Map<String, Long> earlierCounts = new HashMap<>();
    private List<Declaration> declarations = List.of();
    /** What an endpoint of one of its routes reads, writes or admits, and the line that names the kind. */
    public record Declaration(RouteDefinition route, Access access, IntSupplier finder, boolean watched) {
        /** Searches the file's text, which a start has no need to. */
        public int line() {
            return finder.getAsInt();
        }
    }

    /** The file did not start, and nothing of it is left in the context. */
    static final class Refused extends Exception {
        private static final long serialVersionUID = 1L;

        private final transient RouteError fault;

        private Refused(RouteError fault) {
            super(fault.toString());
            this.fault = fault;
        }

        RouteError fault() {
            return fault;
        }
    }

    private RunningFile(CamelContext context, RouteFile file, Traces traces) {
        this.context = context;
        this.file = file;
        this.traces = traces;
    }

    /** Starts all of its routes or none. */
    static RunningFile start(CamelContext context, RouteFile file, Traces traces) throws Refused {
        RunningFile running = new RunningFile(context, file, traces);
        LastBuilt last = LastBuilt.in(context);
        RouteError fault = null;
        try {
            running.add(RouteParser.parse(file, context));
        } catch (Exception | LinkageError e) {
            // A value that the complaint names is nearer the fault than the step, which may be a later one.
            fault = RouteError.of(file, 0, e);
            fault = fault.line() > 0 ? fault : RouteError.of(file, running.lineOf(e, last.step()), e);
        }
        if (fault != null) {
            running.stop();
            throw new Refused(fault);
        }
        running.declarations = running.declare();
        return running;
    }

    /** The step that was being built, or else the route that Camel names. */
    private int lineOf(Throwable failure, @Nullable NamedNode last) {
        String id = "";
        if (failure instanceof FailedToCreateRouteException unbuilt) {
            id = unbuilt.getRouteId();
        } else if (failure instanceof FailedToStartRouteException unstarted) {
            id = unstarted.getRouteId();
        }
        for (RouteDefinition route : routes) {
            if (Objects.equals(route.getId(), id)) {
                return file.lineOf(
                        failure instanceof FailedToCreateRouteException
                                        && last instanceof ProcessorDefinition<?> step
                                        && RouteModel.steps(route).contains(step)
                                ? LastBuilt.blamed(step, failure)
                                : route.getInput());
            }
        }
        return 0;
    }

    public RouteFile file() {
        return file;
    }

    public List<RouteDefinition> routes() {
        return List.copyOf(routes);
    }

    /** The {@code cluster:} endpoints of its routes, and of the {@code direct:} routes that those call. */
    public List<ClusterEndpoint> endpoints() {
        return routes.stream()
                .flatMap(route -> RouteModel.endpoints(route, context).stream())
                .distinct()
                .toList();
    }

    public Instant started() {
        return started;
    }

    /** How often that step has been reached since this version started. */
    public long count(ProcessorDefinition<?> step) {
        String id = Objects.requireNonNullElse(step.getId(), step.getShortName());
        return traces.count(id) - earlierCounts.getOrDefault(id, 0L);
    }

    /** Of its own endpoints, without the kinds that are known only at run time or come from the catalogue. */
    public List<Declaration> declarations() {
        return declarations;
    }

    private List<Declaration> declare() {
        List<Declaration> all = new ArrayList<>();
        for (RouteDefinition route : routes) {
            if (RouteModel.target(route.getEndpointUrl(), context).startsWith("cluster:")) {
                declare(
                        route,
                        route.getInput(),
                        context.getEndpoint(route.getEndpointUrl(), ClusterEndpoint.class),
                        all);
            }
            for (ProcessorDefinition<?> step : RouteModel.steps(route)) {
                RouteModel.endpoint(step, context).ifPresent(endpoint -> declare(route, step, endpoint, all));
            }
        }
        return List.copyOf(all);
    }

    private void declare(RouteDefinition route, NamedNode node, ClusterEndpoint endpoint, List<Declaration> all) {
        boolean watched = node == route.getInput() && !endpoint.options().flag(Option.BATCH);
        Stream.concat(endpoint.ownAccess().stream(), admitted(endpoint))
                .filter(access -> !access.wholeGroup())
                .forEach(access -> all.add(new Declaration(
                        route, access, () -> file.lineOf(access.scope().kind(), file.lineOf(node)), watched)));
    }

    private static Stream<Access> admitted(ClusterEndpoint endpoint) {
        return endpoint.admitted().stream().map(kind -> new Access(Access.HOME, Scope.all(kind)));
    }

    private void add(List<RouteDefinition> declared) throws Exception {
        // Camel would quietly replace the other one.
        for (RouteDefinition route : declared) {
            if (model().getRouteDefinition(route.getId()) != null) {
                throw new IllegalArgumentException("duplicate route id " + route.getId() + "; rename it");
            }
        }
        // Traces counts by id, so a named step would go on from its last version while the others began at 0.
        declared.stream()
                .flatMap(route -> RouteModel.steps(route).stream())
                .map(ProcessorDefinition::getId)
                .filter(Objects::nonNull)
                .forEach(id -> earlierCounts.put(id, traces.count(id)));
        routes.addAll(declared);
        model().addRouteDefinitions(declared);
        // One whose precondition fails is not added.
        routes.retainAll(model().getRouteDefinitions());
    }

    void stop() {

        try {
            remove();
        } catch (Exception e) {
            LoggerFactory.getLogger("routes").error("The routes of {} did not stop cleanly", file.job(), e);
        }
        routes.forEach(route -> traces.stopped(route.getRouteId()));
    }

    private void remove() throws Exception {
        // Callers first, so that their last passes still find the routes that they call.
        List<RouteDefinition> callersFirst = new ArrayList<>(routes);
        callersFirst.sort(Comparator.comparing(route -> route.getEndpointUrl().startsWith("direct:")));
        for (RouteDefinition route : callersFirst) {
            if (context.getRoute(route.getRouteId()) != null) {
                context.getRouteController().stopRoute(route.getRouteId(), STOP_SECONDS, TimeUnit.SECONDS);
            }
        }
        for (RouteDefinition route : callersFirst) {
            model().removeRouteDefinition(route);
        }
    }

    private Model model() {
        return context.getCamelContextExtension().getContextPlugin(Model.class);
    }
}
