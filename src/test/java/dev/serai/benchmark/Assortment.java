package dev.serai.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Sites of assorted shapes, drawn from a seed, each as an Ingress and as the HTTPRoute that is to replace it. Unlike the
 * {@link Estate}, they share hosts, differ in size, and have faults: a login that was left behind, a Service that is gone.
 */
record Assortment(long seed, int sites) {
    private static final int TEAMS = 73;
    private static final int SERVICES = 6;
    private static final String EDGE = """
            {apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: nginx}, spec: {controller: k8s.io/ingress-nginx}}
            ---
            {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: envoy}, spec: {controllerName: %s}}
            ---
            apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {namespace: edge, name: public}
            spec:
              gatewayClassName: envoy
              listeners:
                - {name: http, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: All}}}
                - {name: https, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: all}]}, allowedRoutes: {namespaces: {from: All}}}
            """.formatted(Estate.ENVOY);

    private record Way(String value, boolean exact, int service) {}

    /** A file for each team. */
    String write(Path folder, boolean withIngresses) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("edge.yaml"), EDGE);
        List<List<String>> teams =
                IntStream.range(0, TEAMS).mapToObj(Assortment::services).toList();
        Random random = new Random(seed);
        for (int site = 0; site < sites; site++) {
            // A few teams have most of the sites.
            int team = (int) (TEAMS * Math.pow(random.nextDouble(), 2));
            String host =
                    random.nextInt(4) == 0 ? "www.team-" + team + ".example.com" : "site-" + site + ".example.com";
            List<Way> paths = paths(site, random);
            int login = random.nextInt(100);
            teams.get(team).add(route(team, site, host, paths));
            if (login < 29) {
                teams.get(team).add(login(team, site));
            }
            if (withIngresses) {
                teams.get(team).add(ingress(team, site, host, paths, login < 30));
            }
        }
        for (int team = 0; team < TEAMS; team++) {
            Files.writeString(folder.resolve("team-" + team + ".yaml"), String.join("---\n", teams.get(team)));
        }
        return folder.toString();
    }

    private static List<String> services(int team) {
        return IntStream.range(0, SERVICES)
                .mapToObj(i ->
                        "{apiVersion: v1, kind: Service, metadata: {namespace: team-%d, name: app-%d}, spec: {ports: [{port: 80}]}}\n"
                                .formatted(team, i))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static List<Way> paths(int site, Random random) {
        return IntStream.rangeClosed(0, (int) (8 * Math.pow(random.nextDouble(), 3)))
                .mapToObj(i -> new Way(
                        "/s" + site + (i == 0 ? "" : "/part-" + i),
                        i > 0 && random.nextBoolean(),
                        random.nextInt(50) == 0 ? SERVICES : random.nextInt(SERVICES)))
                .toList();
    }

    private static String route(int team, int site, String host, List<Way> paths) {
        return """
                apiVersion: gateway.networking.k8s.io/v1
                kind: HTTPRoute
                metadata: {namespace: team-%d, name: site-%d}
                spec:
                  parentRefs: [{namespace: edge, name: public}]
                  hostnames: [%s]
                  rules:
                """.formatted(team, site, host)
                + each(
                        paths,
                        path ->
                                "    - {matches: [{path: {type: %s, value: %s}}], backendRefs: [{name: app-%d, port: 80}]}\n"
                                        .formatted(path.exact ? "Exact" : "PathPrefix", path.value, path.service));
    }

    private static String login(int team, int site) {
        return """
                apiVersion: gateway.envoyproxy.io/v1alpha1
                kind: SecurityPolicy
                metadata: {namespace: team-%d, name: site-%d}
                spec:
                  targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: site-%<d}]
                  basicAuth: {users: {name: staff}}
                """.formatted(team, site);
    }

    private static String ingress(int team, int site, String host, List<Way> paths, boolean login) {
        return """
                apiVersion: networking.k8s.io/v1
                kind: Ingress
                metadata: {namespace: team-%d, name: site-%d, annotations: {%s}}
                spec:
                  ingressClassName: nginx
                  rules:
                    - host: %s
                      http:
                        paths:
                """.formatted(
                                team,
                                site,
                                login
                                        ? "nginx.ingress.kubernetes.io/auth-type: basic, nginx.ingress.kubernetes.io/auth-secret: staff"
                                        : "",
                                host)
                + each(
                        paths,
                        path ->
                                "          - {path: %s, pathType: %s, backend: {service: {name: app-%d, port: {number: 80}}}}\n"
                                        .formatted(path.value, path.exact ? "Exact" : "Prefix", path.service));
    }

    private static String each(List<Way> paths, Function<Way, String> line) {
        return paths.stream().map(line).collect(Collectors.joining());
    }
}
