package dev.serai.gatewayapi.matching;

/**
 * One match of one rule, under one of its route's hostnames. The least is the one that wins.
 *
 * @param hostname empty if the route has none
 */
public record Contender(String hostname, RouteRule rule, RuleMatch match) implements Comparable<Contender> {
    @Override
    public int compareTo(Contender other) {
        return Precedence.compare(this, other);
    }

    /** Why this one loses to a winner, as the end of a sentence that starts with "because". */
    public String losesTo(Contender winner) {
        return Precedence.deciding(winner, this).because(winner, this);
    }

    /** Whether only the rank of regular expressions, which implementations choose, puts this one behind the winner. */
    public boolean losesByRegexRank(Contender winner) {
        return hostname.equals(winner.hostname)
                && !match.path().equals(winner.match.path())
                && (isRegex() || winner.isRegex());
    }

    private boolean isRegex() {
        return match.call() == null && match.path().type() == TextMatch.Type.REGEX;
    }
}
