package dev.serai.readers.istio;

import dev.serai.model.Backend;
import dev.serai.model.Denial;
import dev.serai.model.Guards;
import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Protections;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.readers.core.OwnGuards;
import dev.serai.readers.core.RuleDraft;
import dev.serai.readers.core.ServicePart;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Puts one VirtualService, with its delegates, on the servers that admit it. */
record Bindings(Model model, VirtualServicePart service) {
    List<Route> routes() {
        Map<List<Object>, Route> routes = new LinkedHashMap<>();
        List<IstioRoute> all =
                service.written().stream().flatMap(this::delegated).toList();
        for (Ref name : service.gateways()) {
            if (model.part(name) instanceof ServersPart gateway) {
                Proxy proxy = Proxy.of(model, gateway);
                gateway.servers().stream()
                        .filter(server -> proxy.sees(service.exported())
                                && !server.redirects()
                                && List.of("*", service.ref().namespace()).contains(server.namespace()))
                        .forEach(server -> bind(name, proxy.listener(server), all, routes));
            } else if (model.isElsewhere(name)) {
                bind(name, Proxy.presumed(model, name).listeners().get(0), all, routes);
            }
        }
        return List.copyOf(routes.values());
    }

    private Stream<IstioRoute> delegated(IstioRoute route) {
        if (route.delegate() == null) {
            return Stream.of(route);
        }
        return model.part(route.delegate()) instanceof VirtualServicePart delegate
                        && delegate.hosts().isEmpty()
                        && (delegate.exported().isEmpty()
                                || delegate.exported().contains("*")
                                || delegate.exported().contains(service.ref().namespace()))
                ? delegate.written().stream()
                        .filter(own -> own.protocol().equals("HTTP"))
                        .flatMap(own -> own.under(route).stream())
                : Stream.empty();
    }

    private void bind(Ref gateway, Listener listener, List<IstioRoute> all, Map<List<Object>, Route> routes) {
        Map<List<String>, List<Rule>> byHosts = new LinkedHashMap<>();
        for (int place = 0;
                place < all.size() && !served(service.hosts(), listener).isEmpty();
                place++) {
            IstioRoute route = all.get(place);
            List<MatchEntry> used = route.entries().stream()
                    .filter(entry -> entry.appliesTo(gateway, listener))
                    .toList();
            List<String> hosts = served(
                    switch (route.protocol()) {
                        case "HTTP" -> listener.isHttp() ? service.hosts() : List.of();
                        case "TLS" -> listener.protocol().equals("TLS") ? route.serverNames() : List.of();
                        default -> listener.isHttp() ? List.of() : List.of("");
                    },
                    listener);
            if (!hosts.isEmpty() && !used.isEmpty()) {
                byHosts.computeIfAbsent(hosts, same -> new ArrayList<>()).add(rule(route, place, used));
                if (listener.isHttp() && used.stream().anyMatch(MatchEntry::isCatchAll)) {
                    break;
                }
            }
        }
        byHosts.forEach((hosts, rules) -> routes.putIfAbsent(
                List.of(listener, hosts),
                new Route(
                        service.ref(),
                        listener,
                        hosts,
                        false,
                        rules,
                        "",
                        (same, rule) -> OwnGuards.legs(
                                model,
                                rule,
                                guards(listener, rule, all.get(rule.place()).answer())),
                        false)));
    }

    private static List<String> served(List<String> hosts, Listener listener) {
        return hosts.stream()
                .filter(host -> Hostnames.overlap(listener.hostname(), host))
                .distinct()
                .toList();
    }

    private Rule rule(IstioRoute route, int place, List<MatchEntry> used) {
        Rule own = route.rule();
        RuleDraft rule = RuleDraft.of(own)
                .named(own.name(), place)
                .aged(service.seniority())
                .matching(used.stream().map(MatchEntry::match).distinct().toList())
                .to(own.backends().stream().map(this::atOnlyPort).toList())
                .ranked(service.exported().isEmpty() || service.exported().contains("*") ? 0 : 1);
        return route.rewritten(rule, used).rule();
    }

    private Backend atOnlyPort(Backend backend) {
        return backend.port() == 0
                        && model.part(backend.object()) instanceof ServicePart found
                        && found.ports().size() == 1
                ? new Backend(
                        backend.object(),
                        found.ports().get(0).number(),
                        backend.weight(),
                        backend.filters(),
                        null,
                        backend.field())
                : backend;
    }

    private static Guards guards(Listener listener, Rule rule, int answer) {
        Guards above = listener.way().legs().get(0).guards();
        return answer == 0
                ? above
                : OwnGuards.over(
                        above,
                        new Protections(
                                Map.of(),
                                List.of(),
                                List.of(),
                                List.of(),
                                new Denial(answer, rule + " has a direct response", true, List.of(rule.route()))),
                        List.of());
    }
}
