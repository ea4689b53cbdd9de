package dev.serai.readers.nginx;

import dev.serai.model.Hostnames;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Route;
import dev.serai.readers.ingress.Annotations;
import dev.serai.readers.ingress.IngressController;
import dev.serai.readers.ingress.IngressGateway;
import dev.serai.readers.ingress.IngressPart;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** ingress-nginx. */
public record NginxController() implements IngressController {
    static final String PREFIX = "nginx.ingress.kubernetes.io/";
    static final String ALIAS = PREFIX + "server-alias";
    static final String WWW = PREFIX + "from-to-www-redirect";

    @Override
    public String profile() {
        return "ingress-nginx";
    }

    // A second installation usually adds a word to the name.
    @Override
    public boolean isController(String controller) {
        return controller.contains("ingress-nginx");
    }

    @Override
    public boolean isUsualName(String className) {
        return className.contains("nginx");
    }

    @Override
    public List<Key> keys(IngressPart ingress) {
        List<Key> keys = new ArrayList<>(0);
        aliases(ingress).forEach(alias -> keys.add(Key.hostname(alias)));
        if (ingress.annotations().flag(WWW, false)) {
            ingress.hosts().forEach(host -> keys.add(Key.hostname(wwwTwin(host))));
        }
        if (Canaries.isCanary(ingress)) {
            keys.add(Canaries.ALL);
        }
        return keys;
    }

    static List<String> aliases(IngressPart ingress) {
        return ingress.annotations().has(ALIAS)
                ? ingress.annotations().list(ALIAS).stream()
                        .map(Hostnames::normal)
                        .toList()
                : List.of();
    }

    static String wwwTwin(String host) {
        return host.startsWith("www.") ? host.substring("www.".length()) : "www." + host;
    }

    // A wildcard lends its certificate, and its place where a host goes. A canary follows its backend to other hosts.
    @Override
    public boolean reachesFar(IngressPart ingress) {
        return Canaries.isCanary(ingress) || ingress.hosts().stream().anyMatch(host -> host.startsWith("*"));
    }

    @Override
    public List<Route> routes(IngressGateway gateway, IngressPart ingress) {
        Installation nginx = Installation.of(gateway);
        Optional<Annotations.Use> refused = nginx.tooRisky(ingress);
        List<Route> routes = new ArrayList<>(2);
        for (String host : ingress.hosts()) {
            Server server = nginx.server(host);
            if (refused.isEmpty() && !Canaries.isCanary(ingress)) {
                routes.addAll(server.routes(ingress));
                continue;
            }
            String rejection = refused.map(use -> ingress.ref() + " is not served: " + risk(use))
                    .orElse(server.ingresses().isEmpty() ? ingress.ref() + " is a canary of no other Ingress" : "");
            gateway.listeners()
                    .forEach(listener -> routes.add(new Route(
                            ingress.ref(),
                            listener,
                            List.of(host),
                            true,
                            List.of(),
                            rejection,
                            (same, rule) -> List.of(),
                            false)));
        }
        return routes;
    }

    @Override
    public void link(IngressGateway gateway, IngressPart ingress, Links links) {
        Installation.of(gateway)
                .tooRisky(ingress)
                .ifPresent(use -> links.finding(Finding.error(
                        use.settings().field(use.name()),
                        Reason.UnsupportedValue,
                        "it is not served: " + risk(use) + "; remove it, or raise the level")));
    }

    private static String risk(Annotations.Use use) {
        return use.name() + " is riskier than the controller's annotations-risk-level";
    }
}
