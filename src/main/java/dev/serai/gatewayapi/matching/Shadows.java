package dev.serai.gatewayapi.matching;

import dev.serai.resource.Finding;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the rules that no request can reach on some listener and hostname. It names none that one can. */
final class Shadows {
    private static final String REASON = "RuleShadowed";

    private record Place(GatewayPort port, String hostname, Ref route, int rule) {}

    /** @param byHostname whether only routes with a more specific hostname keep requests from it */
    private record Shadow(Place place, Finding finding, boolean byHostname) {}

    private final List<Shadow> shadows = new ArrayList<>();
    private final Set<Place> reached = new HashSet<>();
    private final List<Finding> isolated = new ArrayList<>();
    private final Map<ListenerRouter, Set<Ref>> routesOn = new HashMap<>();

    /** @param rules of a host that the rule's hostname matches, and no narrower one */
    void judge(ListenerRouter listener, String hostname, RouteRule rule, HostRules rules) {
        Place place = new Place(listener.port(), hostname, rule.route(), rule.place());
        List<Contender> usable = rule.matches().stream()
                .filter(match -> match.fault().isEmpty())
                .map(match -> new Contender(hostname, rule, match))
                .toList();
        List<Contender> winners = usable.stream()
                .map(own -> rules.covering(own.match()).orElse(own))
                .toList();
        if (usable.isEmpty()
                || winners.stream().anyMatch(winner -> winner.rule().isSame(rule))) {
            reached.add(place);
            return;
        }
        Contender winner = winners.get(0);
        boolean byHostname = winners.stream().noneMatch(each -> each.hostname().equals(hostname));
        String message = "no request for %s on %s reaches %s: %s takes %s, because %s; %s"
                .formatted(
                        HostPatterns.named(HostPatterns.shared(listener.hostname(), hostname)
                                .orElseThrow()),
                        listener,
                        rule.name(),
                        winner.rule(),
                        rule.isHttp() ? usable.get(0).match() : "every connection",
                        usable.get(0).losesTo(winner),
                        byHostname
                                ? "give this route that hostname too"
                                : "change the matches or hostnames of one, or delete one");
        shadows.add(new Shadow(place, Finding.warning(rule.route(), REASON, message), byHostname));
    }

    /** The routes with this hostname get none of its requests on the listener, since another owns it. */
    void isolated(ListenerRouter listener, String hostname, ListenerRouter owner) {
        Set<Ref> served = routesOn.computeIfAbsent(
                owner,
                key -> key.routes().stream().map(route -> route.source().ref()).collect(Collectors.toSet()));
        for (AttachedRoute route : listener.routesOf(hostname)) {
            if (!served.contains(route.source().ref())) {
                isolated.add(Finding.warning(
                        route.source().ref(),
                        REASON,
                        "no request for %s reaches it on %s: %s takes them all, because its hostname %s is more specific; attach the route to that listener"
                                .formatted(hostname, listener, owner, owner.hostname())));
            }
        }
    }

    /** One for each rule. A fallback that another listener of the port reaches is meant to give way here. */
    List<Finding> findings() {
        Map<List<Object>, Finding> byRule = new LinkedHashMap<>();
        shadows.stream()
                .filter(shadow -> !shadow.byHostname || !reached.contains(shadow.place))
                .forEach(shadow -> byRule.putIfAbsent(List.of(shadow.place.route, shadow.place.rule), shadow.finding));
        return Stream.concat(isolated.stream(), byRule.values().stream()).toList();
    }
}
