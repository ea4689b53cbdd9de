package dev.serai.model;

import dev.serai.resource.FieldRef;
import dev.serai.resource.Ref;
import dev.serai.resource.Seniority;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One rule of a route of any kind.
 *
 * @param place among its route's, from 0
 * @param http whether it sees requests; a rule that sees only connections has one match, which takes all
 * @param filters only to be shown; what they do is in the other parts
 * @param mirrors the backends that get a copy of each request
 * @param priority what its route asks for, where a profile ranks by that; the highest wins
 */
public record Rule(
        FieldRef source,
        Seniority seniority,
        String name,
        int place,
        boolean http,
        List<Match> matches,
        List<Filter> filters,
        List<Backend> backends,
        List<Backend> mirrors,
        @Nullable UrlChange redirect,
        @Nullable UrlChange rewrite,
        long priority,
        List<Origin> origins) {

    public Optional<Origin> origin(Origin.Aspect aspect) {
        return origins.stream().filter(origin -> origin.aspect() == aspect).findFirst();
    }

    /** For a hostname whose wildcard, if it has one, stands for one label. */
    public Rule oneLabelOf(String hostname) {
        return !hostname.startsWith("*.")
                ? this
                : withMatches(matches.stream()
                        .map(match -> match.and(Hostnames.oneLabel(hostname)))
                        .toList());
    }

    public Ref route() {
        return source.object();
    }

    public Node node() {
        return Node.of(route(), name);
    }

    public Rule withMatches(List<Match> others) {
        return new Rule(
                source, seniority, name, place, http, others, filters, backends, mirrors, redirect, rewrite, priority,
                origins);
    }

    /** Each in words; none for a rule that sees only connections. */
    public List<String> shownMatches() {
        return http ? matches.stream().map(Match::toString).toList() : List.of();
    }

    public boolean isSame(Rule other) {
        return place == other.place && route().equals(other.route());
    }

    public String locator() {
        return node().locator();
    }

    /** Such as {@code HTTPRoute shop/cart#rule-1}. */
    @Override
    public String toString() {
        return route() + "#" + name;
    }
}
