package dev.serai.traffic;

import dev.serai.gatewayapi.matching.HostPatterns;
import dev.serai.gatewayapi.matching.HostRules;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.gatewayapi.matching.TextMatch;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.resource.Ref;
import dev.serai.topology.Routing;
import dev.serai.topology.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rules and routes that come nearest to a request which none takes. */
record Misses(Routing routing, ListenerRouter listener, WebRequest request) {
    private static final int SHOWN = 5;

    private record Near(RouteRule rule, List<String> unmet, int distance) {}

    List<Answer.Miss> among(HostRules rules) {
        Set<String> seen = new HashSet<>();
        List<Answer.Miss> misses = new ArrayList<>();
        String host = listener.hostOf(request);
        routing.unattached(host).stream()
                .limit(SHOWN)
                .forEach(route -> misses.add(new Answer.Miss(route, null, whyUnattached(routing, route))));
        rules.rules()
                .flatMap(rule -> rule.matches().stream()
                        .filter(match -> match.fault().isEmpty())
                        .map(match -> new Near(rule, match.unmet(request), distance(match.path()))))
                .sorted(Comparator.comparingInt(Near::distance).thenComparing(near -> near.unmet.size()))
                .filter(near -> seen.add(near.rule.locator()))
                .limit(SHOWN)
                .forEach(near -> misses.add(
                        new Answer.Miss(near.rule.route(), near.rule, "it needs " + String.join(" and ", near.unmet))));
        if (misses.isEmpty()) {
            listener.routeHostnames().stream()
                    .filter(hostname -> !HostPatterns.covers(hostname, host) && Spelling.close(host, hostname))
                    .limit(SHOWN)
                    .forEach(hostname -> misses.add(new Answer.Miss(
                            listener.routesOf(hostname).get(0).source().ref(), null, "it needs hostname " + hostname)));
        }
        return misses;
    }

    static String whyUnattached(Routing routing, Ref route) {
        return routing.unfollowed(route).stream().findFirst().orElse("no listener admits it; `serai explain` says why");
    }

    /** Below any other if the path matches; otherwise lower for a longer common start, whatever its case. */
    private int distance(TextMatch path) {
        if (path.matches(request.path())) {
            return Integer.MIN_VALUE;
        }
        int common = 0;
        while (path.value().regionMatches(true, common, request.path(), common, 1)) {
            common++;
        }
        return -common;
    }
}
