package dev.serai.gatewayapi.matching;

import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The parsed rules that one listener tries for one host. Hold it while asking about that host, and no longer. */
public final class HostRules {
    public static final HostRules NONE = new HostRules(List.of());

    /** One for each hostname that covers the host, the most specific first. */
    private final List<MatchIndex> tiers;

    HostRules(List<MatchIndex> tiers) {
        this.tiers = tiers;
    }

    public Optional<Contender> winner(WebRequest request) {
        return first(tier -> tier.winner(request));
    }

    /** The best match of each rule that matches, the winner first. */
    public List<Contender> matching(WebRequest request) {
        Set<String> seen = new HashSet<>();
        return tiers.stream()
                .flatMap(tier -> tier.matching(request).stream())
                .filter(contender -> seen.add(contender.rule().locator()))
                .toList();
    }

    /** Whether a route has this very match here. */
    public boolean has(Ref route, RuleMatch match) {
        return tiers.stream().anyMatch(tier -> tier.has(route, match));
    }

    /** Whether a more specific hostname than the winner's has routes, none of which matched. */
    public boolean fellThrough(WebRequest request) {
        return tiers.size() > 1 && tiers.get(0).winner(request).isEmpty();
    }

    /** A rule whose route has several of the hostnames comes once for each. */
    public Stream<RouteRule> rules() {
        return tiers.stream().flatMap(tier -> tier.rules().stream());
    }

    /** A sentence for each match that cannot be used. */
    public List<String> faults() {
        return tiers.stream().flatMap(tier -> tier.faults().stream()).distinct().toList();
    }

    /** The first of those that take every request of a match. */
    Optional<Contender> covering(RuleMatch match) {
        return first(tier -> tier.covering(match));
    }

    Stream<TextMatch> paths() {
        return tiers.stream().flatMap(tier -> tier.paths().stream());
    }

    /** Those that can win some request for a path, in order. */
    List<Contender> contending(String path) {
        List<Contender> contenders = new ArrayList<>();
        for (MatchIndex tier : tiers) {
            if (contenders.stream().noneMatch(contender -> contender.match().asksOnlyForPath())) {
                contenders.addAll(tier.contending(path));
            }
        }
        return contenders;
    }

    private Optional<Contender> first(Function<MatchIndex, Optional<Contender>> search) {
        for (MatchIndex tier : tiers) {
            Optional<Contender> found = search.apply(tier);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }
}
