package dev.serai.policy.istio;

import dev.serai.model.Denial;
import dev.serai.model.Doubt;
import dev.serai.model.FieldTest;
import dev.serai.model.Protection;
import dev.serai.model.Protections;
import dev.serai.model.Request;
import dev.serai.model.RequestGuard;
import dev.serai.model.State;
import dev.serai.model.Verdict;
import dev.serai.model.Weakness;
import dev.serai.policy.istio.AuthorizationPolicy.Action;
import dev.serai.policy.istio.AuthorizationRule.Client;
import dev.serai.policy.istio.AuthorizationRule.Holds;
import dev.serai.resource.AddressRange;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Istio's decision on one listener: CUSTOM is asked, DENY refuses, and if there is any ALLOW, one must match.
 *
 * @param tokenCheckers the RequestAuthentications. They refuse a bad token, but nobody who sends none.
 */
public record Authorization(List<AuthorizationPolicy> policies, List<Ref> tokenCheckers, int port, boolean http)
        implements RequestGuard {
    @Override
    public Protections apply(Request asked, Protections others) {
        Request request = http ? asked : null;
        Map<Holds, List<Ref>> denying = matching(Action.DENY, request, Client.ANY);
        Map<Holds, List<Ref>> allowing = matching(Action.ALLOW, request, Client.ANY);
        Verdict authorization = authorization(denying, allowing);
        List<AddressRange> ranges = policies.stream()
                .flatMap(policy -> policy.rules().stream())
                .flatMap(AuthorizationRule::ranges)
                .toList();
        Predicate<AddressRange> admitted = address -> !authorization(
                        matching(Action.DENY, request, new Client(false, address)),
                        matching(Action.ALLOW, request, new Client(false, address)))
                .holds();
        boolean open = !ranges.isEmpty()
                && Stream.of(AddressRange.Family.values())
                        .allMatch(family -> AddressRange.allPass(family, ranges, admitted));
        List<Weakness> weaknesses = Stream.of(AddressRange.Family.values())
                .filter(family -> !open && AddressRange.allListedPass(family, ranges, admitted))
                .flatMap(family -> authorization.from().stream()
                        .map(policy -> new Weakness(
                                Protection.AUTHORIZATION,
                                new FieldRef(policy, "spec.rules"),
                                "admits every " + family + " address")))
                .toList();
        Denial denial = denial(denying.get(Holds.YES), allowing);
        Protections found = new Protections(
                Map.of(
                        Protection.AUTHORIZATION,
                        open ? Verdict.OFF : authorization,
                        Protection.AUTHENTICATION,
                        authentication(request, allowing)),
                denial == null ? weaknesses.stream().map(Weakness::toString).toList() : List.of(denial.why()),
                weaknesses,
                List.of(),
                denial);
        for (AuthorizationPolicy policy : policies) {
            if (policy.action() == Action.CUSTOM && policy.holds(request, port, Client.ANY) != Holds.NO) {
                found = withProvider(policy, found);
            }
        }
        return others.and(found);
    }

    private static Verdict authorization(Map<Holds, List<Ref>> denying, Map<Holds, List<Ref>> allowing) {
        Verdict denied = on(denying.get(Holds.YES)).and(on(denying.get(Holds.DEPENDS)));
        return allowing.containsKey(Holds.YES) ? denied : denied.and(on(closest(allowing)));
    }

    private static @Nullable Denial denial(@Nullable List<Ref> denying, Map<Holds, List<Ref>> allowing) {
        if (denying != null) {
            return new Denial(403, denying.get(0) + " refuses the request, whoever sends it", true, denying);
        }
        return admitsNobody(allowing)
                ? new Denial(
                        403,
                        "no ALLOW AuthorizationPolicy matches, so the gateway refuses the request, whoever sends it",
                        false,
                        on(closest(allowing)).from())
                : null;
    }

    private static Protections withProvider(AuthorizationPolicy policy, Protections found) {
        Ref ref = policy.ref();
        if (policy.dryRun()) {
            return new Doubt(
                            ref,
                            ref + " is a dry run of CUSTOM, whose effect is not known",
                            Set.of(Protection.AUTHENTICATION, Protection.AUTHORIZATION),
                            false)
                    .castOn(found);
        }
        return new Doubt(
                        ref,
                        ref + " asks a provider, which may also authenticate",
                        Set.of(Protection.AUTHENTICATION),
                        false)
                .castOn(found.and(Protections.of(Map.of(Protection.AUTHORIZATION, on(List.of(ref))))));
    }

    // Authentication is on only where a request without a token is refused.
    private Verdict authentication(@Nullable Request request, Map<Holds, List<Ref>> allowing) {
        if (request == null || tokenCheckers.isEmpty()) {
            return Verdict.OFF;
        }
        Verdict verdict = on(matching(Action.DENY, request, Client.ANONYMOUS).get(Holds.YES));
        if (admitsNobody(matching(Action.ALLOW, request, Client.ANONYMOUS))) {
            verdict = verdict.and(on(closest(allowing)));
        }
        return verdict.state() == State.OFF ? verdict : verdict.and(on(tokenCheckers));
    }

    private Map<Holds, List<Ref>> matching(Action action, @Nullable Request request, Client client) {
        Map<Holds, List<Ref>> found = new EnumMap<>(Holds.class);
        for (AuthorizationPolicy policy : policies) {
            if (policy.action() == action) {
                found.computeIfAbsent(policy.holds(request, port, client), any -> new ArrayList<>())
                        .add(policy.ref());
            }
        }
        return found;
    }

    private static boolean admitsNobody(Map<Holds, List<Ref>> allowing) {
        return allowing.keySet().equals(Set.of(Holds.NO));
    }

    /** Those that may admit the request or, if none can, those that shut it out by being there. */
    private static @Nullable List<Ref> closest(Map<Holds, List<Ref>> allowing) {
        return allowing.getOrDefault(Holds.DEPENDS, allowing.get(Holds.NO));
    }

    private static Verdict on(@Nullable List<Ref> from) {
        return from == null
                ? Verdict.OFF
                : new Verdict(State.ON, from.stream().sorted().toList());
    }

    @Override
    public List<FieldTest> distinctions(String hostname) {
        return !http
                ? List.of()
                : policies.stream()
                        .flatMap(policy -> policy.rules().stream())
                        .flatMap(rule -> rule.distinctions(hostname))
                        .toList();
    }
}
