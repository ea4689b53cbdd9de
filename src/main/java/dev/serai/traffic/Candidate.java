package dev.serai.traffic;

import dev.serai.model.Hostnames;
import dev.serai.model.Match;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.model.Way;
import org.jspecify.annotations.Nullable;

/**
 * One match of one rule, under one of its route's hostnames.
 *
 * @param hostname as the route writes it; empty if it has none
 * @param match what the gateway makes of the written one
 */
public record Candidate(Route route, String hostname, Rule rule, Match written, Match match, KeptWay kept) {
    /** Its way, once someone has asked. That follows from the rest, so it counts for nothing in a comparison. */
    static final class KeptWay {
        private volatile @Nullable Way way;

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof KeptWay;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    public Candidate(Route route, String hostname, Rule rule, Match written, Match match) {
        this(route, hostname, rule, written, match, new KeptWay());
    }

    public Way way() {
        Way known = kept.way;
        if (known == null) {
            known = route.way(rule);
            kept.way = known;
        }
        return known;
    }

    String servedHostname() {
        return Hostnames.narrower(route.listener().hostname(), hostname);
    }

    /** Such as {@code any host and prefix /cart}. */
    public String shown() {
        return Hostnames.named(hostname) + (rule.http() ? " and " + written : "");
    }
}
