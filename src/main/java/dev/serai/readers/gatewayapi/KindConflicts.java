package dev.serai.readers.gatewayapi;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.Profile;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Finding;
import dev.serai.resource.Kind;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Where an HTTPRoute and a GRPCRoute share a hostname on a listener, some gateways accept only the senior one. */
final class KindConflicts {
    record Conflict(Ref loser, Ref winner, String hostname, Listener listener) {
        String rejection() {
            return "%s is not tried, as it shares a hostname with the senior %s; some implementations serve both kinds"
                    .formatted(loser, winner);
        }

        Finding finding() {
            return Finding.error(
                    FieldRef.of(loser),
                    Reason.Conflicted,
                    "%s also serves %s on %s, and comes first by age, then name; give HTTP and gRPC a hostname each, or use HTTPRoutes for both"
                            .formatted(winner, Hostnames.named(hostname), listener));
        }
    }

    private record Claim(Kind kind, String hostname) {}

    private KindConflicts() {}

    static boolean arePossible(Model model) {
        return model.memo(
                KindConflicts.class,
                () -> !model.all(GatewayApi.GRPC_ROUTE).isEmpty()
                        && model.gateways().stream()
                                .anyMatch(gateway -> gateway.profile().has(Profile.Quirk.KINDS_CONFLICT)));
    }

    static Optional<Conflict> lost(Model model, Entrance entrance, Ref route) {
        return arePossible(model) && entrance.profile().has(Profile.Quirk.KINDS_CONFLICT)
                ? Optional.ofNullable(
                        model.memo(entrance, () -> on(model, entrance)).get(route))
                : Optional.empty();
    }

    private static Map<Ref, Conflict> on(Model model, Entrance entrance) {
        Listener listener = entrance.listener();
        Map<Claim, Ref> claimed = new HashMap<>();
        Map<Claim, Ref> claimedBelow = new HashMap<>();
        Map<Ref, Conflict> conflicts = new HashMap<>();
        List<RoutePart> seniorFirst = RoutePart.naming(model, listener.node().object())
                .filter(route -> List.of(GatewayApi.HTTP_ROUTE, GatewayApi.GRPC_ROUTE)
                        .contains(route.ref().kind()))
                .sorted(Comparator.comparing(RoutePart::seniority).thenComparing(Part::ref))
                .toList();
        for (RoutePart route : seniorFirst) {
            Ref ref = route.ref();
            Kind rival = ref.kind().equals(GatewayApi.HTTP_ROUTE) ? GatewayApi.GRPC_ROUTE : GatewayApi.HTTP_ROUTE;
            List<String> hosts = new Attachments(model, route)
                    .seats().stream()
                            .filter(seat -> seat.entrance() == entrance)
                            .flatMap(seat -> seat.hostnames().stream())
                            .map(host -> Hostnames.narrower(listener.hostname(), host))
                            .toList();
            Optional<Conflict> conflict = hosts.stream()
                    .flatMap(host -> Stream.concat(
                                    Hostnames.covering(host).stream()
                                            .map(wider -> claimed.get(new Claim(rival, wider))),
                                    Stream.ofNullable(claimedBelow.get(new Claim(rival, host))))
                            .filter(Objects::nonNull)
                            .map(winner -> new Conflict(ref, winner, host, listener)))
                    .findFirst();
            conflict.ifPresent(lost -> conflicts.put(ref, lost));
            for (String host : conflict.isPresent() ? List.<String>of() : hosts) {
                claimed.putIfAbsent(new Claim(ref.kind(), host), ref);
                Hostnames.covering(host).forEach(wider -> claimedBelow.putIfAbsent(new Claim(ref.kind(), wider), ref));
            }
        }
        return conflicts;
    }
}
