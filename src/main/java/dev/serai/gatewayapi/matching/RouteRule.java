package dev.serai.gatewayapi.matching;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.RuleNames;
import dev.serai.gatewayapi.Seniority;
import dev.serai.resource.Json;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One rule of a route of any kind. A rule of a TLS, TCP or UDP route matches everything.
 *
 * @param place in {@code spec.rules}, from 0
 */
public record RouteRule(
        Ref route,
        Seniority seniority,
        String name,
        int place,
        List<RuleMatch> matches,
        List<RuleFilter> filters,
        List<BackendRef> backends,
        Optional<UrlChange> redirect,
        Optional<UrlChange> rewrite) {

    public static List<RouteRule> allOf(Resource route) {
        return allOf(route.ref(), route.json());
    }

    /** @throws MalformedException if a field has the wrong type. No regular expression is compiled yet. */
    public static List<RouteRule> allOf(Ref route, Json object) {
        List<Json> written = RuleNames.rules(route.kind(), object.get("spec"));
        List<String> names = RuleNames.of(written);
        Seniority seniority = Seniority.of(object);
        List<RouteRule> rules = new ArrayList<>(written.size());
        for (Json rule : written) {
            List<Json> matches = rule.get("matches").items();
            List<RuleFilter> filters = RuleFilter.allOf(rule);
            rules.add(new RouteRule(
                    route,
                    seniority,
                    names.get(rules.size()),
                    rules.size(),
                    (matches.isEmpty() ? List.of(Json.ABSENT) : matches)
                            .stream()
                                    .map(match -> RuleMatch.of(route.kind(), match))
                                    .toList(),
                    filters,
                    rule.get("backendRefs").items().stream()
                            .map(backend -> BackendRef.of(backend, route.namespace()))
                            .toList(),
                    UrlChange.among(filters, "RequestRedirect"),
                    UrlChange.among(filters, "URLRewrite")));
        }
        return rules;
    }

    /** Whether it sees requests, rather than connections. */
    public boolean isHttp() {
        return route.kind().equals(GatewayApi.HTTP_ROUTE) || route.kind().equals(GatewayApi.GRPC_ROUTE);
    }

    /** Each in words; none for a rule that sees only connections. */
    public List<String> shownMatches() {
        return isHttp() ? matches.stream().map(RuleMatch::toString).toList() : List.of();
    }

    public boolean isSame(RouteRule other) {
        return place == other.place && route.equals(other.route);
    }

    public String locator() {
        return route.locator() + "#" + name;
    }

    /** Such as {@code HTTPRoute shop/cart#rule-1}. */
    @Override
    public String toString() {
        return route + "#" + name;
    }
}
