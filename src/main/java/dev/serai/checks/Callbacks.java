package dev.serai.checks;

import dev.serai.model.Hostnames;
import dev.serai.model.Key;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Request;
import dev.serai.model.RequestField;
import dev.serai.model.Route;
import dev.serai.policy.FieldPath;
import dev.serai.policy.Provision;
import dev.serai.policy.Reliance;
import dev.serai.policy.Resolution;
import dev.serai.readers.policies.PolicyGuards;
import dev.serai.readers.policies.PolicyPart;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Placeholder;
import dev.serai.resource.Reason;
import dev.serai.traffic.Router;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a login whose callback goes to no rule that has the login, so that the gateway never handles it. */
final class Callbacks implements Check {
    private static final Pattern URL = Pattern.compile("(?:(.*?)://([^/]*))?(/[^?#]*).*");

    @Override
    public void run(Configuration configuration, Consumer<Finding> findings) {
        Model model = configuration.model();
        if (PolicyReader.catalogue(model).entries().stream()
                .filter(entry -> !entry.reliance().callbacks().isEmpty())
                .flatMap(entry -> model.all(entry.kind(), PolicyPart.class))
                .allMatch(part -> part.entry()
                        .reliance()
                        .callbacks(part.policy().settings())
                        .isEmpty())) {
            return;
        }
        Map<FieldRef, Finding> found = new HashMap<>();
        model.served(Key.ROUTES)
                .forEach(route -> route.ways().stream()
                        .filter(way ->
                                !Objects.requireNonNull(way.rule()).backends().isEmpty())
                        .flatMap(PolicyGuards::on)
                        .forEach(resolution -> judge(model, route, resolution)
                                .forEach(finding -> found.putIfAbsent(finding.subject(), finding))));
        found.values().forEach(findings);
    }

    private static List<Finding> judge(Model model, Route route, Resolution resolution) {
        List<Finding> found = new ArrayList<>(0);
        for (Provision winner : resolution.winners()) {
            callbacks(resolution, winner)
                    .forEach((field, url) -> requests(route, url)
                            .filter(request -> isUnhandled(model, route, request, field))
                            .findFirst()
                            .ifPresent(request -> found.add(Finding.warning(
                                    new FieldRef(
                                            winner.from(), resolution.entry().root() + "." + field),
                                    Reason.CallbackNotServed,
                                    "no rule with this login takes %s, so the gateway never handles its %s; add that path to %s, or move it under one that the route has"
                                            .formatted(request.url(), field, route.object())))));
        }
        return found;
    }

    private static Map<FieldPath, String> callbacks(Resolution resolution, Provision winner) {
        Reliance reliance = resolution.entry().reliance();
        return reliance.callbacks().isEmpty() ? Map.of() : reliance.callbacks(Provision.assemble(List.of(winner)));
    }

    /** A host that is left out, or that is one of Envoy's %REQ(..)%, is the request's own. */
    private static Stream<Request> requests(Route route, String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches() || Placeholder.isIn(parts.group(3))) {
            return Stream.empty();
        }
        String host = Objects.requireNonNullElse(parts.group(2), "%");
        return (host.contains("%")
                        ? route.servedHostnames().stream().map(hostname -> Hostnames.example(hostname, taken -> false))
                        : Stream.of(Hostnames.normal(Hostnames.withoutPort(host))))
                .map(name -> Request.get(route.listener().port(), name).with(RequestField.PATH, parts.group(3)));
    }

    /** Any port will do, as a proxy in front may change it. A host that no route here has may be served elsewhere. */
    private static boolean isUnhandled(Model model, Route route, Request request, FieldPath field) {
        boolean known =
                route.servedHostnames().stream().anyMatch(hostname -> Hostnames.covers(hostname, request.host()))
                        || !model.find(Key.hostname(request.host())).isEmpty();
        return known
                && Stream.concat(Router.of(model, route.listener()).stream(), Router.allOf(model).stream())
                        .noneMatch(router -> router.gateway().listeners().stream()
                                .map(Listener::port)
                                .distinct()
                                .flatMap(port -> router.deliver(request.to(port, request.host())).stream())
                                .filter(delivery -> delivery.winner() != null)
                                .flatMap(delivery -> PolicyGuards.on(delivery.way()))
                                .anyMatch(other -> other.winners().stream()
                                        .anyMatch(winner ->
                                                callbacks(other, winner).containsKey(field))));
    }
}
