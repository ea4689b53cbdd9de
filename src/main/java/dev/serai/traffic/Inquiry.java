package dev.serai.traffic;

import dev.serai.gatewayapi.matching.Contender;
import dev.serai.gatewayapi.matching.GatewayRouter;
import dev.serai.gatewayapi.matching.HostPatterns;
import dev.serai.gatewayapi.matching.HostRules;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.topology.Routing;
import dev.serai.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Works out one Gateway's answer for a request that has reached a listener. */
record Inquiry(Topology topology, GatewayRouter gateway, ListenerRouter listener, WebRequest request) {
    Answer answer() {
        String host = listener.hostOf(request);
        ListenerRouter owner = gateway.owner(request.port(), host).orElse(null);
        if (owner != listener) {
            Delivery refused = new Delivery(gateway.gateway(), listener, request, null, owner != null, List.of());
            String why = "the SNI chose this listener, but the Host header "
                    + (owner == null ? "matches none" : "belongs to " + owner);
            return answer(refused, List.of(), List.of(why), List.of());
        }
        HostRules rules = listener.rulesFor(host);
        Delivery delivery = Delivery.of(topology.routing(), gateway.gateway(), listener, rules, request);
        List<String> caveats = new ArrayList<>(rules.faults());
        caveats.addAll(keptOut(host));
        if (listener.isHttp()
                && (request.path().contains("//") || request.path().contains("%"))) {
            caveats.add(
                    "the path is matched as it is written; many implementations first merge slashes or decode escapes");
        }
        Contender winner = delivery.winner();
        if (winner == null) {
            return answer(delivery, List.of(), caveats, new Misses(topology.routing(), listener, request).among(rules));
        }
        List<Contender> beaten = rules.matching(request).stream().skip(1).toList();
        if (rules.fellThrough(request)) {
            caveats.add("routes with a more specific hostname have no rule for this request, so it falls through to "
                    + HostPatterns.named(winner.hostname()) + "; some implementations answer 404 instead");
        }
        beaten.stream().flatMap(loser -> doubt(winner, loser).stream()).limit(1).forEach(caveats::add);
        caveats.addAll(aboutBackends(delivery, winner.rule()));
        return answer(
                delivery,
                beaten.stream()
                        .map(loser -> new Answer.Loser(loser, loser.losesTo(winner)))
                        .toList(),
                caveats,
                List.of());
    }

    private Answer answer(
            Delivery delivery, List<Answer.Loser> losers, List<String> caveats, List<Answer.Miss> misses) {
        Passage passage = Passage.of(delivery, topology.guards());
        return new Answer(delivery, losers, caveats, misses, passage.guard().path(), passage.protections());
    }

    /** The rules that would have a say, but for the isolation of listeners or a conflict of kinds. */
    private List<String> keptOut(String host) {
        List<String> caveats = new ArrayList<>();
        Optional<RouteRule> own = listener.rulesFor(host).winner(request).map(Contender::rule);
        gateway.covering(request.port(), host).stream()
                .skip(1)
                .forEach(wider -> wider.rulesFor(host)
                        .winner(request)
                        .filter(rival -> own.filter(rival.rule()::isSame).isEmpty())
                        .filter(rival -> listener.rulesFor(host)
                                .winner(request)
                                .filter(winner -> winner.compareTo(rival) < 0)
                                .isEmpty())
                        .ifPresent(rival -> caveats.add(
                                "%s on %s is not tried, as this listener owns the host; an implementation without listener isolation may let it win"
                                        .formatted(rival.rule(), wider))));
        listener.conflicts().stream()
                .filter(conflict -> conflict.loser().hostnamesOn(host).stream()
                        .anyMatch(pattern -> HostPatterns.covers(pattern, host)))
                .forEach(conflict -> caveats.add(
                        "%s is not tried, as it shares a hostname with the senior %s; some implementations serve both kinds"
                                .formatted(conflict.loser().source().ref(), conflict.winner())));
        return caveats;
    }

    private Optional<String> doubt(Contender winner, Contender loser) {
        if (loser.losesByRegexRank(winner)) {
            return Optional.of("the rank of a regular expression decided against " + loser.rule()
                    + ", and each implementation chooses that rank; Serai puts it between exact paths and prefixes");
        }
        boolean sameHere = !winner.hostname().equals(loser.hostname())
                && HostPatterns.shared(listener.hostname(), winner.hostname())
                        .equals(HostPatterns.shared(listener.hostname(), loser.hostname()));
        return sameHere && new Contender(winner.hostname(), loser.rule(), loser.match()).compareTo(winner) < 0
                ? Optional.of("the route's own hostname decided against " + loser.rule()
                        + "; an implementation that first narrows each to the listener's lets that rule win")
                : Optional.empty();
    }

    private static List<String> aboutBackends(Delivery delivery, RouteRule rule) {
        List<String> caveats = new ArrayList<>();
        delivery.backends().stream()
                .filter(backend -> !Routing.isService(backend))
                .forEach(backend -> caveats.add(backend + " is not a Service, and is taken to exist"));
        if (!delivery.isForwarded()
                && rule.redirect().isEmpty()
                && rule.filters().stream().anyMatch(filter -> filter.type().equals("ExtensionRef"))) {
            caveats.add("an ExtensionRef filter may answer the request itself");
        }
        return caveats;
    }
}
