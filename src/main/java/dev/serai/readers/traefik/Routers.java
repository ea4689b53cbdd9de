package dev.serai.readers.traefik;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Gateway;
import dev.serai.model.Guards;
import dev.serai.model.Key;
import dev.serai.model.Links;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.Protection;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.model.Scheme;
import dev.serai.model.State;
import dev.serai.model.Verdict;
import dev.serai.policy.Enforcing;
import dev.serai.policy.Site;
import dev.serai.readers.core.OwnGuards;
import dev.serai.readers.ingress.IngressGateway;
import dev.serai.readers.ingress.IngressPart;
import dev.serai.readers.policies.PolicyGuards;
import dev.serai.readers.policies.PolicyStack;
import dev.serai.resource.Finding;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts routers on the entry points of one Traefik, with their middlewares and TLS options. */
record Routers(IngressGateway gateway) {
    /** The catalogue knows Middlewares under the name that Traefik has for Gateway API. */
    private static final String CONTROLLER = "traefik.io/gateway-controller";

    private static final String ASSUMED =
            "Traefik is taken to have the entry points web on 80 and websecure on 443, which add no middleware and no redirect";

    List<Route> routes(Ref object, List<TraefikRouter> routers, boolean certified) {
        List<Route> routes = new ArrayList<>(2);
        Map<Integer, Middlewares> chains = new HashMap<>();
        Map<String, List<TraefikRouter>> byHost = new LinkedHashMap<>();
        for (TraefikRouter router : routers) {
            chains.put(router.rule().place(), new Middlewares(gateway.model(), router, new Links() {}));
            router.hosts()
                    .forEach(host -> byHost.computeIfAbsent(host, any -> new ArrayList<>(1))
                            .add(router));
        }
        byHost.forEach((host, own) -> {
            TraefikRouter.Entry entry = own.get(0).entry();
            for (Listener listener : listeners(entry)) {
                List<Rule> rules = own.stream()
                        .map(router -> Objects.requireNonNull(
                                        chains.get(router.rule().place()))
                                .rule(listener.port().scheme())
                                .withMatches(router.matchesOf(host)))
                        .toList();
                routes.add(new Route(
                        object,
                        listener,
                        List.of(host),
                        true,
                        rules,
                        "",
                        (same, rule) -> OwnGuards.legs(
                                gateway.model(),
                                rule,
                                guards(listener, host, Objects.requireNonNull(chains.get(rule.place())))),
                        !certified && entry.isOn(Scheme.HTTP) && entry.points().isEmpty()));
            }
        });
        return routes;
    }

    private List<Listener> listeners(TraefikRouter.Entry entry) {
        return Stream.concat(
                        gateway.listeners().stream()
                                .filter(listener -> entry.isOn(listener.port().scheme())),
                        gateway.model().base().isPresent()
                                ? entry.unusual().stream().map(this::presumed)
                                : Stream.empty())
                .toList();
    }

    private Listener presumed(TraefikRouter.Entry.Unusual point) {
        return gateway.model()
                .memo(
                        List.of(gateway, point),
                        () -> IngressGateway.listener(gateway.ref(), point.name(), Scheme.HTTPS));
    }

    List<Gateway> presumed() {
        return gateway.model()
                .listed(TraefikRouter.Entry.Unusual.class)
                .sorted(Comparator.comparing(TraefikRouter.Entry.Unusual::name))
                .map(point -> new Gateway(
                        gateway.ref(),
                        gateway.profile(),
                        List.of(presumed(point)),
                        List.of(),
                        "only Traefik's static configuration has the entry point " + point.name()
                                + ", which is taken to serve this on HTTPS",
                        Map.of()))
                .toList();
    }

    private Guards guards(Listener listener, String host, Middlewares middlewares) {
        Model model = gateway.model();
        boolean secure = listener.port().scheme() == Scheme.HTTPS;
        Site site = new Site(
                gateway.ref(),
                gateway.ref(),
                CONTROLLER,
                listener.protocol(),
                0,
                GatewayApi.HTTP_ROUTE,
                false,
                Set.of(),
                secure ? Set.of() : Set.of(Enforcing.Requirement.TERMINATES_TLS),
                Set.of());
        Guards policies =
                PolicyGuards.Above.of(model, site, new PolicyStack(model), null).over(middlewares.stack());
        Verdict client = secure ? clientTls(host) : Verdict.OFF;
        return OwnGuards.over(
                policies,
                OwnGuards.caveats(Stream.concat(gateway.caveats().stream(), Stream.of(ASSUMED))
                                .toList())
                        .with(Protection.CLIENT_TLS, client),
                List.of());
    }

    /** The handshake comes before any router is picked. Where those of a host name different options, the default ones hold. */
    private Verdict clientTls(String host) {
        Model model = gateway.model();
        return model.memo(List.of(gateway, host), () -> {
            Set<String> named = model.find(Key.hostname(host)).stream()
                    .flatMap(part -> routersOf(part).stream())
                    .filter(router -> router.entry().isOn(Scheme.HTTPS)
                            || !router.entry().unusual().isEmpty())
                    .filter(router -> router.hosts().contains(host))
                    .map(router -> router.entry().options())
                    .collect(Collectors.toSet());
            String name =
                    named.size() == 1 && !host.isEmpty() ? named.iterator().next() : "";
            List<Ref> options = name.isEmpty() || name.endsWith("/default")
                    ? model.all(TraefikReader.TLS_OPTION).stream()
                            .map(Part::ref)
                            .filter(ref -> ref.name().equals("default"))
                            .toList()
                    : List.of(TraefikReader.resolve(model, TraefikReader.TLS_OPTION, name));
            if (options.size() != 1) {
                return model.unreadable().contains(TraefikReader.TLS_OPTION)
                        ? new Verdict(State.UNKNOWN, List.of())
                        : Verdict.OFF;
            }
            return model.part(options.get(0)) instanceof TraefikReader.TlsOptionPart part
                    ? part.verifiesClients() ? new Verdict(State.ON, options) : Verdict.OFF
                    : new Verdict(State.UNKNOWN, options);
        });
    }

    private List<TraefikRouter> routersOf(Part part) {
        Model model = gateway.model();
        if (part instanceof IngressRoutePart route && route.claim().resolve(model) == gateway) {
            return route.routers();
        }
        return part instanceof IngressPart ingress && ingress.claim().resolve(model) == gateway
                ? TraefikController.routers(ingress)
                : List.of();
    }

    void link(List<TraefikRouter> routers, Links links) {
        for (TraefikRouter router : routers) {
            new Middlewares(gateway.model(), router, links);
            if (!router.text().fault().isEmpty()) {
                links.finding(Finding.error(
                        router.rule().source(),
                        Reason.UnsupportedValue,
                        "the match of " + router.rule().name() + " "
                                + router.text().fault() + "; correct it, as that rule takes no request"));
            }
        }
    }
}
