package dev.serai.camel;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.SendDefinition;

/** Reads what a route declares from Camel's model of it. */
public final class RouteModel {
    private RouteModel() {}

    /** Every step, nested ones and those of its error handlers included, in the order of the file. */
    @SuppressWarnings({"rawtypes", "unchecked"}) // Camel's helper takes a class literal.
    public static List<ProcessorDefinition<?>> steps(RouteDefinition route) {
        Collection<ProcessorDefinition<?>> steps = (Collection)
                ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), ProcessorDefinition.class);
        return List.copyOf(new LinkedHashSet<>(steps));
    }

    /** The {@code cluster:} endpoints of a route, its own first, and of the {@code direct:} routes that it calls. */
    public static List<ClusterEndpoint> endpoints(RouteDefinition route, CamelContext context) {
        List<ClusterEndpoint> endpoints = new ArrayList<>();
        collect(route, context, new LinkedHashSet<>(), endpoints);
        return endpoints;
    }

    private static void collect(
            RouteDefinition route,
            CamelContext context,
            Set<RouteDefinition> visited,
            List<ClusterEndpoint> endpoints) {
        if (!visited.add(route)) {
            return;
        }
        List<String> uris = new ArrayList<>(List.of(route.getEndpointUrl()));
        for (ProcessorDefinition<?> step : steps(route)) {
            if (step instanceof SendDefinition<?> send && !"true".equals(step.getDisabled())) {
                uris.add(send.getEndpointUri());
            }
        }
        for (String uri : uris) {
            String target = target(uri, context);
            if (target.startsWith("cluster:")) {
                endpoints.add(context.getEndpoint(uri, ClusterEndpoint.class));
            } else if (target.startsWith("direct:") || target.startsWith("seda:")) {
                List.copyOf(((ModelCamelContext) context).getRouteDefinitions()).stream()
                        .filter(called ->
                                target(called.getEndpointUrl(), context).equals(target))
                        .forEach(called -> collect(called, context, visited, endpoints));
            }
        }
    }

    /** A URI without its options, such as {@code direct:audit}. */
    public static String target(String uri, CamelContext context) {
        return context.resolvePropertyPlaceholders(uri.replaceFirst("(?s)(?<!\\{\\{)\\?.*", ""))
                .replace("://", ":");
    }
}
