package dev.serai.gatewayapi.matching;

import java.util.List;

/** What decides between two matches that both take a request, in order. */
enum Precedence {
    HOSTNAME,
    PATH_TYPE,
    PREFIX_LENGTH,
    GRPC_SERVICE,
    GRPC_METHOD,
    METHOD,
    HEADERS,
    QUERY,
    AGE,
    NAME,
    PLACE;

    private static final List<Precedence> ALL = List.of(values());

    static int compare(Contender one, Contender other) {
        return deciding(one, other).order(one, other);
    }

    static Precedence deciding(Contender one, Contender other) {
        for (Precedence step : ALL) {
            if (step.order(one, other) != 0) {
                return step;
            }
        }
        return PLACE;
    }

    private int order(Contender one, Contender other) {
        return switch (this) {
            case AGE ->
                one.rule()
                        .seniority()
                        .created()
                        .compareTo(other.rule().seniority().created());
            case NAME -> {
                int order = one.rule().seniority().compareTo(other.rule().seniority());
                yield order != 0
                        ? order
                        : one.rule()
                                .route()
                                .kind()
                                .compareTo(other.rule().route().kind());
            }
            default -> Integer.compare(score(other), score(one));
        };
    }

    private int score(Contender contender) {
        RuleMatch match = contender.match();
        RuleMatch.Call call = match.call();
        return switch (this) {
            case HOSTNAME -> HostPatterns.specificity(contender.hostname());
            case PATH_TYPE -> call == null ? -match.path().type().ordinal() : 0;
            case PREFIX_LENGTH ->
                call == null && match.path().type() == TextMatch.Type.PREFIX
                        ? match.path().value().length()
                        : 0;
            case GRPC_SERVICE -> call == null ? 0 : call.service().length();
            case GRPC_METHOD -> call == null ? 0 : call.method().length();
            case METHOD -> match.method().isEmpty() ? 0 : 1;
            case HEADERS -> match.count(true);
            case QUERY -> match.count(false);
            case AGE, NAME, PLACE -> -contender.rule().place();
        };
    }

    String because(Contender winner, Contender loser) {
        return switch (this) {
            case HOSTNAME ->
                "the winner's hostname " + winner.hostname() + " is more specific than "
                        + (loser.hostname().isEmpty() ? "none" : loser.hostname());
            case PATH_TYPE ->
                winner.match().path().type() == TextMatch.Type.EXACT
                        ? "the winner matches the exact path"
                        : "the winner's regular expression ranks above a prefix";
            case PREFIX_LENGTH -> "the winner's " + winner.match().path() + " is longer";
            case GRPC_SERVICE -> "the winner matches more of the service's name";
            case GRPC_METHOD -> "the winner matches more of the method's name";
            case METHOD -> "the winner also matches the method";
            case HEADERS -> "the winner matches more headers";
            case QUERY -> "the winner matches more query parameters";
            case AGE -> "the winner is as specific, and its route is older";
            case NAME -> "the winner is as specific and as old, and its route comes first by namespace/name";
            case PLACE -> "the winner is as specific, and comes first in the route";
        };
    }
}
