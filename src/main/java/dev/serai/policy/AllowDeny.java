package dev.serai.policy;

import dev.serai.gatewayapi.DotSegments;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Istio's decision on one listener: CUSTOM is asked, DENY refuses, and if there is any ALLOW, one must match.
 *
 * @param tokenCheckers the RequestAuthentications. They refuse a bad token, but nobody who sends none.
 */
record AllowDeny(List<AccessPolicy> policies, List<Ref> tokenCheckers, int port, boolean http) {
    Protections judge(Probe request) {
        if (policies.isEmpty()) {
            return Protections.NONE;
        }
        Probe probe = http
                ? new Probe(
                        request.host().toLowerCase(Locale.ROOT),
                        request.method(),
                        DotSegments.removeFrom(request.path()))
                : null;
        Map<AccessRule.Answer, List<Ref>> denying = matching(AccessPolicy.Action.DENY, probe, false);
        Map<AccessRule.Answer, List<Ref>> allowing = matching(AccessPolicy.Action.ALLOW, probe, false);
        Verdict authorization = verdict(State.ON, denying.get(AccessRule.Answer.YES))
                .and(verdict(State.ON, denying.get(AccessRule.Answer.DEPENDS)));
        if (!allowing.containsKey(AccessRule.Answer.YES)) {
            authorization = authorization.and(verdict(State.ON, closest(allowing)));
        }
        boolean refused = denying.containsKey(AccessRule.Answer.YES) || admitsNobody(allowing);
        String why = refusal(denying.get(AccessRule.Answer.YES));
        Protections found = new Protections(
                Map.of(Protection.AUTHORIZATION, authorization, Protection.AUTHENTICATION, authentication(probe)),
                refused ? List.of(why) : List.of(),
                List.of(),
                refused ? new Denial(403, why) : null);
        for (AccessPolicy policy : policies) {
            if (policy.action() == AccessPolicy.Action.CUSTOM
                    && policy.matches(probe, port, false) != AccessRule.Answer.NO) {
                found = withProvider(policy, found);
            }
        }
        return found;
    }

    private static String refusal(@Nullable List<Ref> denying) {
        return denying == null
                ? "no ALLOW AuthorizationPolicy matches, so the gateway refuses the request, whoever sends it"
                : denying.get(0) + " refuses the request, whoever sends it";
    }

    private static Protections withProvider(AccessPolicy policy, Protections found) {
        Ref ref = policy.ref();
        if (policy.dryRun()) {
            return new Doubt(
                            ref,
                            ref + " is a dry run of CUSTOM, whose effect is not known",
                            Set.of(Protection.AUTHENTICATION, Protection.AUTHORIZATION),
                            false)
                    .castOn(found);
        }
        Protections asked = new Protections(
                Map.of(Protection.AUTHORIZATION, new Verdict(State.ON, List.of(ref))), List.of(), List.of(), null);
        return new Doubt(
                        ref,
                        ref + " asks a provider, which may also authenticate",
                        Set.of(Protection.AUTHENTICATION),
                        false)
                .castOn(found.and(asked));
    }

    // Authentication is on only where a request without a token is refused.
    private Verdict authentication(@Nullable Probe probe) {
        if (probe == null || tokenCheckers.isEmpty()) {
            return Verdict.OFF;
        }
        Map<AccessRule.Answer, List<Ref>> denying = matching(AccessPolicy.Action.DENY, probe, true);
        Verdict verdict = verdict(State.ON, denying.get(AccessRule.Answer.YES));
        if (admitsNobody(matching(AccessPolicy.Action.ALLOW, probe, true))) {
            verdict = verdict.and(verdict(State.ON, closest(matching(AccessPolicy.Action.ALLOW, probe, false))));
        }
        return verdict.state() == State.OFF ? verdict : verdict.and(verdict(State.ON, tokenCheckers));
    }

    private Map<AccessRule.Answer, List<Ref>> matching(
            AccessPolicy.Action action, @Nullable Probe probe, boolean anonymous) {
        Map<AccessRule.Answer, List<Ref>> found = new EnumMap<>(AccessRule.Answer.class);
        for (AccessPolicy policy : policies) {
            if (policy.action() == action) {
                found.computeIfAbsent(policy.matches(probe, port, anonymous), any -> new ArrayList<>())
                        .add(policy.ref());
            }
        }
        return found;
    }

    private static boolean admitsNobody(Map<AccessRule.Answer, List<Ref>> allowing) {
        return allowing.keySet().equals(Set.of(AccessRule.Answer.NO));
    }

    /** Those that may admit the request or, if none can, those that shut it out by being there. */
    private static @Nullable List<Ref> closest(Map<AccessRule.Answer, List<Ref>> allowing) {
        return allowing.getOrDefault(AccessRule.Answer.DEPENDS, allowing.get(AccessRule.Answer.NO));
    }

    private static Verdict verdict(State state, @Nullable List<Ref> from) {
        return from == null
                ? Verdict.OFF
                : new Verdict(state, from.stream().sorted().toList());
    }

    Distinctions distinctions(Predicate<AccessRule> relevant) {
        if (!http || policies.isEmpty()) {
            return Distinctions.NONE;
        }
        List<AccessRule> rules = policies.stream()
                .flatMap(policy -> policy.rules().stream())
                .filter(relevant)
                .toList();
        return new Distinctions(
                values(rules, "hosts", "notHosts"),
                values(rules, "paths", "notPaths"),
                values(rules, "methods", "notMethods"));
    }

    private static Set<String> values(List<AccessRule> rules, String field, String negated) {
        return rules.stream()
                .flatMap(rule -> rule.values(field, negated))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
