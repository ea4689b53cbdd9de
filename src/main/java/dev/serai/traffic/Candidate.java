package dev.serai.traffic;

import dev.serai.model.Hostnames;
import dev.serai.model.Match;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.model.Way;

/**
 * One match of one rule, under one of its route's hostnames.
 *
 * @param hostname as the route writes it; empty if it has none
 * @param match what the gateway makes of the written one
 */
public record Candidate(Route route, String hostname, Rule rule, Match written, Match match) {
    public Way way() {
        return route.way(rule);
    }

    String servedHostname() {
        return Hostnames.narrower(route.listener().hostname(), hostname);
    }

    /** Such as {@code any host and prefix /cart}. */
    public String shown() {
        return Hostnames.named(hostname) + (rule.http() ? " and " + written : "");
    }
}
