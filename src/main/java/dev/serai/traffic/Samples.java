package dev.serai.traffic;

import dev.serai.model.Defence;
import dev.serai.model.Doubt;
import dev.serai.model.FieldTest;
import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Match;
import dev.serai.model.Model;
import dev.serai.model.Port;
import dev.serai.model.Profile;
import dev.serai.model.Protection;
import dev.serai.model.Protections;
import dev.serai.model.Request;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.model.Way;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Requests that stand for all that one rule gets on one listener. Make one for each question; it is not thread-safe. */
public final class Samples {
    private final Model model;
    private final Witnesses witnesses = new Witnesses();

    /** @param complete false if some requests may behave like none of these */
    public record Found(List<Delivery> deliveries, boolean complete) {}

    public Samples(Model model) {
        this.model = model;
    }

    /**
     * The requests that a rule wins and that pass the tests: one for each way in which its guards, and the splitters, can
     * come out.
     */
    public Found wonBy(Route route, Rule rule, List<FieldTest> tests, List<FieldTest> splitters) {
        List<Delivery> deliveries = new ArrayList<>();
        boolean complete = true;
        Router router = Router.of(model, route.listener()).orElse(null);
        Way way = route.way(rule);
        for (String hostname : router == null
                ? List.<String>of()
                : hostnames(router, route, way, !tests.isEmpty() || !splitters.isEmpty())) {
            HostRegion region =
                    Objects.requireNonNull(router).region(route.listener().port(), hostname);
            HostTable table = router.table(region.port(), region.example()).orElseThrow();
            List<FieldTest> all = Stream.concat(way.distinctions(hostname).stream(), splitters.stream())
                    .toList();
            Set<Request> requests = new LinkedHashSet<>();
            for (Match written : rule.matches()) {
                for (Match match :
                        written.fault().isEmpty() ? Matching.of(written, table.profile()) : List.<Match>of()) {
                    for (Witnesses.Goal corner : corners(table, way, match, true)) {
                        Witnesses.Found found =
                                witnesses.reaching(region, List.of(table.winning(match), corner), tests, all);
                        requests.addAll(found.requests());
                        complete &= found.complete();
                    }
                }
            }
            requests.forEach(request -> router.deliver(table, request)
                    .filter(delivery ->
                            delivery.winner() != null && delivery.rule().isSame(rule))
                    .ifPresent(deliveries::add));
        }
        return new Found(deliveries, complete);
    }

    /** Its own, and the narrower ones under which its rules are tried too, if anything tells hosts apart. */
    private static List<String> hostnames(Router router, Route route, Way way, boolean asked) {
        List<String> own = route.servedHostnames();
        List<String> wide =
                own.stream().filter(hostname -> !Hostnames.isExact(hostname)).toList();
        if (wide.isEmpty()
                || !asked
                        && way.distinctions("").isEmpty()
                        && !isContested(router.gateway().profile(), way)) {
            return own;
        }
        Stream<String> others = router.gateway().listeners().stream()
                .filter(listener -> listener.port().equals(route.listener().port()))
                .flatMap(listener -> Stream.concat(
                        Stream.of(listener.hostname()),
                        router.gateway().profile().hosts() == Profile.Hosts.ALL
                                ? router.hostnames(listener).stream()
                                : Stream.empty()));
        return Stream.concat(
                        own.stream(),
                        others.filter(
                                hostname -> wide.stream().anyMatch(pattern -> Hostnames.covers(pattern, hostname))))
                .distinct()
                .toList();
    }

    private static boolean isContested(Profile profile, Way way) {
        return !profile.order().contains(Profile.Criterion.PLACE)
                || !profile.otherOrders().isEmpty()
                || !HostTable.rematched(way).isEmpty();
    }

    /** No further goal, and one for each part of a match where another rule may bear on the answer without winning. */
    static List<Witnesses.Goal> corners(HostTable table, Way way, Match match, boolean ofTies) {
        List<Witnesses.Goal> corners = new ArrayList<>(List.of(Witnesses.Goal.ANY));
        Defence own = way.defence();
        Predicate<Candidate> otherwise = other -> !own.equals(other.way().defence());
        if (ofTies && table.mayTie()) {
            table.overlapping(match).filter(otherwise).flatMap(table::rivalling).forEach(corners::add);
        }
        for (Profile vendor : own.rematched().keySet()) {
            corners.add(table.picking(vendor, null));
            table.groups()
                    .forEach(group -> group.rematchedBy(vendor)
                            .overlapping(match)
                            .filter(otherwise)
                            .forEach(rival -> corners.add(table.picking(vendor, rival.match()))));
        }
        return corners;
    }

    /** What guards all the requests of a way. A protection that only some of them have is conditional. */
    public Protections protections(Route route, Rule rule) {
        Way way = route.way(rule);
        Listener listener = route.listener();
        boolean contested = Router.of(model, listener)
                .filter(router -> isContested(router.gateway().profile(), way) || router.isPooled(listener))
                .isPresent();
        if (contested || !way.distinctions("").isEmpty()) {
            Found found = wonBy(route, rule, List.of(), List.of());
            Optional<Protections> all =
                    found.deliveries.stream().map(Delivery::protections).reduce(Protections::or);
            if (all.isPresent()) {
                return found.complete
                        ? all.get()
                        : new Doubt(
                                        route.object(),
                                        "the requests of " + rule + " are too intricate to try them all",
                                        Protection.OF_REQUESTS,
                                        true)
                                .castOn(all.get());
            }
        }
        // It gets no request, or its guards treat all alike.
        return protections(way, route.servedHostnames(), rule.matches());
    }

    /** What would guard the requests of a route without policies on a listener. */
    public Protections protections(Listener listener) {
        return protections(listener.way(), List.of(listener.hostname()), List.of(Match.ALL));
    }

    private Protections protections(Way way, List<String> hostnames, List<Match> matches) {
        Port port = way.listener().port();
        Stream<Request> requests = way.distinctions("").isEmpty()
                ? Stream.empty()
                : hostnames.stream()
                        .flatMap(hostname -> matches.stream()
                                .flatMap(match -> witnesses
                                        .passing(
                                                HostRegion.of(port, hostname, any -> false),
                                                match.tests(),
                                                way.distinctions(hostname))
                                        .requests()
                                        .stream()));
        return requests.map(way::protections)
                .reduce(Protections::or)
                .orElseGet(() -> way.protections(Request.get(port, "")));
    }
}
