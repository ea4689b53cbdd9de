package dev.serai.camel.routes;

import dev.serai.camel.ClusterEndpoint;
import dev.serai.camel.Operation;
import dev.serai.camel.Option;
import dev.serai.camel.Options;
import dev.serai.camel.RouteModel;
import dev.serai.camel.pass.StepFlow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.model.OnExceptionDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.TryDefinition;

/**
 * Finds a step that the outcome of a pass depends on, where the pass would not wait for it: a denial behind a wire tap
 * might come after the object has been admitted.
 */
final class AwaitCheck {
    private static final Set<Operation> DECIDING = EnumSet.of(
            Operation.CONDITION,
            Operation.STATUS,
            Operation.FINALIZER,
            Operation.PATCH,
            Operation.DENY,
            Operation.WARN,
            Operation.REQUEUE);

    private final CamelContext context;
    private final Map<RouteDefinition, RouteFile> files = new LinkedHashMap<>();

    private record Located(RouteFile file, ProcessorDefinition<?> step) {
        @Override
        public String toString() {
            return file.source() + ":" + file.lineOf(step);
        }
    }

    AwaitCheck(CamelContext context, Map<RouteFile, List<RouteDefinition>> parsed) {
        this.context = context;
        parsed.forEach((file, routes) -> routes.forEach(route -> files.put(route, file)));
    }

    /** At most one for each candidate. Of the files on the way to such a step, the last candidate is at fault. */
    Collection<RouteError> faults(List<RouteFile> candidates) {
        Map<String, RouteError> faults = new LinkedHashMap<>();
        files.forEach((route, file) -> {
            for (ProcessorDefinition<?> step : RouteModel.steps(route)) {
                String detachedBy = StepFlow.of(step, context).detachedBy();
                if (!detachedBy.isEmpty() && !"true".equals(step.getDisabled())) {
                    Located fork = new Located(file, step);
                    List<Located> way = wayToDecision(fork, new HashSet<>());
                    way.stream()
                            .filter(each -> candidates.contains(each.file))
                            .reduce((earlier, later) -> later)
                            .ifPresent(blamed -> faults.putIfAbsent(blamed.file.job(), fault(blamed, way, detachedBy)));
                }
            }
        });
        return faults.values();
    }

    private RouteError fault(Located blamed, List<Located> way, String detachedBy) {
        Located last = way.get(way.size() - 1);
        Options options = RouteModel.endpoint(last.step, context).orElseThrow().options();
        String step = options
                + (options.flag(Option.OWNED) ? " with owned" : "")
                + (last.equals(blamed) ? "" : " at " + last);
        return new RouteError(
                blamed.file.job(),
                blamed.file.source(),
                blamed.file.lineOf(blamed.step),
                StepFlow.tooLate(step, detachedBy + " at " + way.get(0)));
    }

    /** From that step down to one that decides; empty if there is none. */
    private List<Located> wayToDecision(Located from, Set<ProcessorDefinition<?>> visited) {
        if (!visited.add(from.step) || "true".equals(from.step.getDisabled())) {
            return List.of();
        }
        if (RouteModel.endpoint(from.step, context).filter(AwaitCheck::decides).isPresent()) {
            return List.of(from);
        }
        List<Located> next = new ArrayList<>();
        (from.step instanceof TryDefinition attempt ? RouteModel.parts(attempt) : from.step.getOutputs())
                .forEach(step -> next.add(new Located(from.file, step)));
        // A step that could send anywhere is left to the same check at run time.
        List<RouteDefinition> known = RouteModel.sendsAnywhere(from.step) ? List.of() : List.copyOf(files.keySet());
        for (RouteDefinition called : RouteModel.called(from.step, known, context)) {
            // A file's onException is part of each of its routes. If it decides here, the pass is cut off then.
            called.getOutputs().stream()
                    .filter(step -> !(step instanceof OnExceptionDefinition))
                    .forEach(step -> next.add(new Located(Objects.requireNonNull(files.get(called)), step)));
        }
        return next.stream()
                .map(step -> wayToDecision(step, visited))
                .filter(rest -> !rest.isEmpty())
                .findFirst()
                .map(rest -> Stream.concat(Stream.of(from), rest.stream()).toList())
                .orElse(List.of());
    }

    private static boolean decides(ClusterEndpoint endpoint) {
        return DECIDING.contains(endpoint.options().operation())
                || endpoint.options().flag(Option.OWNED);
    }
}
