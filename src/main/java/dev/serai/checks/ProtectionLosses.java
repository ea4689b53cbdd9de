package dev.serai.checks;

import dev.serai.model.Backend;
import dev.serai.model.Listener;
import dev.serai.model.Match;
import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.model.RuleHolder;
import dev.serai.model.State;
import dev.serai.model.Verdict;
import dev.serai.model.Way;
import dev.serai.model.Weakness;
import dev.serai.policy.Provision;
import dev.serai.readers.policies.PolicyGuards;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.traffic.Candidate;
import dev.serai.traffic.Comparison;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.RequestChange;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Holds the protections that a request has against those that it had. */
record ProtectionLosses(Comparison comparison, Harms harms) implements ChangeCheck {
    private static final List<Protection> OF_REQUESTS =
            List.of(Protection.AUTHENTICATION, Protection.AUTHORIZATION, Protection.RATE_LIMIT);

    @Override
    public void judge(RequestChange change) {
        Delivery old = change.before();
        Delivery now = change.after();
        if (old == null || now == null || old.winner() == null || !now.isServed()) {
            return;
        }
        if (change.relation() == RequestChange.Relation.OTHER_LISTENER) {
            judgeRequest(old, now);
        } else if (!fellToAnother(old, now) && !goesToItsLogin(old, now)) {
            boolean lost = judgeRequest(old, now);
            judgeHandshake(old, now);
            judgeBackends(old, now);
            if (!lost) {
                judgeDoubts(old, now);
            }
            judgeReplacing(old, now);
        }
    }

    @Override
    public void finish() {
        for (Candidate rule : comparison.unsettled()) {
            harms.add(
                    rule.rule().source(),
                    null,
                    Reason.ProtectionUnknown,
                    "not all compared",
                    List::of,
                    () ->
                            "the requests of %s could not all be compared, as its matches and those beside it are too intricate; simplify them, or try the requests that matter"
                                    .formatted(rule.way()));
        }
    }

    /** Its rule was removed, and what takes it instead leads to none of the backends that were guarded. */
    private boolean fellToAnother(Delivery old, Delivery now) {
        if (old.backends().stream().anyMatch(backend -> now.reaches(backend.object()))
                || Harms.isStillClaimed(comparison.after(), old)
                        && !old.rule().route().equals(now.rule().route())) {
            return false;
        }
        Match match = Objects.requireNonNull(now.winner()).written();
        Match former = Objects.requireNonNull(old.winner()).written();
        return !old.rule().route().equals(now.rule().route())
                || has(comparison.before(), old.rule().route(), match)
                        && !has(comparison.after(), old.rule().route(), former);
    }

    /** It now goes to the very service that was asked about it, as a login's callback must. */
    private static boolean goesToItsLogin(Delivery old, Delivery now) {
        return now.backends().stream()
                .map(Backend::object)
                .allMatch(backend -> !old.reaches(backend)
                        && PolicyGuards.on(old.way())
                                .flatMap(resolution -> resolution.winners().stream()
                                        .flatMap(winner -> resolution
                                                .entry()
                                                .reliance()
                                                .consulted(winner.from(), Provision.assemble(List.of(winner)))
                                                .stream()))
                                .anyMatch(asked -> asked.object().equals(backend)));
    }

    private static boolean has(Model model, Ref route, Match match) {
        return model.part(route) instanceof RuleHolder holder
                && holder.rules().stream().anyMatch(rule -> rule.matches().contains(match));
    }

    /** Authentication, authorization and the rate limit. @return whether one is lost */
    private boolean judgeRequest(Delivery old, Delivery now) {
        boolean open = false;
        for (Protection protection : OF_REQUESTS) {
            Verdict had = old.verdict(protection);
            Verdict has = now.verdict(protection);
            // Lost authorization is not reported beside lost authentication, nor across a change of vendor.
            if (!had.holds() || protection == Protection.AUTHORIZATION && (open || changedVendor(old, now))) {
                continue;
            }
            Reason reason = protection == Protection.RATE_LIMIT ? Reason.RateLimitPolicyLost : Reason.AuthPolicyLost;
            if (now.declared(protection).state() == State.OFF) {
                open = true;
                harms.add(
                        now,
                        reason,
                        Harms.named(had.from()),
                        () -> new LossCause(had, old, now).sources(),
                        () -> (old.request().equals(now.request())
                                        ? "has no " + protection.noun() + " any more, on " + now.way()
                                        : "is new on " + now.way() + ", and has no " + protection.noun())
                                + ": " + new LossCause(had, old, now).why(comparison.after())
                                + "; restore it, or aim a policy at the route or its Gateway");
            } else if (lostItsFilter(has)) {
                open = true;
                harms.add(
                        now,
                        reason,
                        Harms.named(has.from()),
                        () -> Harms.places(has.from()),
                        () ->
                                "loses its %s on %s: %s is deleted, so the rule is not served, and any broader one takes the request; restore the filter"
                                        .formatted(protection.noun(), now.way(), Harms.named(has.from())));
            } else {
                judgeWeakening(now.rule().source(), protection, had, has, old, now);
            }
        }
        return open;
    }

    /** A filter that was never among the objects may be kept elsewhere, but one that the change deletes is gone. */
    private boolean lostItsFilter(Verdict has) {
        return has.state() == State.UNKNOWN
                && !has.from().isEmpty()
                && has.from().stream()
                        .allMatch(filter -> !comparison.after().has(filter)
                                && comparison.before().has(filter));
    }

    /** Vendors draw the line between the two differently: Istio needs an authorization policy to ask for a token at all. */
    static boolean changedVendor(Delivery old, Delivery now) {
        Verdict login = now.verdict(Protection.AUTHENTICATION);
        List<Ref> oldLogin = old.verdict(Protection.AUTHENTICATION).from();
        List<Ref> lost = old.verdict(Protection.AUTHORIZATION).from();
        boolean onlyAskedForLogin = !old.verdict(Protection.AUTHENTICATION).holds()
                || oldLogin.containsAll(lost) && oldLogin.size() > lost.size();
        return onlyAskedForLogin
                && login.state() == State.ON
                && login.from().stream()
                        .anyMatch(source -> !oldLogin.contains(source)
                                && lost.stream()
                                        .noneMatch(gone -> gone.kind()
                                                .group()
                                                .equals(source.kind().group())));
    }

    /** The client certificate, which is the listener's to ask for. */
    void judgeHandshake(Delivery old, Delivery now) {
        Verdict had = old.verdict(Protection.CLIENT_TLS);
        Verdict has = now.verdict(Protection.CLIENT_TLS);
        Listener listener = now.listener();
        FieldRef subject =
                listener.source().object().equals(now.gateway()) ? listener.source() : FieldRef.of(now.gateway());
        if (had.holds() && has.state() == State.OFF) {
            harms.add(
                    subject,
                    now,
                    Reason.MTLSLost,
                    "no client certificate on " + listener,
                    () -> new LossCause(had, old, now).sources(),
                    () -> "needs no client certificate any more on %s, where %s asked for one; restore that for port %s"
                            .formatted(
                                    listener,
                                    Harms.named(had.from()),
                                    listener.port().number()));
        } else if (had.holds()) {
            judgeWeakening(subject, Protection.CLIENT_TLS, had, has, old, now);
        }
    }

    private void judgeBackends(Delivery old, Delivery now) {
        for (Way.Leg was : old.way().legs()) {
            Backend backend = was.backend();
            Verdict had = backendTls(was, old);
            for (Way.Leg leg :
                    backend != null && was.isServed() && had.holds() ? now.way().legs() : List.<Way.Leg>of()) {
                Backend port = leg.backend();
                if (backend == null
                        || port == null
                        || !leg.isServed()
                        || !port.object().equals(backend.object())
                        || port.port() != backend.port()
                                && old.backends().stream().anyMatch(port::isSame)) {
                    continue;
                }
                Verdict has = backendTls(leg, now);
                if (now.declared(has).state() == State.OFF) {
                    harms.add(
                            now,
                            Reason.BackendTLSLost,
                            Harms.named(had.from()),
                            () -> new LossCause(had, old, now).sources(),
                            () -> "reaches %s unverified, on %s: %s; restore it, or aim a BackendTLSPolicy at that port"
                                    .formatted(port, now.way(), new LossCause(had, old, now).why(comparison.after())));
                } else {
                    judgeWeakening(now.rule().source(), Protection.BACKEND_TLS, had, has, old, now);
                }
            }
        }
    }

    private static Verdict backendTls(Way.Leg leg, Delivery delivery) {
        return delivery.way().legs().size() == 1
                ? delivery.verdict(Protection.BACKEND_TLS)
                : leg.guards().defence().against(delivery.request()).get(Protection.BACKEND_TLS);
    }

    private void judgeWeakening(
            FieldRef subject, Protection protection, Verdict had, Verdict has, Delivery old, Delivery now) {
        if (has.state().compareTo(had.state()) < 0) {
            String doubt = has.state() + (has.from().isEmpty() ? "" : " because of " + Harms.named(has.from()));
            harms.add(
                    subject,
                    now,
                    Reason.ProtectionUnknown,
                    doubt,
                    () -> Harms.places(has.from(), had.from()),
                    () -> "had %s from %s, which is now %s; make sure that it still holds"
                            .formatted(protection.noun(), Harms.named(had.from()), doubt));
            return;
        }
        for (Weakness weakness : now.protections().weaknesses()) {
            // Another policy that gives the same protection whole makes up for it.
            if (weakness.protection() == protection
                    && has.from().stream()
                            .allMatch(source -> now.protections().weaknesses().stream()
                                    .anyMatch(each -> each.protection() == protection
                                            && each.source().object().equals(source)))
                    && old.protections().weaknesses().stream()
                            .noneMatch(known -> known.protection() == protection
                                    && known.effect().equals(weakness.effect()))) {
                harms.add(
                        subject,
                        now,
                        Reason.ProtectionWeakened,
                        weakness.toString(),
                        () -> List.of(weakness.source()),
                        () -> "has weaker %s on %s: %s; take that setting back"
                                .formatted(protection.noun(), now.way(), weakness));
            }
        }
    }

    /** What may have given a protection is gone. One of its kind in its place is the same doubt under another name. */
    private void judgeDoubts(Delivery old, Delivery now) {
        for (Ref culprit : old.protections().notUnderstood()) {
            boolean isPlace = culprit.equals(old.gateway())
                    || old.rule().backends().stream()
                            .anyMatch(backend -> backend.object().equals(culprit));
            boolean wasLogin = old.verdict(Protection.AUTHENTICATION).from().contains(culprit)
                    && now.verdict(Protection.AUTHENTICATION).state() == State.ON;
            boolean mattered = Protection.ALL.stream()
                    .anyMatch(protection -> old.verdict(protection).state() == State.UNKNOWN
                            && old.verdict(protection).from().contains(culprit)
                            && now.verdict(protection).state() != State.ON
                            && now.verdict(protection).from().stream()
                                    .noneMatch(other -> other.equals(culprit)
                                            || other.kind().equals(culprit.kind())
                                                    && !old.protections()
                                                            .notUnderstood()
                                                            .contains(other)));
            if (!isPlace && !wasLogin && mattered) {
                harms.add(
                        now,
                        Reason.ProtectionUnknown,
                        "no " + culprit,
                        () -> List.of(FieldRef.of(culprit)),
                        () ->
                                "may have been guarded by %s, in a way that Serai does not understand, and on %s is not any more; make sure that nothing relied on it"
                                        .formatted(culprit, now.way()));
            }
        }
    }

    /** A new policy that guards nothing replaces whatever of its kind a Gateway in other files has. */
    private void judgeReplacing(Delivery old, Delivery now) {
        if (comparison.after().has(now.gateway())) {
            return;
        }
        now.way().defence().replacing().forEach((policy, protections) -> {
            boolean replacedBefore = old.way().defence().replacing().keySet().stream()
                    .anyMatch(other -> other.kind().equals(policy.kind()));
            if (!replacedBefore
                    && !protections.isEmpty()
                    && protections.stream().map(now::verdict).noneMatch(Verdict::holds)) {
                harms.add(
                        now,
                        Reason.ProtectionUnknown,
                        "replaced by " + policy,
                        () -> List.of(FieldRef.of(policy)),
                        () ->
                                "may lose its %s on %s: %s replaces any %s of %s, which is not among the files; give it a mergeType or the settings to keep, or add the Gateway's files"
                                        .formatted(
                                                Collections.min(protections).noun(),
                                                now.way(),
                                                policy,
                                                policy.kind().name(),
                                                now.gateway()));
            }
        });
    }
}
