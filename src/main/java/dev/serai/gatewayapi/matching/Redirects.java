package dev.serai.gatewayapi.matching;

import dev.serai.resource.Finding;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds redirects that never end, and routes that are served in plain text in spite of a redirect to HTTPS. */
final class Redirects {
    /** Browsers give up after as many. */
    private static final int MOST_HOPS = 20;

    private final GatewayRouter gateway;
    private final Map<Ref, Finding> loops = new LinkedHashMap<>();
    private final Map<Ref, Finding> bypasses = new LinkedHashMap<>();
    private final Map<MatchIndex, Boolean> upgrading = new WeakHashMap<>();
    private final Set<Ref> onHttps = new HashSet<>();

    Redirects(GatewayRouter gateway) {
        this.gateway = gateway;
        gateway.listeners().stream()
                .filter(listener -> listener.port().scheme() == Scheme.HTTPS)
                .forEach(listener -> listener.routes()
                        .forEach(route -> onHttps.add(route.source().ref())));
    }

    /** @param host one that the hostname matches on this listener, whose rules are given */
    void judge(ListenerRouter listener, String hostname, String host, HostRules rules) {
        Set<Ref> strays = listener.port().scheme() == Scheme.HTTP && upgrades(listener, host)
                ? listener.routesOf(hostname).stream()
                        .filter(route -> !route.pinned())
                        .map(route -> route.source().ref())
                        .filter(onHttps::contains)
                        .collect(Collectors.toSet())
                : Set.of();
        for (RouteRule rule : listener.index(hostname).rules()) {
            if (rule.redirect().isPresent()) {
                won(listener, host, rule, rules).forEach(this::follow);
            } else if (strays.contains(rule.route()) && !rule.backends().isEmpty()) {
                won(listener, host, rule, rules).forEach(request -> bypass(listener, request, rule, rules));
            }
        }
    }

    List<Finding> findings() {
        return Stream.concat(loops.values().stream(), bypasses.values().stream())
                .toList();
    }

    private boolean upgrades(ListenerRouter listener, String host) {
        return HostPatterns.covering(host).stream()
                .filter(listener.routeHostnames()::contains)
                .map(listener::index)
                .anyMatch(index -> upgrading.computeIfAbsent(
                        index, key -> key.rules().stream().anyMatch(Redirects::upgrades)));
    }

    private static boolean upgrades(RouteRule rule) {
        return rule.redirect()
                .filter(redirect -> redirect.scheme().equals("https"))
                .isPresent();
    }

    private static Stream<WebRequest> won(ListenerRouter listener, String host, RouteRule rule, HostRules rules) {
        return rule.matches().stream()
                .flatMap(match -> Witnesses.of(listener.port(), host, match).stream())
                .filter(request -> rules.winner(request)
                        .filter(winner -> winner.rule().isSame(rule))
                        .isPresent());
    }

    private void bypass(ListenerRouter listener, WebRequest request, RouteRule rule, HostRules rules) {
        // An ACME challenge has to be answered in plain text.
        if (bypasses.containsKey(rule.route()) || request.path().startsWith("/.well-known/acme-challenge")) {
            return;
        }
        rules.matching(request).stream()
                .map(Contender::rule)
                .filter(loser -> upgrades(loser) && !loser.route().equals(rule.route()))
                .findFirst()
                .ifPresent(redirect -> bypasses.put(
                        rule.route(),
                        Finding.warning(
                                rule.route(),
                                "RedirectBypassed",
                                "%s serves %s in plain text on %s, ahead of the redirect to HTTPS in %s; set the parentRef's sectionName to the HTTPS listener"
                                        .formatted(rule.name(), request.url(), listener, redirect))));
    }

    private void follow(WebRequest first) {
        List<WebRequest> sent = new ArrayList<>();
        List<RouteRule> redirecting = new ArrayList<>();
        WebRequest request = first;
        while (!sent.contains(request) && sent.size() < MOST_HOPS) {
            WebRequest current = request;
            Contender winner = gateway.entry(current)
                    .flatMap(listener -> listener.rulesFor(current.host()).winner(current))
                    .orElse(null);
            if (winner == null || winner.rule().redirect().isEmpty()) {
                return;
            }
            sent.add(current);
            redirecting.add(winner.rule());
            request = winner.rule().redirect().get().follow(current, winner.match());
        }
        int start = sent.indexOf(request);
        // A URL that grows at each hop never comes back, but its rule does. A long chain of rules is no loop.
        int from = start >= 0 ? start : MOST_HOPS / 2;
        for (int i = from; i < sent.size(); i++) {
            RouteRule rule = redirecting.get(i);
            if (start >= 0) {
                loop(
                        rule,
                        "following its redirect from " + sent.get(i).url() + " comes back to that URL"
                                + (sent.size() - start == 1
                                        ? ""
                                        : ", by way of "
                                                + sent.get(i + 1 < sent.size() ? i + 1 : start)
                                                        .url()));
            } else if (redirecting.stream().filter(rule::isSame).count() > 2) {
                loop(
                        rule,
                        "its redirects do not end: " + first.url() + " leads to "
                                + sent.get(1).url() + ", then " + sent.get(2).url());
            }
        }
    }

    private void loop(RouteRule rule, String how) {
        loops.putIfAbsent(
                rule.route(),
                Finding.error(
                        rule.route(),
                        "RedirectLoop",
                        "in " + rule.name() + ", " + how
                                + "; narrow its matches, or keep it off that listener with sectionName"));
    }
}
