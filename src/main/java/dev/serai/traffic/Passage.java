package dev.serai.traffic;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.matching.Contender;
import dev.serai.gatewayapi.matching.RouteRule;
import dev.serai.gatewayapi.matching.WebRequest;
import dev.serai.policy.Denial;
import dev.serai.policy.Probe;
import dev.serai.policy.Protection;
import dev.serai.policy.Protections;
import dev.serai.policy.State;
import dev.serai.policy.Verdict;
import dev.serai.resource.Ref;
import dev.serai.topology.Guard;
import dev.serai.topology.Guards;
import dev.serai.topology.Node;
import dev.serai.topology.Routing;
import java.util.Objects;

/**
 * One request's way through one listener, and what guards it there.
 *
 * @param guard of the winning rule, or of the listener if no rule takes the request
 */
record Passage(Delivery delivery, Guard guard, Protections protections) {
    static Passage of(Delivery delivery, Guards guards) {
        Node listener = Routing.node(delivery.listener());
        Guard guard = guards.on(listener, delivery.rule().map(Routing::node).orElse(listener));
        WebRequest request = delivery.request();
        return new Passage(
                delivery, guard, guard.protections(new Probe(request.authority(), request.method(), request.path())));
    }

    /** Whether a backend gets the request from some client. */
    boolean isServed() {
        return delivery.isForwarded() && !protections.refused();
    }

    RouteRule rule() {
        return delivery.rule().orElseThrow();
    }

    Contender winner() {
        return Objects.requireNonNull(delivery.winner());
    }

    Verdict verdict(Protection protection) {
        return protections.get(protection);
    }

    /** As {@link #verdict}, but without the doubt that an absent Gateway casts on everything behind it. */
    Verdict declared(Protection protection) {
        return declared(verdict(protection));
    }

    static Verdict declared(Verdict verdict) {
        boolean onlyGateway = verdict.state() == State.UNKNOWN
                && !verdict.from().isEmpty()
                && verdict.from().stream().allMatch(source -> GatewayApi.PARENTS.contains(source.kind()));
        return onlyGateway ? Verdict.OFF : verdict;
    }

    boolean sharesBackendWith(Passage other) {
        return delivery.backends().stream().anyMatch(backend -> other.reaches(backend.object()));
    }

    boolean reaches(Ref backend) {
        return delivery.backends().stream().anyMatch(own -> own.object().equals(backend));
    }

    /** Such as {@code 404}, or {@code Service shop/cart:8080}. */
    String outcome() {
        Denial denial = protections.denial();
        return denial == null || delivery.winner() == null ? delivery.outcome() : String.valueOf(denial.status());
    }

    /** Such as {@code rule-1 via edge/public#web}. */
    String place() {
        return rule().name() + " via " + Routing.node(delivery.listener()).qualifiedName();
    }
}
