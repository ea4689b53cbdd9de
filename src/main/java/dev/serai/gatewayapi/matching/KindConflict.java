package dev.serai.gatewayapi.matching;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.Seniority;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An HTTPRoute and a GRPCRoute share a hostname on a listener, which then accepts only the senior one. */
public record KindConflict(AttachedRoute loser, Ref winner, String hostname) {
    private record Claim(Kind kind, String hostname) {}

    static List<KindConflict> among(List<AttachedRoute> routes, String listener) {
        Set<Kind> kinds = new HashSet<>();
        routes.forEach(route -> kinds.add(route.source().ref().kind()));
        if (!kinds.contains(GatewayApi.HTTP_ROUTE) || !kinds.contains(GatewayApi.GRPC_ROUTE)) {
            return List.of();
        }
        Map<Claim, Ref> claimed = new HashMap<>();
        Map<Claim, Ref> claimedBelow = new HashMap<>();
        List<KindConflict> conflicts = new ArrayList<>();
        for (AttachedRoute route : bySeniority(routes)) {
            Ref ref = route.source().ref();
            Kind rival = ref.kind().equals(GatewayApi.HTTP_ROUTE) ? GatewayApi.GRPC_ROUTE : GatewayApi.HTTP_ROUTE;
            List<String> hosts = route.hostnamesOn(listener).stream()
                    .flatMap(host -> HostPatterns.shared(listener, host).stream())
                    .toList();
            Optional<KindConflict> conflict = hosts.stream()
                    .flatMap(host -> Stream.concat(
                                    HostPatterns.covering(host).stream()
                                            .map(wider -> claimed.get(new Claim(rival, wider))),
                                    Stream.ofNullable(claimedBelow.get(new Claim(rival, host))))
                            .filter(Objects::nonNull)
                            .map(winner -> new KindConflict(route, winner, host)))
                    .findFirst();
            conflict.ifPresent(conflicts::add);
            for (String host : conflict.isPresent() ? List.<String>of() : hosts) {
                claimed.putIfAbsent(new Claim(ref.kind(), host), ref);
                HostPatterns.covering(host)
                        .forEach(wider -> claimedBelow.putIfAbsent(new Claim(ref.kind(), wider), ref));
            }
        }
        return conflicts;
    }

    // Each route is parsed once, and not at each comparison.
    private static List<AttachedRoute> bySeniority(List<AttachedRoute> routes) {
        return routes.stream()
                .map(route -> Map.entry(Seniority.of(route.source().json()), route))
                .sorted(Map.Entry.<Seniority, AttachedRoute>comparingByKey()
                        .thenComparing(each -> each.getValue().source().ref()))
                .map(Map.Entry::getValue)
                .toList();
    }
}
