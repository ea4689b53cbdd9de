package dev.serai.topology;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Listener;
import dev.serai.gatewayapi.RuleNames;
import dev.serai.policy.Region;
import dev.serai.resource.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The requests that a listener or a rule may get, as far as host, path and method tell. */
final class RuleRegions {
    private RuleRegions() {}

    static List<Region> of(@Nullable Listener listener) {
        return List.of(new Region(listener == null ? "" : listener.hostname(), port(listener), "/", true, ""));
    }

    /**
     * @param listener null if it is not known
     * @param position of the rule; negative for all
     */
    static List<Region> of(@Nullable Listener listener, Route route, Json object, int position) {
        List<Json> rules = RuleNames.rules(route.ref().kind(), object.get("spec"));
        List<Region> regions = new ArrayList<>();
        for (String host : hosts(listener == null ? "" : listener.hostname(), route.hostnames())) {
            for (Json rule : position < 0 ? rules : rules.subList(position, position + 1)) {
                List<Json> matches = rule.get("matches").items();
                for (Json match : matches.isEmpty() ? List.of(Json.ABSENT) : matches) {
                    regions.add(
                            route.ref().kind().equals(GatewayApi.GRPC_ROUTE)
                                    ? ofGrpc(host, port(listener), match.get("method"))
                                    : ofHttp(host, port(listener), match));
                }
            }
        }
        return regions;
    }

    // A regular expression is taken to match any path, which can only make an answer more guarded.
    private static Region ofHttp(String host, int port, Json match) {
        String type = match.get("path", "type").text("PathPrefix");
        String path = type.equals("RegularExpression")
                ? "/"
                : match.get("path", "value").text("/");
        return new Region(
                host, port, path, !type.equals("Exact"), match.get("method").text());
    }

    private static Region ofGrpc(String host, int port, Json match) {
        String service = match.get("type").text("Exact").equals("Exact")
                ? match.get("service").text()
                : "";
        String method = service.isEmpty() ? "" : match.get("method").text();
        return new Region(host, port, "/" + service + (method.isEmpty() ? "" : "/" + method), method.isEmpty(), "POST");
    }

    private static List<String> hosts(String listener, List<String> route) {
        if (route.isEmpty()) {
            return List.of(listener);
        }
        return route.stream()
                .filter(host -> isWithin(host, listener) || isWithin(listener, host))
                .map(host -> isWithin(host, listener) ? host : listener)
                .distinct()
                .toList();
    }

    /** @param outer a name, a wildcard, or empty for any */
    static boolean isWithin(String host, String outer) {
        return outer.isEmpty() || (outer.startsWith("*.") ? host.endsWith(outer.substring(1)) : host.equals(outer));
    }

    // Clients leave the usual port out of the Host header.
    private static int port(@Nullable Listener listener) {
        return listener == null || listener.port() == (listener.protocol().equals("HTTP") ? 80 : 443)
                ? 0
                : listener.port();
    }
}
