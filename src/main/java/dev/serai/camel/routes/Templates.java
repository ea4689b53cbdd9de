package dev.serai.camel.routes;

import dev.serai.camel.Options;
import dev.serai.camel.RouteModel;
import dev.serai.resource.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.NamedNode;
import org.apache.camel.model.BeanFactoryDefinition;
import org.apache.camel.model.BeanModelHelper;
import org.apache.camel.model.DefaultRouteTemplateContext;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RouteDefinitionHelper;
import org.apache.camel.model.RouteTemplateDefinition;
import org.apache.camel.model.RouteTemplateParameterDefinition;
import org.apache.camel.model.RoutesDefinition;
import org.apache.camel.model.SendDefinition;
import org.apache.camel.model.TemplatedRouteDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.errorhandler.NoErrorHandlerDefinition;

/**
 * Turns the uses of route templates and Kamelets into ordinary routes of the file that uses them. A Kamelet becomes a
 * route at the other end of a {@code direct:} call, so its reads, its roles and its steps in a trace are found as for any
 * other. camel-kamelet would give it a new id at each reload, and what a route owns goes by its id.
 */
final class Templates {
    private static final int MOST_ROUTES = 1000;
    private static final Pattern KAMELET = Pattern.compile("(?s)kamelet:(?://)?([^/?]+)(?:/([^?]+))?(?:\\?(.*))?");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\??([\\w.-]+)(?::[^{}]*)?}}");

    private final CamelContext context;
    private final RouteFile file;
    private final Map<String, Defined> byId = new TreeMap<>();

    private record Defined(RouteTemplateDefinition template, RouteFile file) {}

    Templates(CamelContext context, RouteFile file) {
        this.context = context;
        this.file = file;
    }

    void add(RouteTemplateDefinition template, RouteFile source) {
        Defined earlier = byId.put(Objects.toString(template.getId(), ""), new Defined(template, source));
        if (earlier != null) {
            throw new IllegalArgumentException("the template " + template.getId() + " is both in "
                    + earlier.file.source() + " and in " + source.source() + "; rename one");
        }
    }

    /** Adds to the file's routes. */
    void expand(List<TemplatedRouteDefinition> uses, RoutesDefinition routes) throws Exception {
        for (TemplatedRouteDefinition use : uses) {
            Map<String, Object> given = new HashMap<>();
            Stream.ofNullable(use.getParameters())
                    .flatMap(List::stream)
                    .forEach(each -> given.put(each.getName(), each.getValue()));
            String id = Objects.requireNonNullElseGet(
                    use.getRouteId(), () -> unusedId(file.job() + "-" + use.getRouteTemplateRef(), routes));
            RouteDefinition route =
                    instance(String.valueOf(use.getRouteTemplateRef()), id, given, lineOf(uses.indexOf(use)));
            for (BeanFactoryDefinition<?> bean :
                    Objects.requireNonNullElse(use.getBeans(), List.<BeanFactoryDefinition<?>>of())) {
                BeanModelHelper.bind(bean, route.getRouteTemplateContext());
            }
            routes.prepareRoute(routes.route(route));
        }
        // The list grows, since one Kamelet may use another.
        for (int i = 0; i < routes.getRoutes().size(); i++) {
            RouteDefinition route = routes.getRoutes().get(i);
            if (i >= MOST_ROUTES) {
                throw new IllegalArgumentException(
                        "it makes over " + MOST_ROUTES + " routes, as when a Kamelet uses itself");
            }
            if (route.getInput() != null) {
                expandSource(route, routes);
                expandSteps(route, routes);
            }
        }
    }

    private int lineOf(int use) {
        return FileOutline.of(file)
                .entries("templatedRoute")
                .skip(use)
                .findFirst()
                .map(FileOutline::lineOf)
                .orElse(0);
    }

    private void expandSource(RouteDefinition route, RoutesDefinition routes) throws Exception {
        Matcher uri = kamelet(route.getEndpointUrl());
        if (uri.matches()) {
            RouteDefinition source = instance(uri, route, route.getInput(), routes);
            String link = "direct:" + source.getId();
            route.getInput().setUri(link);
            List<ToDefinition> sinks = sinks(source);
            sinks.forEach(sink -> sink.setUri(link));
            if (sinks.isEmpty()) {
                source.addOutput(new ToDefinition(link));
            }
            routes.prepareRoute(routes.route(source));
        }
    }

    private void expandSteps(RouteDefinition route, RoutesDefinition routes) throws Exception {
        for (ProcessorDefinition<?> step : RouteModel.steps(route)) {
            if (step instanceof SendDefinition<?> send) {
                Matcher uri = kamelet(send.getEndpointUri());
                if (uri.matches()) {
                    RouteDefinition action = instance(uri, route, send, routes);
                    if (!kamelet(action.getEndpointUrl()).matches()) {
                        throw new LocatedFault(
                                file.lineOf(send),
                                "the Kamelet " + uri.group(1) + " starts a route; use it under from");
                    }
                    send.setUri("direct:" + action.getId());
                    action.getInput().setUri(send.getUri());
                    for (ToDefinition sink : sinks(action)) {
                        // The call simply returns. Camel resolves even a disabled step's endpoint.
                        sink.setUri("log:sink");
                        sink.setDisabled("true");
                    }
                    // A failure is the caller's to handle, as under camel-kamelet.
                    action.setErrorHandlerFactory(new NoErrorHandlerDefinition());
                    RouteDefinitionHelper.prepareRoute(context, action);
                    action.markPrepared();
                    routes.route(action);
                }
            }
        }
    }

    private List<ToDefinition> sinks(RouteDefinition route) {
        return RouteModel.steps(route).stream()
                .filter(ToDefinition.class::isInstance)
                .map(ToDefinition.class::cast)
                .filter(send -> RouteModel.plainScheme(send.getEndpointUri()).matches("kamelet:(//)?sink"))
                .toList();
    }

    private static Matcher kamelet(String uri) {
        String plain = RouteModel.plainScheme(uri);
        return KAMELET.matcher(plain.matches("kamelet:(//)?sink") ? "" : plain);
    }

    private RouteDefinition instance(Matcher uri, RouteDefinition user, NamedNode use, RoutesDefinition routes)
            throws Exception {
        String id =
                Objects.requireNonNullElseGet(uri.group(2), () -> unusedId(user.getId() + "-" + uri.group(1), routes));
        return instance(
                uri.group(1),
                Text.cut(id, 200),
                Options.parameters(Objects.toString(uri.group(3), "")),
                file.lineOf(use));
    }

    private RouteDefinition instance(String name, String id, Map<String, Object> given, int line) throws Exception {
        Defined defined = byId.get(name);
        if (defined == null) {
            throw new LocatedFault(
                    line,
                    "no file has a template or Kamelet " + Text.quote(name)
                            + " that loads; correct the name, or run that file too");
        }
        Map<String, Object> values = values(defined.template, given, line);
        values.putIfAbsent("routeId", id);
        DefaultRouteTemplateContext parameters = new DefaultRouteTemplateContext(context);
        values.forEach(parameters::setParameter);
        for (BeanFactoryDefinition<?> bean :
                Objects.requireNonNullElse(defined.template.getTemplateBeans(), List.<BeanFactoryDefinition<?>>of())) {
            BeanModelHelper.bind(bean, parameters);
        }
        RouteDefinition route = defined.template.asRouteDefinition();
        route.setId(id);
        route.setNodePrefixId(id + "-");
        route.setTemplateParameters(values);
        route.setRouteTemplateContext(parameters);
        route.setLineNumber(line);
        // Camel fills parameters in only while it builds the route, and an endpoint is also read before and after.
        route.getInput().setUri(filled(route.getEndpointUrl(), values));
        boolean elsewhere = !defined.file.equals(file);
        route.getInput()
                .setLineNumber(
                        elsewhere
                                ? line
                                : defined.template.getRoute().getInput().getLineNumber());
        for (ProcessorDefinition<?> step : RouteModel.steps(route)) {
            if (step instanceof SendDefinition<?> send) {
                send.setUri(filled(send.getEndpointUri(), values));
            } else if (step instanceof ToDynamicDefinition send) {
                send.setUri(filled(send.getUri(), values));
            }
            if (elsewhere) {
                step.setLineNumber(line);
            }
        }
        return route;
    }

    private static Map<String, Object> values(RouteTemplateDefinition template, Map<String, Object> given, int line) {
        Map<String, Object> values = new HashMap<>();
        List<RouteTemplateParameterDefinition> declared =
                Objects.requireNonNullElse(template.getTemplateParameters(), List.of());
        List<String> names =
                declared.stream().map(RouteTemplateParameterDefinition::getName).toList();
        for (String name : given.keySet()) {
            if (!names.contains(name)) {
                throw new LocatedFault(
                        line, template.getId() + " has no parameter " + Text.quote(name) + "; it takes " + names);
            }
        }
        for (RouteTemplateParameterDefinition parameter : declared) {
            Object value = given.getOrDefault(parameter.getName(), parameter.getDefaultValue());
            if (value != null) {
                values.put(parameter.getName(), value);
            } else if (parameter.isRequired()) {
                throw new LocatedFault(line, template.getId() + " needs the parameter " + parameter.getName());
            }
        }
        return values;
    }

    private static String filled(String uri, Map<String, Object> values) {
        return PLACEHOLDER
                .matcher(uri)
                .replaceAll(found ->
                        Matcher.quoteReplacement(String.valueOf(values.getOrDefault(found.group(1), found.group()))));
    }

    private static String unusedId(String wanted, RoutesDefinition routes) {
        Set<String> taken =
                routes.getRoutes().stream().map(RouteDefinition::getId).collect(Collectors.toSet());
        return IntStream.iterate(1, i -> i + 1)
                .mapToObj(i -> i == 1 ? wanted : wanted + "-" + i)
                .filter(id -> !taken.contains(id))
                .findFirst()
                .orElseThrow();
    }
}
