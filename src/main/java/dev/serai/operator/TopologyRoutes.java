package dev.serai.operator;

import dev.serai.camel.Operation;
import dev.serai.camel.RouteModel;
import dev.serai.camel.routes.RunningFile;
import dev.serai.cluster.Scope;
import dev.serai.model.Model;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Kind;
import dev.serai.topology.Topology;
import dev.serai.topology.TopologySteps;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.model.RouteDefinition;

/** Reads from the running routes which of them draws the topology, and where each publishes. */
final class TopologyRoutes implements TopologySteps.Routes {
    private static final String JOB = Topology.JOB;

    private final Supplier<List<RunningFile>> files;
    private final Supplier<CamelContext> context;
    private final Supplier<Rulebook> rulebook;
    private final Supplier<Optional<Model>> live;

    TopologyRoutes(
            Supplier<List<RunningFile>> files,
            Supplier<CamelContext> context,
            Supplier<Rulebook> rulebook,
            Supplier<Optional<Model>> live) {
        this.live = live;
        this.rulebook = rulebook;
        this.files = files;
        this.context = context;
    }

    /** A copy under another name stands in for the job only while the job has no route. */
    @Override
    public List<String> shown() {
        List<RunningFile> all = files.get();
        List<RunningFile> job = all.stream()
                .filter(each -> each.file().job().equals(JOB) && !each.routes().isEmpty())
                .toList();
        return (job.isEmpty() ? all : job)
                .stream()
                        .flatMap(each -> each.routes().stream())
                        .map(RouteDefinition::getRouteId)
                        .sorted(Comparator.comparing((String id) -> !id.equals(JOB))
                                .thenComparing(id -> id))
                        .toList();
    }

    @Override
    public Optional<String> configMapOf(String route) {
        return Optional.ofNullable(context.get().getRoute(route)).stream()
                .flatMap(running -> RouteModel.endpoints((RouteDefinition) running.getRoute(), context.get()).stream())
                .filter(endpoint -> endpoint.options().operation() == Operation.APPLY)
                .map(endpoint -> endpoint.access().get(0).scope())
                .filter(scope ->
                        scope.kind().equals(Kind.CONFIG_MAP) && !scope.name().isEmpty())
                .map(Scope::name)
                // A route may also write a ConfigMap of its own beside the graph's.
                .min(Comparator.comparing(name -> !name.equals(JOB)));
    }

    @Override
    public Optional<Model> live() {
        return live.get();
    }

    @Override
    public Rulebook rulebook() {
        return rulebook.get();
    }
}
