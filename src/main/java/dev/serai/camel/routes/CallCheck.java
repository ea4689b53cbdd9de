package dev.serai.camel.routes;

import dev.serai.camel.ClusterEndpoint;
import dev.serai.camel.Operation;
import dev.serai.camel.Option;
import dev.serai.camel.RouteModel;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;

/** Finds a call that could only fail: to an address from which no route starts, or to a patch in a validating route. */
record CallCheck(CamelContext context, Map<RouteFile, List<RouteDefinition>> parsed) {
    /** At most one for each candidate. */
    List<RouteError> faults(List<RouteFile> candidates) {
        List<String> entrances = parsed.values().stream()
                .flatMap(List::stream)
                .filter(route -> route.getInput() != null)
                .map(route -> RouteModel.target(route.getEndpointUrl(), context))
                .sorted()
                .toList();
        return candidates.stream()
                .filter(file -> !file.packed())
                .flatMap(file -> parsed.getOrDefault(file, List.of()).stream()
                        .flatMap(route -> RouteModel.steps(route).stream()
                                .flatMap(step -> Stream.concat(unanswered(step, entrances), patchesInVain(route, step))
                                        .map(cause -> new RouteError(
                                                file.job(), file.source(), Math.max(file.lineOf(step), 1), cause))))
                        .limit(1))
                .toList();
    }

    private Stream<String> unanswered(ProcessorDefinition<?> step, List<String> entrances) {
        return RouteModel.targets(step, context).stream()
                .filter(target -> target.matches("(direct|seda):[^$]*") && !entrances.contains(target))
                .map(target -> "no route starts from " + target + "; correct it, or run the file that has that route");
    }

    private Stream<String> patchesInVain(RouteDefinition route, ProcessorDefinition<?> step) {
        boolean validating = RouteModel.target(route.getEndpointUrl(), context).equals("cluster:admit")
                && context.getEndpoint(route.getEndpointUrl(), ClusterEndpoint.class)
                        .options()
                        .flag(Option.VALIDATING);
        return RouteModel.endpoint(step, context).stream()
                .filter(endpoint -> validating && endpoint.options().operation() == Operation.PATCH)
                .map(endpoint -> "a validating route cannot patch; take validating off, or the patch");
    }
}
