package dev.serai.traffic;

import dev.serai.gatewayapi.matching.HostPatterns;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.gatewayapi.matching.RuleMatch;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.resource.Json;
import dev.serai.resource.Ref;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Names the known way in which Traefik departs from the CRDs' text, or makes a choice of its own, for one request. */
record TraefikDepartures(WebRequest request, Json answer, String theirs, Map<String, Json> routes) {
    static final String UNEXPLAINED = "unexplained";

    String verdict() {
        String ours = TraefikComparison.name(answer);
        if (theirs.equals(ours)) {
            return theirs.equals("404") ? "both 404" : "same rule";
        }
        if (!theirs.contains("#")) {
            return UNEXPLAINED;
        }
        if (matching(theirs).isEmpty()) {
            return written(theirs).toString().contains("RegularExpression")
                    ? "a regular expression matches part of the text"
                    : UNEXPLAINED;
        }
        Optional<String> because = answer.get("losers").items().stream()
                .filter(loser -> TraefikComparison.name(loser).equals(theirs))
                .map(loser -> loser.get("because").text())
                .findFirst();
        return because.map(reason -> ranking(reason, ours))
                .orElse(isOnWiderListener() ? "listeners are not isolated" : UNEXPLAINED);
    }

    private String ranking(String because, String ours) {
        if (because.contains("hostname")) {
            return "the hostname counts after the path";
        }
        if (because.contains("as specific")) {
            return "ties do not go by age and name";
        }
        if (List.of(theirs, ours).stream()
                .anyMatch(rule -> written(rule).toString().contains("RegularExpression"))) {
            return "regular expressions have another rank";
        }
        if (because.contains("exact")) {
            return UNEXPLAINED;
        }
        if (written(theirs).get("matches").items().stream()
                .anyMatch(match -> match.get("path", "value").text().matches(".+/"))) {
            return "a prefix's trailing slash counts as length";
        }
        boolean asksForMore = matching(theirs).stream()
                .anyMatch(match -> !match.method().isEmpty() || !match.fields().isEmpty());
        return because.contains("is longer") && asksForMore
                ? "a method or headers outweigh a longer prefix"
                : UNEXPLAINED;
    }

    private boolean isOnWiderListener() {
        String section = route(theirs)
                .get("spec", "parentRefs")
                .items()
                .get(0)
                .get("sectionName")
                .text();
        return !section.isEmpty()
                && !answer.get("listener").text().endsWith("#" + section)
                && HostPatterns.covers(
                        RandomRoutes.LISTENER_HOSTS.get(Integer.parseInt(section.substring(1))), request.host());
    }

    private List<RuleMatch> matching(String rule) {
        return RouteRule.allOf(Ref.of(route(rule)), route(rule)).get(place(rule)).matches().stream()
                .filter(match -> match.matches(request))
                .toList();
    }

    private Json written(String rule) {
        return route(rule).get("spec", "rules").items().get(place(rule));
    }

    private Json route(String rule) {
        return routes.get(rule.replaceFirst("#.*", ""));
    }

    private static int place(String rule) {
        return Integer.parseInt(rule.replaceFirst(".*-", "")) - 1;
    }
}
