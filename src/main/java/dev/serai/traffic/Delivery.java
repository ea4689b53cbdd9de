package dev.serai.traffic;

import dev.serai.gatewayapi.matching.BackendRef;
import dev.serai.gatewayapi.matching.Contender;
import dev.serai.gatewayapi.matching.HostRules;
import dev.serai.gatewayapi.matching.ListenerRouter;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.gatewayapi.matching.UrlChange;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.resource.Ref;
import dev.serai.topology.Routing;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one listener does with one request.
 *
 * @param winner null if no rule takes it
 * @param misdirected whether its Host header belongs to another listener than its SNI chose
 * @param shares none for a redirect
 */
public record Delivery(
        Ref gateway,
        ListenerRouter listener,
        WebRequest request,
        @Nullable Contender winner,
        boolean misdirected,
        List<Share> shares) {

    /** @param rules those that the listener tries for the request's host */
    static Delivery of(Routing routing, Ref gateway, ListenerRouter listener, HostRules rules, WebRequest request) {
        Contender winner = rules.winner(request).orElse(null);
        List<Share> shares = winner == null || winner.rule().redirect().isPresent()
                ? List.of()
                : Share.allOf(winner.rule(), routing);
        return new Delivery(gateway, listener, request, winner, false, shares);
    }

    public Disposition disposition() {
        if (winner == null) {
            return misdirected ? Disposition.ERROR : Disposition.NOT_FOUND;
        }
        if (winner.rule().redirect().isPresent()) {
            return Disposition.REDIRECT;
        }
        return shares.stream().anyMatch(Share::isServed) ? Disposition.FORWARD : Disposition.ERROR;
    }

    public boolean isForwarded() {
        return disposition() == Disposition.FORWARD;
    }

    public Optional<RouteRule> rule() {
        return Optional.ofNullable(winner).map(Contender::rule);
    }

    /** The gateway's own. Empty if a backend answers, or the listener sees only connections. */
    public Optional<Integer> status() {
        if (!listener.isHttp()) {
            return Optional.empty();
        }
        return switch (disposition()) {
            case FORWARD -> Optional.empty();
            case REDIRECT -> rule().flatMap(RouteRule::redirect).map(UrlChange::status);
            case ERROR -> Optional.of(misdirected ? 421 : 500);
            case NOT_FOUND -> Optional.of(404);
        };
    }

    public Optional<String> location() {
        return Optional.ofNullable(winner)
                .flatMap(won -> won.rule()
                        .redirect()
                        .map(redirect -> redirect.follow(request, won.match()).url()));
    }

    /** The backends that get some of these requests. */
    List<BackendRef> backends() {
        return shares.stream().filter(Share::isServed).map(Share::backend).toList();
    }

    /** The Host header that a backend sees. */
    public String forwardedHost(BackendRef backend) {
        return rewrites(backend)
                .map(UrlChange::hostname)
                .filter(hostname -> !hostname.isEmpty())
                .findFirst()
                .orElse(request.authority());
    }

    /** The path that a backend sees. */
    public String forwardedPath(BackendRef backend) {
        return rewrites(backend)
                .filter(rewrite -> rewrite.fullPath() != null || rewrite.prefix() != null)
                .findFirst()
                .map(rewrite ->
                        rewrite.path(request, Objects.requireNonNull(winner).match()))
                .orElse(request.path());
    }

    private Stream<UrlChange> rewrites(BackendRef backend) {
        return Stream.concat(backend.rewrite().stream(), rule().flatMap(RouteRule::rewrite).stream());
    }

    /** Such as {@code 404}, or {@code Service shop/cart:8080}. */
    String outcome() {
        return switch (disposition()) {
            case FORWARD ->
                shares.stream()
                        .filter(Share::isServed)
                        .map(share -> (share.percent() < 100 ? share.shown() + " " : "") + share.backend())
                        .sorted()
                        .collect(Collectors.joining(" and "));
            case REDIRECT -> "a redirect to " + location().orElseThrow();
            default -> status().map(String::valueOf).orElse("a closed connection");
        };
    }
}
