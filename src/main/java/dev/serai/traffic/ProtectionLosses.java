package dev.serai.traffic;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.gatewayapi.matching.BackendRef;
import dev.serai.policy.Protection;
import dev.serai.policy.State;
import dev.serai.policy.Verdict;
import dev.serai.resource.Ref;
import dev.serai.topology.Effective;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds the protections that a request has against those that it had. */
record ProtectionLosses(Side after, Harms harms) {
    private static final List<Protection> OF_REQUESTS =
            List.of(Protection.AUTHENTICATION, Protection.AUTHORIZATION, Protection.RATE_LIMIT);

    /** @param old a rule took it there */
    void judge(Passage old, Passage now) {
        judgeRequest(old, now);
        judgeHandshake(old, now);
        old.delivery().backends().forEach(backend -> judgeBackend(old, backend, now));
        judgeUnknown(old, now);
    }

    /** Authentication, authorization and the rate limit. */
    void judgeRequest(Passage old, Passage now) {
        boolean open = false;
        for (Protection protection : OF_REQUESTS) {
            Verdict had = old.verdict(protection);
            // Lost authorization is not reported beside lost authentication, nor across a change of vendor.
            if (protection == Protection.AUTHORIZATION && (open || changedVendor(old, now))) {
                continue;
            }
            if (holds(had) && now.declared(protection).state() == State.OFF) {
                open = true;
                harms.add(
                        now.rule().route(),
                        Harms.Reason.valueOf(protection.name()),
                        Harms.named(had.from()),
                        now.delivery(),
                        () -> (old.delivery().request().equals(now.delivery().request())
                                        ? "has no " + noun(protection) + " any more, on " + now.place()
                                        : "is new on " + now.place() + ", and has no " + noun(protection))
                                + ": " + why(had, old, now)
                                + "; restore it, or aim a policy at the route or its Gateway");
            } else if (holds(had) && lostItsFilter(old, now.verdict(protection))) {
                open = true;
                String filters = Harms.named(now.verdict(protection).from());
                harms.add(
                        now.rule().route(),
                        Harms.Reason.valueOf(protection.name()),
                        filters,
                        now.delivery(),
                        () ->
                                "loses its %s on %s: %s is deleted, so the rule is not served, and any broader one takes the request; restore the filter"
                                        .formatted(noun(protection), now.place(), filters));
            } else {
                judgeWeakening(now.rule().route(), protection, had, now.verdict(protection), now);
            }
        }
    }

    /** A filter that was never among the objects may be kept elsewhere, but one that the change deletes is gone. */
    private boolean lostItsFilter(Passage old, Verdict has) {
        return has.state() == State.UNKNOWN
                && !has.from().isEmpty()
                && has.from().stream()
                        .allMatch(filter -> after.topology.object(filter).isEmpty()
                                && old.guard().path().policies().stream()
                                        .anyMatch(policy -> policy.sources().contains(filter)));
    }

    /** Vendors draw the line between the two differently: Istio needs an authorization policy to ask for a token at all. */
    private static boolean changedVendor(Passage old, Passage now) {
        Verdict login = now.verdict(Protection.AUTHENTICATION);
        List<Ref> oldLogin = old.verdict(Protection.AUTHENTICATION).from();
        List<Ref> lost = old.verdict(Protection.AUTHORIZATION).from();
        boolean onlyAskedForLogin = !holds(old.verdict(Protection.AUTHENTICATION))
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

    /** The client certificate, which is the Gateway's to ask for. */
    void judgeHandshake(Passage old, Passage now) {
        Verdict had = old.verdict(Protection.CLIENT_TLS);
        Delivery delivery = now.delivery();
        Verdict has = now.verdict(Protection.CLIENT_TLS);
        if (holds(had) && has.state() == State.OFF) {
            harms.add(
                    delivery.gateway(),
                    Harms.Reason.CLIENT_TLS,
                    "no client certificate on " + delivery.listener(),
                    delivery,
                    () -> "needs no client certificate any more on %s, where %s asked for one; restore that for port %s"
                            .formatted(
                                    delivery.listener(),
                                    Harms.named(had.from()),
                                    delivery.listener().port().number()));
        } else {
            judgeWeakening(delivery.gateway(), Protection.CLIENT_TLS, had, has, now);
        }
    }

    private void judgeBackend(Passage old, BackendRef backend, Passage now) {
        Verdict had = old.guard().backendTls(backend.object(), backend.port());
        List<BackendRef> ports = now.delivery().backends().stream()
                .filter(each -> each.object().equals(backend.object()))
                .toList();
        for (BackendRef port : holds(had) ? ports : List.<BackendRef>of()) {
            if (port.port() != backend.port()
                    && old.delivery().backends().stream().anyMatch(port::isSame)) {
                continue;
            }
            Verdict has = now.guard().backendTls(port.object(), port.port());
            if (Passage.declared(has).state() == State.OFF) {
                harms.add(
                        now.rule().route(),
                        Harms.Reason.BACKEND_TLS,
                        Harms.named(had.from()),
                        now.delivery(),
                        () -> "reaches %s unverified, on %s: %s; restore it, or aim a BackendTLSPolicy at that port"
                                .formatted(port, now.place(), why(had, old, now)));
            } else {
                judgeWeakening(now.rule().route(), Protection.BACKEND_TLS, had, has, now);
            }
        }
    }

    private void judgeWeakening(Ref object, Protection protection, Verdict had, Verdict has, Passage now) {
        if (holds(had) && has.state().compareTo(had.state()) < 0) {
            String doubt = has.state() + (has.from().isEmpty() ? "" : " because of " + Harms.named(has.from()));
            harms.add(
                    object,
                    Harms.Reason.UNKNOWN,
                    doubt,
                    now.delivery(),
                    () -> "had %s from %s, which is now %s; make sure that it still holds"
                            .formatted(noun(protection), Harms.named(had.from()), doubt));
        }
    }

    private void judgeUnknown(Passage old, Passage now) {
        for (Ref culprit : old.protections().notUnderstood()) {
            boolean isPlace = GatewayApi.PARENTS.contains(culprit.kind())
                    || old.rule().backends().stream()
                            .anyMatch(backend -> backend.object().equals(culprit));
            boolean mattered = Stream.of(Protection.values())
                    .anyMatch(protection -> old.verdict(protection).state() == State.UNKNOWN
                            && old.verdict(protection).from().contains(culprit)
                            && now.verdict(protection).state() != State.ON
                            && !now.verdict(protection).from().contains(culprit));
            if (!isPlace && mattered) {
                harms.add(
                        now.rule().route(),
                        Harms.Reason.UNKNOWN,
                        "no " + culprit,
                        now.delivery(),
                        () ->
                                "may have been guarded by %s, in a way that Serai does not understand, and on %s is not any more; make sure that nothing relied on it"
                                        .formatted(culprit, now.place()));
            }
        }
    }

    private String why(Verdict had, Passage old, Passage now) {
        List<Ref> deleted = had.from().stream()
                .filter(source -> after.topology.object(source).isEmpty()
                        && !source.equals(old.rule().route()))
                .toList();
        if (!deleted.isEmpty()) {
            return Harms.named(deleted) + " gave it, and " + (deleted.size() == 1 ? "is" : "are") + " deleted";
        }
        String gave = Harms.named(had.from()) + " gave it";
        Optional<Effective.Shadowed> beaten = now.guard().path().policies().stream()
                .flatMap(policy -> policy.shadowed().stream())
                .filter(loser -> had.from().contains(loser.rule().from()))
                .findFirst();
        if (beaten.isPresent()) {
            return gave + ", and now loses because " + beaten.get().because();
        }
        if (!old.delivery()
                .listener()
                .toString()
                .equals(now.delivery().listener().toString())) {
            return gave + " on " + old.delivery().listener();
        }
        return old.rule().isSame(now.rule())
                ? gave + ", and no longer does"
                : gave + " while " + old.rule() + " took the request";
    }

    static boolean holds(Verdict verdict) {
        return verdict.state() == State.ON || verdict.state() == State.CONDITIONAL;
    }

    private static String noun(Protection protection) {
        return switch (protection) {
            case RATE_LIMIT -> "rate limit";
            case CLIENT_TLS -> "client TLS";
            case BACKEND_TLS -> "backend TLS";
            default -> protection.toString();
        };
    }
}
