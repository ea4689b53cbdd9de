package dev.serai.camel;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.model.DynamicRouterDefinition;
import org.apache.camel.model.EnrichDefinition;
import org.apache.camel.model.ExpressionNode;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RecipientListDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RoutingSlipDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.TryDefinition;
import org.apache.camel.model.language.ConstantExpression;
import org.apache.camel.model.language.ExpressionDefinition;
import org.apache.camel.model.language.SimpleExpression;

/** Reads what a route declares from Camel's model of it. */
public final class RouteModel {
    private static final String COMPUTED = "${";

    private RouteModel() {}

    /** Every step, nested ones and those of its error handlers included, in the order of the file. */
    @SuppressWarnings({"rawtypes", "unchecked"}) // Camel's helper takes a class literal.
    public static List<ProcessorDefinition<?>> steps(RouteDefinition route) {
        Collection<ProcessorDefinition<?>> steps = (Collection)
                ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), ProcessorDefinition.class);
        return List.copyOf(new LinkedHashSet<>(steps));
    }

    /** Its own steps, then its clauses. Those that YAML gives under their own keys are not among Camel's outputs. */
    public static List<ProcessorDefinition<?>> parts(TryDefinition attempt) {
        return Stream.of(
                        attempt.getOutputsWithoutCatches(),
                        attempt.getCatchClauses(),
                        Stream.ofNullable(attempt.getFinallyClause()).toList())
                .<ProcessorDefinition<?>>flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** The {@code cluster:} endpoints of a route, its own first, and of the routes that it may call. */
    public static List<ClusterEndpoint> endpoints(RouteDefinition route, CamelContext context) {
        List<ClusterEndpoint> endpoints = new ArrayList<>();
        for (RouteDefinition each : reach(route, context)) {
            endpoint(each.getEndpointUrl(), context).ifPresent(endpoints::add);
            steps(each).forEach(step -> endpoint(step, context).ifPresent(endpoints::add));
        }
        return endpoints;
    }

    /** The route, and those of the context that it may call, at any depth. */
    public static List<RouteDefinition> reach(RouteDefinition route, CamelContext context) {
        List<RouteDefinition> all = List.copyOf(((ModelCamelContext) context).getRouteDefinitions());
        List<RouteDefinition> reached = new ArrayList<>(List.of(route));
        for (int i = 0; i < reached.size(); i++) {
            for (ProcessorDefinition<?> step : steps(reached.get(i))) {
                called(step, all, context).stream()
                        .filter(each -> !reached.contains(each))
                        .forEach(reached::add);
            }
        }
        return reached;
    }

    /** Empty unless the step sends to {@code cluster:}. */
    public static Optional<ClusterEndpoint> endpoint(ProcessorDefinition<?> step, CamelContext context) {
        return step instanceof SendDefinition<?> send && !"true".equals(step.getDisabled())
                ? endpoint(send.getEndpointUri(), context)
                : Optional.empty();
    }

    private static Optional<ClusterEndpoint> endpoint(String uri, CamelContext context) {
        return target(uri, context).startsWith("cluster:")
                ? Optional.of(context.getEndpoint(uri, ClusterEndpoint.class))
                : Optional.empty();
    }

    /** The routes that a step may send to. For a computed URI, that is all that agree with its constant start. */
    public static List<RouteDefinition> called(
            ProcessorDefinition<?> step, List<RouteDefinition> among, CamelContext context) {
        return targets(step, context).stream()
                .filter(target -> !target.startsWith("cluster:"))
                .flatMap(target -> among.stream().filter(route -> {
                    String entrance = target(route.getEndpointUrl(), context);
                    int computed = target.indexOf(COMPUTED);
                    return (entrance.startsWith("direct:") || entrance.startsWith("seda:"))
                            && (computed < 0
                                    ? entrance.equals(target)
                                    : entrance.startsWith(target.substring(0, computed)));
                }))
                .distinct()
                .toList();
    }

    /** Where a step sends, as far as that is written down; a computed part stays an expression. */
    public static List<String> targets(ProcessorDefinition<?> step, CamelContext context) {
        List<String> uris = "true".equals(step.getDisabled()) ? List.of() : uris(step);
        return uris.stream().map(uri -> target(uri.strip(), context)).toList();
    }

    /** Whether nothing at all is known of where the step sends, as for a recipient list in a header. */
    public static boolean sendsAnywhere(ProcessorDefinition<?> step) {
        return uris(step).stream().anyMatch(uri -> uri.strip().startsWith(COMPUTED));
    }

    private static List<String> uris(ProcessorDefinition<?> step) {
        if (step instanceof SendDefinition<?> send) {
            return List.of(send.getEndpointUri());
        } else if (step instanceof ToDynamicDefinition send) {
            return List.of(send.getUri().startsWith("language:") ? COMPUTED : send.getUri());
        } else if (step instanceof EnrichDefinition
                || step instanceof RecipientListDefinition<?>
                || step instanceof RoutingSlipDefinition<?>
                || step instanceof DynamicRouterDefinition<?>) {
            ExpressionDefinition uris = ((ExpressionNode) step).getExpression();
            boolean written = uris instanceof ConstantExpression || uris instanceof SimpleExpression;
            return written ? List.of(uris.getExpression().split(",", -1)) : List.of(COMPUTED);
        }
        return List.of();
    }

    /** With a scheme that is written as {@code {{scheme:cluster}}} for Camel K's sake in its plain form. */
    public static String plainScheme(String uri) {
        return uri.replaceFirst("^\\{\\{scheme:([\\w-]+)}}", "$1");
    }

    /** A URI without its options, such as {@code direct:audit}. */
    public static String target(String uri, CamelContext context) {
        String address = uri.replaceFirst("(?s)(?<!\\{\\{)\\?.*", "");
        // The name of a template's own bean is known only while Camel builds its route.
        return (address.startsWith("bean:") ? address : context.resolvePropertyPlaceholders(address))
                .replace("://", ":");
    }
}
