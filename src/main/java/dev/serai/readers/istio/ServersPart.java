package dev.serai.readers.istio;

import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Model;
import dev.serai.model.Node;
import dev.serai.model.Origin;
import dev.serai.model.Port;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.model.Scheme;
import dev.serai.model.UrlChange;
import dev.serai.readers.core.Numbers;
import dev.serai.readers.core.OwnGuards;
import dev.serai.readers.core.RuleDraft;
import dev.serai.readers.core.Target;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Seniority;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** One of Istio's Gateways. @param servers one for each host of each */
record ServersPart(
        Resource source,
        Map<String, String> labels,
        Seniority seniority,
        Map<String, String> selector,
        List<Server> servers,
        List<Finding> unknown)
        implements Target {
    /**
     * @param protocol as Gateway API names it
     * @param namespace of the VirtualServices that it admits; {@code *} for any
     */
    record Server(
            FieldRef source,
            String name,
            String protocol,
            Port port,
            String namespace,
            String hostname,
            boolean redirects,
            boolean mutual) {}

    static ServersPart of(Resource source, Json object) {
        Ref ref = source.ref();
        Numbers numbers = new Numbers(ref);
        List<Server> servers = new ArrayList<>();
        for (Json server : object.get("spec", "servers").items()) {
            String mode = server.get("tls", "mode").text();
            String protocol = switch (server.get("port", "protocol").text().toUpperCase(Locale.ROOT)) {
                case "HTTP", "HTTP2", "GRPC", "GRPC-WEB" -> "HTTP";
                case "HTTPS" -> mode.endsWith("PASSTHROUGH") ? "TLS" : "HTTPS";
                case "TLS" -> "TLS";
                default -> "TCP";
            };
            Scheme scheme = Scheme.of(protocol).orElseThrow();
            Port port = new Port(scheme, numbers.of(server.get("port", "number"), scheme.usualPort()));
            for (String host : server.get("hosts").texts()) {
                int slash = host.indexOf('/');
                String namespace = slash < 0 ? "*" : host.substring(0, slash);
                String written = server.get("port", "name").text("server");
                String name = servers.stream().anyMatch(other -> other.name.equals(written))
                        ? written + "~" + (servers.size() + 1)
                        : written;
                servers.add(new Server(
                        FieldRef.of(ref, server),
                        name,
                        protocol,
                        port,
                        namespace.equals(".") ? ref.namespace() : namespace,
                        scheme.hasHostnames() ? IstioReader.hostname(host.substring(slash + 1)) : "",
                        protocol.equals("HTTP")
                                && server.get("tls", "httpsRedirect").bool(),
                        scheme == Scheme.HTTPS
                                && List.of("MUTUAL", "ISTIO_MUTUAL").contains(mode)));
            }
        }
        return new ServersPart(
                source,
                Target.labelsOf(object),
                Seniority.of(object),
                Map.copyOf(object.get("spec", "selector").textFields()),
                List.copyOf(servers),
                numbers.unknown());
    }

    @Override
    public List<String> sections() {
        return servers.stream().map(Server::name).toList();
    }

    @Override
    public List<Key> keys() {
        return servers.stream()
                .filter(Server::redirects)
                .flatMap(server -> Stream.of(Key.ROUTES, Key.hostname(server.hostname)))
                .toList();
    }

    /** Its redirects to HTTPS. */
    @Override
    public List<Route> routes(Model model) {
        return servers.stream()
                .filter(Server::redirects)
                .map(server -> {
                    FieldRef field = server.source.child("tls.httpsRedirect");
                    Rule rule = new RuleDraft(field, new Seniority(Instant.MIN, ""), servers.indexOf(server))
                            .named(server.name, servers.indexOf(server))
                            .redirecting(UrlChange.toHttps(301))
                            .because(
                                    new Origin(
                                            Origin.Aspect.REDIRECT,
                                            field,
                                            "give the HTTP listener a route with a RequestRedirect that has scheme https and statusCode 301"))
                            .rule();
                    return new Route(
                            ref(),
                            Proxy.of(model, this).listener(server),
                            List.of(server.hostname),
                            false,
                            List.of(rule),
                            "",
                            (listener, own) -> OwnGuards.legs(model, own, OwnGuards.NONE),
                            false);
                })
                .toList();
    }

    @Override
    public void link(Model model, Links links) {
        links.node(Node.of(ref()));
        servers.forEach(server -> links.edge(Node.of(ref()), Node.of(ref(), server.name)));
        unknown.forEach(links::finding);
    }
}
