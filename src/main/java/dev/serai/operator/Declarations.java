package dev.serai.operator;

import dev.serai.camel.Admissions;
import dev.serai.camel.ClusterEndpoint;
import dev.serai.camel.Mode;
import dev.serai.camel.RouteModel;
import dev.serai.camel.routes.RunningFile;
import dev.serai.cluster.memory.ManifestCluster;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.model.RouteDefinition;

/**
 * What the route files declare. They are loaded on an empty cluster in memory, and no watch is started.
 *
 * @param hooks for each job, those of its routes that admit
 * @param jobs for each job its routes, and for each route its endpoints with those of the routes that it calls
 */
public record Declarations(Map<String, List<List<ClusterEndpoint>>> jobs, Map<String, List<Admissions.Hook>> hooks) {
    public static Declarations read(Settings settings) throws InterruptedException {
        try (ManifestCluster empty = new ManifestCluster("no cluster");
                Operator operator = new Operator(settings, Mode.MANIFESTS, empty, empty)) {
            operator.start();
            Map<String, List<List<ClusterEndpoint>>> jobs = new LinkedHashMap<>();
            Map<String, List<Admissions.Hook>> hooks = new LinkedHashMap<>();
            for (RunningFile each : operator.routes().running()) {
                hooks.put(
                        each.file().job(),
                        each.endpoints().stream()
                                .flatMap(endpoint -> endpoint.hooks().stream())
                                .toList());
                jobs.put(each.file().job(), routes(each, operator));
            }
            return new Declarations(jobs, hooks);
        }
    }

    // A direct: route is judged as part of its caller, which knows what is watched.
    private static List<List<ClusterEndpoint>> routes(RunningFile file, Operator operator) {
        List<List<ClusterEndpoint>> routes = new ArrayList<>();
        List<List<ClusterEndpoint>> called = new ArrayList<>();
        for (RouteDefinition route : file.routes()) {
            boolean direct = RouteModel.target(route.getEndpointUrl(), operator.context())
                    .startsWith("direct:");
            (direct ? called : routes).add(RouteModel.endpoints(route, operator.context()));
        }
        called.removeIf(
                callee -> routes.stream().anyMatch(caller -> uris(caller).containsAll(uris(callee))));
        routes.addAll(called);
        return routes;
    }

    private static List<String> uris(List<ClusterEndpoint> endpoints) {
        return endpoints.stream().map(ClusterEndpoint::getEndpointUri).toList();
    }
}
