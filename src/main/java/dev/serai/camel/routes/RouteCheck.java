package dev.serai.camel.routes;

import dev.serai.camel.ClusterComponent;
import dev.serai.camel.ClusterEndpoint;
import dev.serai.camel.Option;
import dev.serai.camel.RouteModel;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.dsl.yaml.common.exception.YamlDeserializationException;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.ChoiceDefinition;
import org.apache.camel.model.OptionalIdentifiedDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.WhenDefinition;
import org.apache.camel.spi.PropertiesSource;
import org.apache.camel.support.DefaultRegistry;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** Tries route files in a Camel context that never starts, so that a bad one is found before anything is stopped. */
final class RouteCheck {
    private static final List<String> CLIENTS = List.of("home", "user");
    private static final Pattern ALWAYS_NULL = Pattern.compile("(\\$\\{(?:variable|header)\\.\\w+)\\?\\[");
    private static final Pattern SHORT_STEP = Pattern.compile("(?m)^ *- (\\w+): +[^\\s{\\[#]");

    private final CamelContext scratch;
    private final Map<String, Place> ids = new HashMap<>();
    private final Map<String, Place> paths = new HashMap<>();
    private final Map<String, String> beans = new HashMap<>();

    private record Place(RouteFile file, OptionalIdentifiedDefinition<?> node) {}

    private RouteCheck(CamelContext scratch, Set<String> ownBeans) {
        this.scratch = scratch;
        Stream.concat(ownBeans.stream(), CLIENTS.stream()).forEach(name -> beans.put(name, "Serai"));
    }

    /** The first fault of each candidate that has one. Where two files clash, the candidate is at fault. */
    static List<RouteError> check(
            CamelContext real,
            ClusterComponent component,
            Set<String> ownBeans,
            List<RouteFile> kept,
            List<RouteFile> candidates) {
        CamelContext scratch = scratch(real, component);
        try {
            return new RouteCheck(scratch, ownBeans).check(kept, candidates);
        } finally {
            scratch.stop();
        }
    }

    private List<RouteError> check(List<RouteFile> kept, List<RouteFile> candidates) {
        List<RouteError> errors = new ArrayList<>();
        // All are parsed before any is checked, since one may declare a bean for another.
        Map<RouteFile, List<RouteDefinition>> parsed = new LinkedHashMap<>();
        for (RouteFile file : Stream.concat(kept.stream(), candidates.stream()).toList()) {
            try {
                parsed.put(file, routes(file));
            } catch (UnsupportedOperationException e) {
                errors.add(withoutShortForm(file).orElseGet(() -> RouteError.of(file, 0, e)));
            } catch (Exception | StackOverflowError | LinkageError e) {
                errors.add(RouteError.of(file, 0, e));
            }
        }
        parsed.forEach((file, routes) -> {
            RouteError error = firstFault(file, routes, candidates.contains(file) && !file.packed());
            if (error != null) {
                errors.add(error);
            }
        });
        // Its walk resolves the endpoints of every file, so each must be sound by itself first.
        if (errors.stream().noneMatch(error -> isAmong(error, candidates))) {
            errors.addAll(new AwaitCheck(scratch, parsed).faults(candidates));
            errors.addAll(new CallCheck(scratch, parsed).faults(candidates));
        }
        errors.removeIf(error -> !isAmong(error, candidates));
        return errors;
    }

    /** Camel does not say which step it cannot make of a plain value, so each that has one is tried by itself. */
    private Optional<RouteError> withoutShortForm(RouteFile file) {
        return SHORT_STEP
                .matcher(file.text())
                .results()
                .filter(step -> !hasShortForm(step.group(1)))
                .findFirst()
                .map(step -> new RouteError(
                        file.job(),
                        file.source(),
                        (int) file.text().substring(0, step.end()).lines().count(),
                        step.group(1)
                                + " takes no plain value; give it its keys, as in wireTap: {uri: \"direct:audit\"}"));
    }

    private boolean hasShortForm(String step) {
        try {
            routes(new RouteFile("trial", "", "[{from: {uri: x, steps: [{" + step + ": x}]}}]", false));
            return true;
        } catch (Exception e) {
            return !(e instanceof UnsupportedOperationException);
        }
    }

    private static boolean isAmong(RouteError error, List<RouteFile> files) {
        return files.stream().anyMatch(file -> file.job().equals(error.job()));
    }

    private List<RouteDefinition> routes(RouteFile file) throws Exception {
        if (!file.packed()) {
            FileOutline.of(file).beanNames().forEach(name -> claimBean(file, name));
        }
        return RouteParser.parse(file, scratch);
    }

    // Camel would put it in the other one's place, for the routes of every file.
    private void claimBean(RouteFile file, ScalarNode name) {
        String owner = beans.putIfAbsent(name.getValue(), file.source());
        if (owner != null) {
            throw new YamlDeserializationException(
                    name, owner + " has a bean " + name.getValue() + " already; rename this one");
        }
    }

    private @Nullable RouteError firstFault(RouteFile file, List<RouteDefinition> routes, boolean thorough) {
        int line = 0;
        Matcher alwaysNull = ALWAYS_NULL.matcher(file.text());
        if (alwaysNull.find()) {
            return new RouteError(
                    file.job(),
                    file.source(),
                    (int) file.text().substring(0, alwaysNull.end()).lines().count(),
                    "Camel takes the ? for part of the name, so this is always null; write " + alwaysNull.group(1)
                            + "[...], which is null if the whole is");
        }
        try {
            for (RouteDefinition route : routes) {
                line = file.lineOf(route);
                boolean instance = route.getTemplateParameters() != null;
                scratch.getPropertiesComponent().setLocalProperties(instance ? parameters(route) : null);
                claim(ids, "route id", route.getId(), new Place(file, route));
                if (route.getInput() == null) {
                    throw new IllegalArgumentException("this route has no from; give it one");
                }
                line = file.lineOf(route.getInput());
                if (thorough) {
                    new StepCheck(scratch).from(route.getEndpointUrl());
                }
                claimEntrance(file, route);
                for (ProcessorDefinition<?> step : RouteModel.steps(route)) {
                    line = step.getLineNumber() > 0 ? file.lineOf(step) : line;
                    claim(
                            ids,
                            "step id",
                            step.hasCustomIdAssigned() && !instance ? step.getId() : null,
                            new Place(file, step));
                    // A template's own beans are there only while Camel builds its route, which then finds their
                    // faults.
                    if (thorough
                            && (!hasOwnBeans(route)
                                    || RouteModel.endpoint(step, scratch).isPresent())) {
                        new StepCheck(scratch).step(step);
                        for (WhenDefinition when : whens(step)) {
                            line = when.getLineNumber() > 0 ? file.lineOf(when) : line;
                            new StepCheck(scratch).when(when);
                        }
                    }
                }
            }
            return null;
        } catch (RuntimeException | LinkageError e) {
            return RouteError.of(file, Math.max(line, 0), e);
        } finally {
            scratch.getPropertiesComponent().setLocalProperties(null);
        }
    }

    private static Properties parameters(RouteDefinition instance) {
        Properties parameters = new Properties();
        parameters.putAll(instance.getTemplateParameters());
        return parameters;
    }

    private static boolean hasOwnBeans(RouteDefinition route) {
        return route.getRouteTemplateContext() != null
                && route.getRouteTemplateContext().getLocalBeanRepository() instanceof Map<?, ?> own
                && !own.isEmpty();
    }

    private static List<WhenDefinition> whens(ProcessorDefinition<?> step) {
        return step instanceof ChoiceDefinition choice && !"true".equals(step.getDisabled())
                ? choice.getWhenClauses()
                : List.of();
    }

    private void claimEntrance(RouteFile file, RouteDefinition route) {
        String target = RouteModel.target(route.getEndpointUrl(), scratch);
        if (target.equals("cluster:admit")) {
            ClusterEndpoint admit = scratch.getEndpoint(route.getEndpointUrl(), ClusterEndpoint.class);
            UnknownKinds.refuseMisspelt(
                    admit,
                    scratch.getComponent("cluster", ClusterComponent.class).clusters(),
                    file,
                    file.lineOf(route.getInput()));
            claim(paths, "path", admit.options().constant(Option.PATH), new Place(file, route));
        } else if (target.startsWith("direct:")) {
            claim(paths, "endpoint", target, new Place(file, route));
        }
    }

    // The steps of a file's onException are the same nodes in each of its routes.
    private static void claim(Map<String, Place> taken, String what, @Nullable String name, Place place) {
        Place earlier = name == null ? null : taken.putIfAbsent(what + " " + name, place);
        if (earlier != null && earlier.node != place.node) {
            throw new IllegalArgumentException("duplicate " + what + " " + name + ": it is also at "
                    + earlier.file.source() + ":" + earlier.file.lineOf(earlier.node) + "; rename one");
        }
    }

    private static CamelContext scratch(CamelContext real, ClusterComponent component) {
        DefaultCamelContext scratch = new DefaultCamelContext(false);
        scratch.disableJMX();
        scratch.setApplicationContextClassLoader(real.getApplicationContextClassLoader());
        scratch.getCamelContextExtension().setRegistry(new DefaultRegistry(real.getRegistry()));
        // Offline there are no clients, and checking an endpoint's options calls none.
        for (String name : CLIENTS) {
            scratch.getRegistry()
                    .bind(
                            name,
                            KubernetesClient.class,
                            Proxy.newProxyInstance(
                                    KubernetesClient.class.getClassLoader(),
                                    new Class<?>[] {KubernetesClient.class},
                                    (proxy, method, arguments) -> method.getDeclaringClass() == Object.class
                                            ? method.invoke(name, arguments)
                                            : null));
        }
        scratch.getPropertiesComponent().addPropertiesSource(new PropertiesSource() {
            @Override
            public String getName() {
                return "settings";
            }

            @Override
            public @Nullable String getProperty(String name) {
                return real.getPropertiesComponent().resolveProperty(name).orElse(null);
            }
        });
        scratch.addComponent("cluster", component.forChecking());
        scratch.init();
        return scratch;
    }
}
