package dev.serai.readers.nginx;

import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Origin;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.model.TextMatch;
import dev.serai.model.UrlChange;
import dev.serai.policy.AnnotationEntry;
import dev.serai.readers.core.OwnGuards;
import dev.serai.readers.core.RuleDraft;
import dev.serai.readers.ingress.Annotations;
import dev.serai.readers.ingress.IngressPart;
import dev.serai.readers.ingress.IngressPath;
import dev.serai.resource.FieldRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One host, which the Ingresses of all namespaces share. Immutable. */
final class Server {
    private static final String APP_ROOT = NginxController.PREFIX + "app-root";

    private final Installation nginx;
    private final String host;
    private final List<IngressPart> ingresses;
    private final Map<Spot, IngressPath> winners = new HashMap<>();
    private final Map<AnnotationEntry, Annotations.Use> shared = new IdentityHashMap<>();
    private final @Nullable FieldRef patterns;
    private final @Nullable FieldRef certificate;
    private final boolean secured;
    private final @Nullable IngressPart rootOwner;
    private final @Nullable IngressPart appRootOwner;
    private final @Nullable IngressPart aliasOwner;
    private final @Nullable IngressPart wwwOwner;

    /** What only one Ingress of a host can have. */
    record Spot(String path, boolean exact) {
        static Spot of(IngressPath path) {
            return new Spot(path.text().isEmpty() ? "/" : path.text(), path.type() == IngressPath.Type.EXACT);
        }
    }

    Server(Installation nginx, String host) {
        this.nginx = nginx;
        this.host = host;
        this.ingresses = nginx.ingressesOf(host);
        FieldRef cause = null;
        for (IngressPart ingress : ingresses) {
            for (IngressPath path : ingress.pathsOf(host).toList()) {
                if (winners.putIfAbsent(Spot.of(path), path) == null && cause == null) {
                    cause = Location.asksForPatterns(
                            ingress.annotations(), Spot.of(path).path());
                }
            }
            for (AnnotationEntry entry : nginx.gateway().annotations()) {
                if (entry.scope() != AnnotationEntry.Scope.INGRESS) {
                    Annotations.Use.of(entry, entry.names(), ingress.annotations())
                            .ifPresent(use -> shared.putIfAbsent(entry, use));
                }
            }
        }
        this.patterns = cause;
        this.certificate = host.isEmpty()
                ? null
                : Stream.concat(
                                ingresses.stream(),
                                nginx.ingressesOf("*" + host.substring(Math.max(0, host.indexOf('.')))).stream())
                        .filter(IngressPart::tls)
                        .findFirst()
                        .map(ingress -> new FieldRef(ingress.ref(), "spec.tls"))
                        .orElse(null);
        // Where TLS ends at a load balancer, clients use HTTPS although the host has no certificate here.
        this.secured = certificate != null
                || ingresses.stream()
                        .anyMatch(ingress -> ingress.tls() || Location.forcesHttps(nginx, ingress.annotations()));
        this.rootOwner = oldest(ingresses, ingress -> !host.isEmpty() || ingress.isCatchAll());
        this.appRootOwner =
                oldest(ingresses, ingress -> ingress.annotations().get(APP_ROOT).startsWith("/"));
        this.aliasOwner = oldest(ingresses, ingress -> ingress.annotations().has(NginxController.ALIAS));
        this.wwwOwner = oldest(
                ingresses,
                ingress -> Hostnames.isExact(host) && ingress.annotations().flag(NginxController.WWW, false));
    }

    private static @Nullable IngressPart oldest(List<IngressPart> ingresses, Predicate<IngressPart> wanted) {
        return ingresses.stream().filter(wanted).findFirst().orElse(null);
    }

    Installation nginx() {
        return nginx;
    }

    List<IngressPart> ingresses() {
        return ingresses;
    }

    /** The annotation that makes every path of the host a pattern. */
    Optional<FieldRef> patterns() {
        return Optional.ofNullable(patterns);
    }

    Optional<FieldRef> certificate() {
        return Optional.ofNullable(certificate);
    }

    Optional<IngressPath> winner(Spot spot) {
        return Optional.ofNullable(winners.get(spot));
    }

    /** Of an annotation that holds for more than its own Ingress, that of the oldest. */
    Optional<Annotations.Use> shared(AnnotationEntry entry) {
        return Optional.ofNullable(shared.get(entry));
    }

    /** An Ingress that gives the host more names has the routes of all the host's Ingresses under those. */
    List<Route> routes(IngressPart ingress) {
        List<Route> routes = new ArrayList<>(routes(ingress, host, null));
        if (ingress.equals(aliasOwner)) {
            Origin origin = new Origin(
                    Origin.Aspect.MATCH,
                    ingress.annotations().field(NginxController.ALIAS),
                    "add the alias to the hostnames of the routes");
            NginxController.aliases(ingress).stream()
                    .filter(this::isFree)
                    .forEach(alias -> ingresses.forEach(each -> routes.addAll(routes(each, alias, origin))));
        }
        if (ingress.equals(wwwOwner) && isFree(NginxController.wwwTwin(host))) {
            Rule rule = extra(
                            ingress,
                            NginxController.WWW,
                            Location.Extra.WWW,
                            "add a route for that host, with a RequestRedirect that has hostname and statusCode")
                    .redirecting(UrlChange.toHost(host, nginx.keys().number("http-redirect-code", 308)))
                    .rule();
            nginx.gateway()
                    .listeners()
                    .forEach(listener -> routes.add(new Route(
                            ingress.ref(),
                            listener,
                            List.of(NginxController.wwwTwin(host)),
                            true,
                            List.of(rule),
                            "",
                            (same, own) -> OwnGuards.legs(nginx.model(), own, OwnGuards.NONE),
                            !secured)));
        }
        return routes;
    }

    private boolean isFree(String name) {
        return nginx.ingressesOf(name).isEmpty();
    }

    private List<Route> routes(IngressPart ingress, String name, @Nullable Origin alias) {
        List<Location> locations = new ArrayList<>(1);
        ingress.pathsOf(host).forEach(path -> locations.add(new Location(this, ingress, path)));
        if (ingress.equals(rootOwner) && winner(new Spot("/", false)).isEmpty()) {
            locations.add(new Location(this, ingress, ingress.fallback()));
        }
        List<Route> routes = new ArrayList<>(2);
        for (Listener listener : nginx.gateway().listeners()) {
            List<Rule> rules = new ArrayList<>(1);
            Map<Integer, Location> byPlace = new HashMap<>();
            for (Location location : locations) {
                for (Rule rule : location.rules(listener.port().scheme())) {
                    rules.add(
                            alias == null
                                    ? rule.oneLabelOf(host)
                                    : RuleDraft.of(rule).because(alias).rule());
                    byPlace.put(rule.place(), location);
                }
            }
            if (ingress.equals(appRootOwner)) {
                rules.add(extra(
                                ingress,
                                APP_ROOT,
                                Location.Extra.APP_ROOT,
                                "add a rule for the exact path /, with a RequestRedirect that has replaceFullPath")
                        .matching(TextMatch.exact("/"), 1)
                        .ranked(1)
                        .redirecting(UrlChange.toPath(ingress.annotations().get(APP_ROOT), 302))
                        .rule()
                        .oneLabelOf(alias == null ? host : ""));
            }
            routes.add(new Route(
                    ingress.ref(),
                    listener,
                    List.of(name),
                    true,
                    List.copyOf(rules),
                    "",
                    (same, rule) -> {
                        Location location = byPlace.get(rule.place());
                        return OwnGuards.legs(
                                nginx.model(),
                                rule,
                                location == null ? OwnGuards.NONE : location.guards(listener, rule));
                    },
                    !secured));
        }
        return routes;
    }

    private static RuleDraft extra(IngressPart ingress, String annotation, Location.Extra kind, String advice) {
        FieldRef field = ingress.annotations().field(annotation);
        return new RuleDraft(field, ingress.seniority(), 0)
                .named(kind.word(), kind.place(ingress, 0))
                .because(new Origin(Origin.Aspect.REDIRECT, field, advice));
    }
}
