package dev.serai.camel.routes;

import dev.serai.camel.ClusterEndpoint;
import dev.serai.camel.RouteModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.builder.RouteConfigurationBuilder;
import org.apache.camel.model.Model;
import org.apache.camel.model.RouteConfigurationDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RouteTemplateDefinition;
import org.jspecify.annotations.Nullable;

/** A route file that is in the Camel context, and all that it put there. */
public final class RunningFile {
    private static final int STOP_SECONDS = 15;

    private final CamelContext context;
    private final RouteFile file;
    private final List<RouteDefinition> routes = new ArrayList<>();
    private @Nullable RouteBuilder builder;

    private RunningFile(CamelContext context, RouteFile file) {
        this.context = context;
        this.file = file;
    }

    /** Starts all of its routes or none. */
    static RunningFile start(CamelContext context, RouteFile file) throws Exception {
        RunningFile running = new RunningFile(context, file);
        List<RouteDefinition> before = List.copyOf(running.model().getRouteDefinitions());
        boolean started = false;
        try {
            if (RouteCheck.holdsRoutes(file)) {
                running.add(file.parse(context));
            }
            started = true;
        } finally {
            running.routes.addAll(running.model().getRouteDefinitions());
            running.routes.removeAll(before);
            if (!started) {
                running.stop();
            }
        }
        return running;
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

    private void add(RouteBuilder parsed) throws Exception {
        builder = parsed;
        if (parsed instanceof RouteConfigurationBuilder configurations) {
            context.addRoutesConfigurations(configurations);
        }
        List<RouteDefinition> declared = parsed.configureRoutes(context).getRoutes();
        // Camel's own numbering would give a route another name after each reload.
        for (int i = 0; i < declared.size(); i++) {
            if (declared.get(i).getId() == null) {
                declared.get(i).setId(i == 0 ? file.job() : file.job() + "-" + (i + 1));
            }
        }
        // Camel would quietly replace the other one.
        for (RouteDefinition route : declared) {
            if (model().getRouteDefinition(route.getId()) != null) {
                throw new IllegalArgumentException("duplicate route id " + route.getId() + "; rename it");
            }
        }
        context.addRoutes(parsed);
        context.addTemplatedRoutes(parsed);
    }

    void stop() throws Exception {
        // Callers first, so that their last passes still find the routes that they call.
        routes.sort(Comparator.comparing(route -> route.getEndpointUrl().startsWith("direct:")));
        for (RouteDefinition route : routes) {
            if (context.getRoute(route.getRouteId()) != null) {
                context.getRouteController().stopRoute(route.getRouteId(), STOP_SECONDS, TimeUnit.SECONDS);
            }
        }
        for (RouteDefinition route : routes) {
            model().removeRouteDefinition(route);
        }
        if (builder instanceof RouteConfigurationBuilder parsed) {
            for (RouteConfigurationDefinition each :
                    parsed.getRouteConfigurationCollection().getRouteConfigurations()) {
                model().getRouteConfigurationDefinitions().remove(each);
            }
            for (RouteTemplateDefinition each :
                    parsed.getRouteTemplateCollection().getRouteTemplates()) {
                model().removeRouteTemplateDefinition(each);
            }
        }
    }

    private Model model() {
        return context.getCamelContextExtension().getContextPlugin(Model.class);
    }
}
