package dev.serai.traffic;

import dev.serai.gatewayapi.matching.Contender;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.gatewayapi.matching.RuleFilter;
import dev.serai.policy.Denial;
import dev.serai.policy.Protections;
import dev.serai.resource.Ref;
import dev.serai.topology.PolicyPath;
import dev.serai.topology.Routing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One Gateway's answer for a request, with its reasons.
 *
 * @param losers the other rules that match, in order of precedence
 * @param caveats where an implementation may do otherwise
 * @param misses if no rule matches, those that come nearest
 * @param path with the policies that apply
 */
public record Answer(
        Delivery delivery,
        List<Loser> losers,
        List<String> caveats,
        List<Miss> misses,
        PolicyPath path,
        Protections protections) {
    public record Loser(Contender contender, String because) {}

    /** @param rule null if the whole route misses */
    public record Miss(Ref route, @Nullable RouteRule rule, String because) {}

    /** How a policy answers in the rule's place, whoever sends the request. */
    public Optional<Denial> denial() {
        return delivery.rule().map(rule -> protections.denial());
    }

    private boolean failsClosed() {
        return denial().filter(denial -> denial.status() == 500).isPresent();
    }

    Map<String, @Nullable Object> toJson() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("gateway", delivery.gateway().locator());
        json.put("listener", Routing.node(delivery.listener()).locator());
        json.put("rule", delivery.rule().map(RouteRule::locator).orElse(null));
        json.put("outcome", (failsClosed() ? Disposition.ERROR : delivery.disposition()).toString());
        json.put(
                "status",
                failsClosed() ? Integer.valueOf(500) : delivery.status().orElse(null));
        denial().ifPresent(denial ->
                json.put("refused", new TreeMap<>(Map.of("status", denial.status(), "because", denial.why()))));
        json.put("location", delivery.location().orElse(null));
        json.put("backends", delivery.shares().stream().map(this::backend).toList());
        json.put(
                "filters",
                delivery.rule().stream()
                        .flatMap(rule -> rule.filters().stream())
                        .map(RuleFilter::type)
                        .toList());
        json.put(
                "losers",
                losers.stream()
                        .map(loser -> reason(loser.contender.rule().locator(), loser.because))
                        .toList());
        json.put(
                "misses",
                misses.stream()
                        .map(miss ->
                                reason(miss.rule == null ? miss.route.locator() : miss.rule.locator(), miss.because))
                        .toList());
        json.put(
                "caveats",
                Stream.concat(caveats.stream(), protections.caveats().stream()).toList());
        json.put("policies", path.policiesJson());
        json.put("protection", protections.toJson());
        return json;
    }

    private Map<String, @Nullable Object> backend(Share share) {
        Map<String, @Nullable Object> json = share.toJson();
        if (delivery.listener().isHttp()) {
            json.put("host", delivery.forwardedHost(share.backend()));
            json.put("path", delivery.forwardedPath(share.backend()));
        }
        return json;
    }

    private static Map<String, String> reason(String rule, String because) {
        Map<String, String> json = new LinkedHashMap<>();
        json.put("rule", rule);
        json.put("because", because);
        return json;
    }
}
