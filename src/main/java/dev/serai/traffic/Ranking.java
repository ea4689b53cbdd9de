package dev.serai.traffic;

import dev.serai.model.FieldTest;
import dev.serai.model.Hostnames;
import dev.serai.model.Match;
import dev.serai.model.Profile;
import dev.serai.model.Profile.Criterion;
import dev.serai.model.RequestField;
import dev.serai.model.TextMatch;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One of a profile's orders. The least candidate wins, and two that are equal have no order. */
public record Ranking(Profile profile, List<Criterion> order) implements Comparator<Candidate> {
    public static Ranking of(Profile profile) {
        return new Ranking(profile, profile.order());
    }

    /** Its own first. */
    static List<Ranking> allOf(Profile profile) {
        return Stream.concat(Stream.of(profile.order()), profile.otherOrders().stream())
                .map(order -> new Ranking(profile, order))
                .toList();
    }

    @Override
    public int compare(Candidate one, Candidate other) {
        for (int i = 0; i < order.size(); i++) {
            int result = compare(order.get(i), one, other);
            if (result != 0) {
                return result;
            }
        }
        return 0;
    }

    private int compare(Criterion criterion, Candidate one, Candidate other) {
        return switch (criterion) {
            case AGE ->
                one.rule()
                        .seniority()
                        .created()
                        .compareTo(other.rule().seniority().created());
            case NAMESPACE ->
                one.rule().route().namespace().compareTo(other.rule().route().namespace());
            case NAME -> {
                int byName = one.rule()
                        .seniority()
                        .qualifiedName()
                        .compareTo(other.rule().seniority().qualifiedName());
                yield byName != 0
                        ? byName
                        : one.rule()
                                .route()
                                .kind()
                                .compareTo(other.rule().route().kind());
            }
            case GREATER_PATH -> compare(Criterion.PATH_TEXT, other, one);
            case GREATER_NAME -> compare(Criterion.NAME, other, one);
            case PATH_TEXT ->
                one.written().path().value().compareTo(other.written().path().value());
            default -> Long.compare(score(criterion, other), score(criterion, one));
        };
    }

    private long score(Criterion criterion, Candidate candidate) {
        Match match = Matching.ranked(candidate.written(), profile);
        TextMatch.Type type = match.path().type();
        boolean prefix = type == TextMatch.Type.PREFIX || type == TextMatch.Type.STARTS;
        boolean root = prefix && match.writtenLength() <= 1;
        Match.Call call = match.call();
        return switch (criterion) {
            case PRIORITY -> candidate.rule().priority();
            case SUM -> sum(candidate);
            case HOSTNAME -> Hostnames.specificity(candidate.hostname());
            case SERVED_HOSTNAME -> Hostnames.specificity(candidate.servedHostname());
            case HOSTNAME_LENGTH ->
                candidate.route().servedHostnames().stream()
                        .mapToInt(String::length)
                        .max()
                        .orElse(0);
            case EXACT_HOSTNAME -> flag(!candidate.servedHostname().startsWith("*"));
            case NOT_CATCH_ALL ->
                flag(!match.fields().isEmpty() || !root && !match.path().equals(TextMatch.regex(".*")));
            case EXACT_PATH -> flag(type == TextMatch.Type.EXACT);
            case OWN_PATH -> flag(candidate.match().path().type() == TextMatch.Type.EXACT);
            case REGEX_PATH -> flag(type == TextMatch.Type.REGEX);
            case PREFIX_PATH -> flag(prefix);
            case ROOT_PATH -> flag(root);
            case LONGER_PATH -> flag(!root && type != TextMatch.Type.EXACT);
            case PATH_LENGTH -> root ? 0 : match.writtenLength();
            case PATTERN_LENGTH -> root || type == TextMatch.Type.EXACT ? 0 : match.writtenLength();
            case PREFIX_LENGTH -> prefix ? match.path().value().length() : 0;
            case REGEX_LENGTH -> type == TextMatch.Type.REGEX ? match.writtenLength() : 0;
            case GRPC_SERVICE -> call == null ? 0 : call.service().length();
            case GRPC_METHOD -> call == null ? 0 : call.method().length();
            case CALL_LENGTH -> call == null ? 0 : callLength(call, match);
            case HTTP -> flag(call == null);
            case GRPC -> flag(call != null);
            case PATTERN_THEN_LENGTH ->
                prefix && candidate.match().path().type() != TextMatch.Type.EXACT
                        ? match.path().value().length()
                        : Integer.MAX_VALUE;
            case ROUTE_WITHOUT_QUERY ->
                flag(candidate.route().rules().stream()
                        .flatMap(rule -> rule.matches().stream())
                        .allMatch(each -> each.count(RequestField.Type.QUERY, false) == 0));
            case METHOD -> match.count(RequestField.Type.METHOD, false);
            case NO_METHOD -> -match.count(RequestField.Type.METHOD, false);
            case KINDS_OF_TEST ->
                flag(!candidate.servedHostname().isEmpty())
                        + score(Criterion.METHOD, candidate)
                        + Math.min(1, score(Criterion.HEADERS, candidate));
            case HEADERS -> match.count(RequestField.Type.HEADER, false);
            case HEADERS_AND_METHOD ->
                match.count(RequestField.Type.HEADER, false) + match.count(RequestField.Type.METHOD, false);
            case EXACT_HEADERS_AND_METHOD ->
                match.count(RequestField.Type.HEADER, true) + match.count(RequestField.Type.METHOD, true);
            case COOKIES -> match.count(RequestField.Type.COOKIE, false);
            case EXACT_COOKIES -> match.count(RequestField.Type.COOKIE, true);
            case QUERY -> match.count(RequestField.Type.QUERY, false);
            case EXACT_QUERY -> match.count(RequestField.Type.QUERY, true);
            case PLACE_FROM_END ->
                candidate.route().rules().size() - candidate.rule().place();
            case PLACE -> -candidate.rule().place();
            case AGE, NAMESPACE, NAME, PATH_TEXT, GREATER_NAME, GREATER_PATH -> 0;
        };
    }

    private long sum(Candidate candidate) {
        long sum = 0;
        for (Map.Entry<Criterion, Long> weight : profile.weights().entrySet()) {
            Criterion criterion = weight.getKey();
            if (candidate.written().call() == null
                    || criterion == Criterion.CALL_LENGTH
                    || criterion == Criterion.HOSTNAME_LENGTH) {
                sum += weight.getValue() * score(criterion, candidate);
            }
        }
        return sum;
    }

    private static int callLength(Match.Call call, Match match) {
        int length = call.isAny()
                ? "PathPrefix('/')".length()
                : "PathRegexp('')".length() + call.pattern().length();
        for (FieldTest header : match.fields()) {
            length += (header.isExact() ? " && Header('','')" : " && HeaderRegexp('','')").length()
                    + header.field().name().length()
                    + header.value().value().length();
        }
        return length;
    }

    private static int flag(boolean set) {
        return set ? 1 : 0;
    }

    /** Why one loses to the other, as the end of a sentence that starts with "because". */
    public String because(Candidate winner, Candidate loser) {
        return order.stream()
                .filter(criterion -> compare(criterion, winner, loser) != 0)
                .findFirst()
                .map(criterion -> because(criterion, winner, loser))
                .orElse("the two rank alike, and the gateway may take either");
    }

    private String because(Criterion criterion, Candidate winner, Candidate loser) {
        return switch (criterion) {
            case PRIORITY, SUM ->
                "the winner's priority is " + score(criterion, winner) + ", against " + score(criterion, loser);
            case HOSTNAME, SERVED_HOSTNAME, HOSTNAME_LENGTH, EXACT_HOSTNAME ->
                "the winner's hostname " + (winner.hostname().isEmpty() ? winner.servedHostname() : winner.hostname())
                        + " is more specific than " + (loser.hostname().isEmpty() ? "none" : loser.hostname());
            case NOT_CATCH_ALL, ROOT_PATH, LONGER_PATH -> "a match that takes everything comes last";
            case EXACT_PATH, OWN_PATH -> "the winner matches the exact path";
            case REGEX_PATH -> "the winner's regular expression ranks above a prefix";
            case PREFIX_PATH -> "the winner's prefix ranks above a regular expression";
            case PATTERN_THEN_LENGTH -> "the winner's " + winner.written().path() + " is more specific";
            case CALL_LENGTH, PATH_LENGTH, PATTERN_LENGTH, PREFIX_LENGTH, REGEX_LENGTH ->
                "the winner's " + winner.written().path() + " is longer";
            case PATH_TEXT -> "the winner's " + winner.written().path() + " comes first by alphabet";
            case GREATER_PATH -> "the winner's " + winner.written().path() + " comes last by alphabet";
            case GREATER_NAME -> "the winner is as specific and as old, and its route comes last by namespace/name";
            case GRPC_SERVICE -> "the winner matches more of the service's name";
            case GRPC_METHOD -> "the winner matches more of the method's name";
            case HTTP -> "HTTP routes come before gRPC routes";
            case GRPC -> "gRPC routes come before HTTP routes";
            case ROUTE_WITHOUT_QUERY -> "a route that tests the query is not served";
            case METHOD -> "the winner also matches the method";
            case NO_METHOD -> "the winner names no method";
            case KINDS_OF_TEST -> "the winner tests more parts of the request";
            case HEADERS -> "the winner matches more headers";
            case HEADERS_AND_METHOD -> "the winner matches more headers, a method counting as one";
            case EXACT_HEADERS_AND_METHOD -> "the winner matches more headers exactly";
            case COOKIES, EXACT_COOKIES -> "the winner matches more cookies";
            case QUERY, EXACT_QUERY -> "the winner matches more query parameters";
            case AGE -> "the winner is as specific, and its route is older";
            case NAMESPACE, NAME -> "the winner is as specific and as old, and its route comes first by namespace/name";
            case PLACE, PLACE_FROM_END -> "the winner is as specific, and comes first in the route";
        };
    }
}
