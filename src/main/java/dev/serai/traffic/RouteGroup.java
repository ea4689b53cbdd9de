package dev.serai.traffic;

import dev.serai.model.FieldTest;
import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Match;
import dev.serai.model.Profile;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The routes that write one hostname, on one listener. Safe to share between threads. */
public final class RouteGroup {
    private final Listener listener;
    private final String hostname;
    private final List<Route> routes;
    private final Profile profile;
    private final @Nullable FieldTest narrowing;
    private final Map<Profile, RuleIndex> indexes = new ConcurrentHashMap<>(2);

    RouteGroup(Listener listener, String hostname, List<Route> routes, Profile profile) {
        this(listener, hostname, routes, profile, null);
    }

    private RouteGroup(
            Listener listener, String hostname, List<Route> routes, Profile profile, @Nullable FieldTest narrowing) {
        this.narrowing = narrowing;
        this.listener = listener;
        this.hostname = hostname;
        this.routes = routes;
        this.profile = profile;
    }

    /** The same rules, for only the requests that pass a test. */
    RouteGroup narrowed(FieldTest test) {
        return new RouteGroup(listener, hostname, routes, profile, test);
    }

    public Listener listener() {
        return listener;
    }

    /** As the routes write it. */
    public String hostname() {
        return hostname;
    }

    /** Narrowed by the listener's. */
    public String servedHostname() {
        return Hostnames.narrower(listener.hostname(), hostname);
    }

    public List<Route> routes() {
        return routes;
    }

    public List<Candidate> candidates() {
        return index().all();
    }

    RuleIndex index() {
        RuleIndex known = indexes.get(profile);
        return known != null ? known : indexes.computeIfAbsent(profile, same -> index(profile, (route, rule) -> true));
    }

    /** Of the rules that have a policy whose vendor picks the rule anew, by that profile. */
    RuleIndex rematchedBy(Profile vendor) {
        return indexes.computeIfAbsent(
                vendor,
                same -> index(
                        vendor,
                        (route, rule) -> HostTable.rematched(route.way(rule)).containsKey(vendor)));
    }

    private RuleIndex index(Profile matcher, BiPredicate<Route, Rule> wanted) {
        List<Candidate> candidates = new ArrayList<>(routes.size());
        for (Route route : routes) {
            for (Rule rule : route.rules()) {
                for (Match written : wanted.test(route, rule) ? Matching.counted(rule, matcher) : List.<Match>of()) {
                    if (written.fault().isEmpty()) {
                        Matching.of(written, matcher)
                                .forEach(match -> candidates.add(new Candidate(
                                        route,
                                        hostname,
                                        rule,
                                        written,
                                        narrowing == null ? match : match.and(narrowing))));
                    }
                }
            }
        }
        return new RuleIndex(candidates, Ranking.of(matcher));
    }

    /** Whether both, which may be of two models, treat every request alike. */
    boolean actsLike(RouteGroup other) {
        if (routes.size() != other.routes.size()
                || !hostname.equals(other.hostname)
                || !listener.hostname().equals(other.listener.hostname())
                || !profile.equals(other.profile)) {
            return false;
        }
        for (int i = 0; i < routes.size(); i++) {
            Route mine = routes.get(i);
            Route theirs = other.routes.get(i);
            if (!mine.rules().equals(theirs.rules()) || !mine.hostnames().equals(theirs.hostnames())) {
                return false;
            }
            for (Rule rule : mine.rules()) {
                if (!mine.way(rule).actsLike(theirs.way(rule))) {
                    return false;
                }
            }
        }
        return true;
    }
}
