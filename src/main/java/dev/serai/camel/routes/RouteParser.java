package dev.serai.camel.routes;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.ErrorHandlerFactory;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.builder.RouteConfigurationBuilder;
import org.apache.camel.dsl.yaml.KameletRoutesBuilderLoader;
import org.apache.camel.dsl.yaml.YamlRoutesBuilderLoader;
import org.apache.camel.dsl.yaml.common.YamlDeserializationContext;
import org.apache.camel.dsl.yaml.common.exception.YamlDeserializationException;
import org.apache.camel.model.InterceptSendToEndpointDefinition;
import org.apache.camel.model.Model;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteConfigurationDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RoutesDefinition;
import org.apache.camel.spi.Resource;
import org.apache.camel.spi.RoutesBuilderLoader;
import org.apache.camel.support.ResourceHelper;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * Makes the routes of one file, complete and ready to add. Camel keeps a file's {@code errorHandler} and route
 * configurations in the context, for every file after it; here they are gone again once its own routes have them.
 */
final class RouteParser {
    private final CamelContext context;
    private final RouteFile file;
    private final List<RouteConfigurationDefinition> configurations = new ArrayList<>();
    private final Templates templates;

    private RouteParser(CamelContext context, RouteFile file) {
        this.context = context;
        this.file = file;
        this.templates = new Templates(context, file);
    }

    /** Beans that the file declares are bound in the context. Nothing else is left there. */
    static List<RouteDefinition> parse(RouteFile file, CamelContext context) throws Exception {
        if (!file.packed() && !holdsAnything(FileOutline.of(file))) {
            return List.of();
        }
        ErrorHandlerFactory former = context.getCamelContextExtension().getErrorHandlerFactory();
        RouteParser parser = new RouteParser(context, file);
        try {
            return parser.routes();
        } finally {
            context.getCamelContextExtension().setErrorHandlerFactory(former);
            parser.model().getRouteConfigurationDefinitions().removeAll(parser.configurations);
        }
    }

    private static boolean holdsAnything(FileOutline outline) {
        Stream.of("rest", "restConfiguration")
                .flatMap(outline::entries)
                .findFirst()
                .ifPresent(entry -> {
                    throw new YamlDeserializationException(
                            entry, "the HTTP port is the webhook's; answer requests with cluster:admit");
                });
        return outline.root() != null;
    }

    private List<RouteDefinition> routes() throws Exception {
        for (RouteFile used : file.uses()) {
            try {
                configure(used, new SharedEntries());
            } catch (Exception e) {
                throw new IllegalArgumentException("it uses " + RouteError.of(used, 0, e));
            }
        }
        RouteBuilder builder = configure(file, new YamlRoutesBuilderLoader());
        RoutesDefinition routes = builder.getRouteCollection();
        // Camel's own numbering would give a route another name after each reload.
        for (int i = 0; i < routes.getRoutes().size(); i++) {
            if (routes.getRoutes().get(i).getId() == null) {
                routes.getRoutes().get(i).setId(i == 0 ? file.job() : file.job() + "-" + (i + 1));
            }
        }
        templates.expand(builder.getTemplatedRouteCollection().getTemplatedRoutes(), routes);
        routes.getRoutes().forEach(this::requireOwn);
        return List.copyOf(routes.getRoutes());
    }

    private RouteBuilder configure(RouteFile source, RoutesBuilderLoader listLoader) throws Exception {
        Resource resource = ResourceHelper.fromBytes(
                source.job() + ".camel.yaml", RouteText.withPlainSteps(source).getBytes(StandardCharsets.UTF_8));
        RoutesBuilderLoader loader = source.isKamelet() ? new KameletRoutesBuilderLoader() : listLoader;
        loader.setCamelContext(context);
        if (source.equals(file) && !file.packed()) {
            loader.preParseRoute(resource);
        }
        RouteBuilder builder = (RouteBuilder) loader.loadRoutesBuilder(resource);
        if (builder instanceof RouteConfigurationBuilder declaring && !source.packed()) {
            try {
                declaring.addRouteConfigurationsToCamelContext(context);
            } finally {
                configurations.addAll(
                        declaring.getRouteConfigurationCollection().getRouteConfigurations());
            }
        }
        builder.configureRoutes(context);
        builder.getRouteTemplateCollection().getRouteTemplates().forEach(template -> templates.add(template, source));
        return builder;
    }

    private void requireOwn(RouteDefinition route) {
        for (String id : Objects.toString(route.getRouteConfigurationId(), "*").split(",", -1)) {
            if (id.matches("[\\w.-]+") && configurations.stream().noneMatch(each -> id.equals(each.getId()))) {
                throw new LocatedFault(
                        file.lineOf(route),
                        "no file has a routeConfiguration with the id " + id + "; correct it, or run that file too");
            }
        }
        for (ProcessorDefinition<?> step : route.getOutputs()) {
            if (step instanceof InterceptSendToEndpointDefinition) {
                throw new LocatedFault(
                        file.lineOf(step),
                        "interceptSendToEndpoint would take the sends of every file, for good; use intercept, or call a direct: route");
            }
        }
    }

    private Model model() {
        return context.getCamelContextExtension().getContextPlugin(Model.class);
    }

    /** Sees only what a file offers to others. */
    private static final class SharedEntries extends YamlRoutesBuilderLoader {
        @Override
        protected RouteBuilder builder(YamlDeserializationContext yaml, Node root) {
            ((SequenceNode) root).getValue().removeIf(item -> !FileOutline.isShared(item));
            return super.builder(yaml, root);
        }
    }
}
