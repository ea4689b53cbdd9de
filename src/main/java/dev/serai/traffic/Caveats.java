package dev.serai.traffic;

import dev.serai.model.Hostnames;
import dev.serai.model.Key;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Origin;
import dev.serai.model.Profile;
import dev.serai.model.Request;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.model.TextMatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What one answer assumes, and where a gateway may do otherwise. */
record Caveats(Model model, Router router, HostTable table, Delivery delivery) {
    List<String> all() {
        Request request = table.normalised(delivery.request());
        Listener entry = table.entry();
        if (router.isMisdirected(entry, request.host())) {
            return List.of("the SNI chose this listener, but the Host header "
                    + router.covering(request.port(), request.host()).stream()
                            .findFirst()
                            .map(owner -> "belongs to " + owner)
                            .orElse("matches none"));
        }
        List<String> caveats = new ArrayList<>();
        Optional.of(router.gateway().presumption())
                .filter(why -> !why.isEmpty())
                .ifPresent(caveats::add);
        table.groups().stream()
                .flatMap(group -> group.routes().stream())
                .flatMap(route -> route.rules().stream())
                .flatMap(rule -> rule.matches().stream()
                        .flatMap(match -> match.fault().stream())
                        .map(fault -> rule + " has a match that is left out, since " + fault))
                .distinct()
                .forEach(caveats::add);
        boolean unspecified = table.profile().has(Profile.Quirk.UNSPECIFIED);
        if (unspecified) {
            keptOut(request, caveats);
        }
        Hostnames.covering(request.host()).stream()
                .flatMap(hostname -> model.find(Key.hostname(hostname)).stream())
                .flatMap(part -> model.routes(part).stream())
                .filter(route -> route.listener() == entry && !route.isServed())
                .map(Route::rejection)
                .distinct()
                .forEach(caveats::add);
        if (entry.isHttp()
                && unspecified
                && (request.path().contains("//") || request.path().contains("%"))) {
            caveats.add(
                    "the path is matched as it is written; many implementations first merge slashes or decode escapes");
        } else if (!unspecified && !request.path().equals(delivery.request().path())) {
            caveats.add("the gateway normalises the path to " + request.path() + "; it may redirect there instead");
        }
        Candidate winner = delivery.winner();
        if (winner != null) {
            delivery.rivals().stream()
                    .limit(1)
                    .forEach(rival -> caveats.add("the profile cannot tell whether %s or %s takes the request"
                            .formatted(winner.rule(), rival.rule())));
            if (unspecified) {
                leftOpen(winner, request, caveats);
            }
            if (table.profile().has(Profile.Quirk.LOOSELY_JOINED)) {
                table.matching(request).stream()
                        .filter(loser ->
                                !loser.route().object().equals(winner.route().object()))
                        .limit(1)
                        .forEach(
                                loser -> caveats.add(
                                        loser.rule()
                                                + " matches too, and the gateway does not promise the order in which it joins the two"));
            }
            ofBackends(winner.rule(), caveats);
        }
        return caveats;
    }

    /** The rules that would have a say, but for the isolation of listeners. */
    private void keptOut(Request request, List<String> caveats) {
        Candidate own = delivery.winner();
        String host = table.entry().isHttp() ? request.host() : request.server();
        for (Listener wider :
                router.covering(request.port(), host).stream().skip(1).toList()) {
            List<RouteGroup> groups = Hostnames.covering(host).stream()
                    .flatMap(hostname -> router.group(wider, hostname).stream())
                    .toList();
            Candidate rival = new HostTable(table.profile(), wider, groups).winner(request);
            if (rival != null
                    && (own == null
                            || !own.rule().isSame(rival.rule())
                                    && Ranking.of(table.profile()).compare(own, rival) >= 0)) {
                caveats.add(
                        "%s on %s is not tried, as this listener owns the host; an implementation without listener isolation may let it win"
                                .formatted(rival.rule(), wider));
            }
        }
    }

    /** The choices that Gateway API leaves to the implementation. */
    private void leftOpen(Candidate winner, Request request, List<String> caveats) {
        if (!winner.hostname().equals(table.groups().get(0).hostname())) {
            caveats.add("routes with a more specific hostname have no rule for this request, so it falls through to "
                    + Hostnames.named(winner.hostname()) + "; some implementations answer 404 instead");
        }
        table.matching(request).stream()
                .filter(loser -> !loser.rule().isSame(winner.rule()))
                .flatMap(loser -> doubt(winner, loser).stream())
                .limit(1)
                .forEach(caveats::add);
    }

    private Optional<String> doubt(Candidate winner, Candidate loser) {
        boolean regex = Stream.of(winner, loser)
                .map(Candidate::written)
                .anyMatch(match -> match.call() == null && match.path().type() == TextMatch.Type.REGEX);
        if (winner.hostname().equals(loser.hostname())) {
            return Optional.of(
                            "the rank of a regular expression decided against " + loser.rule()
                                    + ", and each implementation chooses that rank; Serai puts it between exact paths and prefixes")
                    .filter(any -> regex
                            && !winner.written().path().equals(loser.written().path()));
        }
        Candidate narrowed =
                new Candidate(loser.route(), winner.hostname(), loser.rule(), loser.written(), loser.match());
        return Optional.of("the route's own hostname decided against " + loser.rule()
                        + "; an implementation that first narrows each to the listener's lets that rule win")
                .filter(any -> winner.servedHostname().equals(loser.servedHostname())
                        && Ranking.of(table.profile()).compare(narrowed, winner) < 0);
    }

    private void ofBackends(Rule rule, List<String> caveats) {
        rule.origins().stream()
                .filter(origin -> origin.aspect() == Origin.Aspect.UNMODELLED)
                .map(Origin::advice)
                .forEach(caveats::add);
        delivery.backends().stream()
                .filter(backend -> !backend.isService())
                .forEach(backend -> caveats.add(backend + " is not a Service, and is taken to exist"));
        delivery.shares().stream()
                .filter(Share::excused)
                .forEach(share ->
                        caveats.add(share.backend() + " is not among the objects, and is taken to be kept elsewhere"));
        if (!delivery.isForwarded()
                && rule.redirect() == null
                && rule.filters().stream().anyMatch(filter -> filter.type().equals("ExtensionRef"))) {
            caveats.add("an ExtensionRef filter may answer the request itself");
        }
    }
}
