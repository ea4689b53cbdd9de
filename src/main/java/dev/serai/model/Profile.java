package dev.serai.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one gateway matches and ranks rules, as data. {@code docs/catalogue.md} describes each field.
 *
 * @param order what decides between two matches that both take a request
 * @param otherOrders those that an installation may have instead, which files do not show
 * @param weights what each criterion counts in a {@link Criterion#SUM}
 * @param pathFirst whether only the rules with the best path are tried, as in nginx
 * @param misdirects whether a Host header that belongs to another listener than the SNI gets 421
 */
public record Profile(
        String name,
        Hosts hosts,
        Listeners listeners,
        List<Criterion> order,
        List<List<Criterion>> otherOrders,
        Map<Criterion, Long> weights,
        boolean pathFirst,
        boolean misdirects,
        Anchoring pathRegex,
        Anchoring valueRegex,
        Set<Normalising> normalises,
        Set<Quirk> quirks) {
    /** Which of the routes whose hostnames cover a host are tried. */
    public enum Hosts {
        /** Those of the most specific hostname, once each is narrowed by its listener's. */
        ONE_TABLE,
        /** All, and the order decides. */
        ALL
    }

    /** What becomes of a route's hostname where another listener on the port takes that host too. */
    public enum Listeners {
        /** Only the most specific listener is used. */
        ISOLATED,
        /** It is dropped if the other listener is more specific, and covers it. */
        COVERED,
        /** It is dropped if the other listener has that very name. */
        SAME_NAME,
        /** As that, but only for a route that names its listener. */
        PINNED_SAME_NAME,
        /** It stays, and the routes of all listeners compete. */
        SHARED
    }

    /** How much of a text a regular expression must match. */
    public enum Anchoring {
        WHOLE,
        START,
        ANYWHERE,
        /** It is compared as plain text. */
        LITERAL
    }

    public enum Normalising {
        DOT_SEGMENTS,
        /** A dot segment at the end leaves no slash behind. */
        FINAL_DOTS,
        SLASHES,
        /** Escapes of letters, digits and {@code -._~}. */
        UNRESERVED,
        ESCAPED_SLASHES,
        ALL_ESCAPES,
        /** The escapes that stay are put in upper case. */
        ESCAPE_CASE,
        /** A dot at the end of the host is dropped. */
        HOST_DOT,
        /** The same, but a wildcard then does not cover that host. */
        EXACT_HOST_DOT
    }

    public enum Quirk {
        /** It is Gateway API's own order, so each choice that this leaves open is a caveat. */
        UNSPECIFIED,
        /** Of an HTTP and a gRPC route that share a hostname, only the senior is served. */
        KINDS_CONFLICT,
        /** A prefix is compared by characters, its trailing slash too. */
        TEXT_PREFIXES,
        /** A header's value is split at commas, and one item must match. */
        SPLITS_HEADERS,
        /** Of a repeated query parameter any value may match, and not only the first. */
        ANY_REPEAT,
        /** A prefix is two matches: one for its own path, and one for what lies below. */
        OWN_PATHS,
        /** A gRPC service and method are a regular expression, whatever their type. */
        CALLS_AS_PATTERNS,
        /** An exact gRPC method without a service ranks as a header, and not as a path. */
        METHOD_ALONE_AS_HEADER,
        /**
         * A prefix is replaced as text, so {@code /a/} is not found in {@code /a}. Escaped slashes are decoded then, and
         * where another rewrite leaves one at the start.
         */
        REWRITES_TEXT,
        /** Of a rule's matches that take the same requests, only the last counts. */
        LAST_EQUAL_MATCH,
        /** Unless it is rewritten, the backend gets the path as it was sent, and not as it was matched. */
        FORWARDS_AS_SENT,
        /** A host with more labels than a wildcard takes goes to the rules without a hostname. */
        ONE_LABEL_WILDCARDS,
        /** The order of several routes for one host is not promised. */
        LOOSELY_JOINED,
        MIRRORS_FAIL
    }

    /** Each puts first the match that has it, or has more of it. */
    public enum Criterion {
        PRIORITY,
        SUM,
        /** As the route writes it: an exact name, then the longer wildcard. */
        HOSTNAME,
        /** The same, once it is narrowed by the listener's. */
        SERVED_HOSTNAME,
        /** Of the route's longest, once narrowed. */
        HOSTNAME_LENGTH,
        EXACT_HOSTNAME,
        /** Anything but a prefix {@code /} or a regex {@code .*} with no other condition. */
        NOT_CATCH_ALL,
        EXACT_PATH,
        /** An exact path, or a prefix for its own path. */
        OWN_PATH,
        REGEX_PATH,
        PREFIX_PATH,
        ROOT_PATH,
        /** A regex, or a prefix other than {@code /}. */
        LONGER_PATH,
        /** As it is written, a trailing slash too; {@code /} alone counts nothing. */
        PATH_LENGTH,
        /** The same, but for an exact path. */
        PATTERN_LENGTH,
        /** Without a trailing slash. */
        PREFIX_LENGTH,
        REGEX_LENGTH,
        /** Exact paths and regular expressions tie, and then the longer prefix. */
        PATTERN_THEN_LENGTH,
        PATH_TEXT,
        GREATER_PATH,
        GRPC_SERVICE,
        GRPC_METHOD,
        /** Of a gRPC match, as Traefik writes it out. In a sum, only this and the hostname count for such a match. */
        CALL_LENGTH,
        HTTP,
        GRPC,
        METHOD,
        NO_METHOD,
        /** How many of host, path, method and headers it tests. */
        KINDS_OF_TEST,
        HEADERS,
        /** A method counts as one exact header. */
        HEADERS_AND_METHOD,
        EXACT_HEADERS_AND_METHOD,
        COOKIES,
        EXACT_COOKIES,
        QUERY,
        EXACT_QUERY,
        /** No rule of its route tests the query. */
        ROUTE_WITHOUT_QUERY,
        AGE,
        NAMESPACE,
        /** The text {@code namespace/name}. */
        NAME,
        GREATER_NAME,
        /** How many of its route's rules it is, from the last. */
        PLACE_FROM_END,
        PLACE
    }

    public boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }

    // Profiles are keys of maps on every way.
    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || other instanceof Profile that
                        && name.equals(that.name)
                        && order.equals(that.order)
                        && normalises.equals(that.normalises);
    }

    @Override
    public String toString() {
        return name;
    }
}
