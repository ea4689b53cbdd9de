package dev.serai.checks.migration;

import dev.serai.model.Backend;
import dev.serai.model.Origin;
import dev.serai.model.PathEdit;
import dev.serai.model.Protection;
import dev.serai.model.State;
import dev.serai.model.Verdict;
import dev.serai.resource.FieldRef;
import dev.serai.resource.Ref;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.GatewayComparison;
import dev.serai.traffic.Outcome;
import dev.serai.traffic.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the two answers to one request against each other. The old side forwards or redirects it. */
final class Mismatches {
    private final Delivery old;
    private final @Nullable Delivery answer;
    private final List<Mismatch> found = new ArrayList<>(0);

    private Mismatches(Delivery old, @Nullable Delivery answer) {
        this.old = old;
        this.answer = answer;
    }

    static List<Mismatch> of(Delivery old, @Nullable Delivery now) {
        Mismatches mismatches = new Mismatches(old, now);
        mismatches.judge();
        return mismatches.found;
    }

    private void judge() {
        Delivery now = answer;
        if (old.outcome() == Outcome.REDIRECT) {
            if (now == null
                    || now.denial().isPresent()
                    || !old.location().equals(now.location())
                    || !old.status().equals(now.status())) {
                add(
                        now != null && now.outcome() == Outcome.REDIRECT
                                ? "The redirect differs"
                                : "A redirect is lost",
                        true,
                        Origin.Aspect.REDIRECT,
                        "add a RequestRedirect with the same target and statusCode");
            }
        } else if (now == null) {
            add("No listener takes the request", true, old.rule().source(), "add a listener for that port and host");
        } else if (now.winner() == null) {
            add(
                    "No rule takes the request",
                    true,
                    Origin.Aspect.MATCH,
                    "add a rule that matches it, on a route with that hostname");
        } else if (!now.isServed()) {
            add(
                    now.outcome() == Outcome.REDIRECT ? "The request is redirected" : "The request is refused",
                    now.outcome() != Outcome.REDIRECT || isModelled(),
                    now.rule().source(),
                    now.outcome() == Outcome.REDIRECT
                            ? "keep the redirect off these requests"
                            : "mend the rule's backend or policy; `serai request` says why it fails");
        } else if (judgeBackends(now)) {
            Stream.of(Protection.values()).forEach(protection -> judge(protection, now));
        }
        Stream.concat(Stream.of(old), Stream.ofNullable(now))
                .filter(side -> side.winner() != null)
                .forEach(this::judgeDoubts);
    }

    /** @return whether they are the same */
    private boolean judgeBackends(Delivery now) {
        if (!shares(old).equals(shares(now))) {
            if (Stream.of(old, now).flatMap(side -> side.backends().stream()).anyMatch(backend -> backend.port() == 0)
                    && objects(old).equals(objects(now))) {
                add("A backend's port is not known", false, old.rule().source(), "add its Service to the files");
                return true;
            }
            add(
                    "Another backend gets the request",
                    true,
                    old.rule().origin(Origin.Aspect.BACKEND).isPresent() ? Origin.Aspect.BACKEND : Origin.Aspect.MATCH,
                    "correct the backendRefs or, if another rule wins there, add a more specific match");
            return false;
        }
        if (!seen(old).equals(seen(now))) {
            add("The backend sees another path or host", true, Origin.Aspect.REWRITE, "correct the URLRewrite");
        }
        return true;
    }

    private static Map<String, Long> shares(Delivery delivery) {
        return delivery.shares().stream()
                .filter(Share::isServed)
                .collect(Collectors.groupingBy(
                        share -> share.backend().toString(),
                        Collectors.summingLong(share -> Math.round(share.percent() * 1000))));
    }

    private static Set<Ref> objects(Delivery delivery) {
        return delivery.backends().stream().map(Backend::object).collect(Collectors.toSet());
    }

    private static Set<String> seen(Delivery delivery) {
        return delivery.backends().stream()
                .map(backend -> backend + " " + delivery.forwardedHost(backend) + delivery.forwardedPath(backend))
                .collect(Collectors.toSet());
    }

    private void judge(Protection protection, Delivery now) {
        Verdict had = old.verdict(protection);
        Verdict has = now.verdict(protection);
        String noun = protection.noun();
        // That a login service may authorize too is the same on both sides, or goes with the login.
        if (had.equals(has)
                || protection == Protection.AUTHORIZATION
                        && isOnlyLogin(old)
                        && (isOnlyLogin(now)
                                || has.state() == State.OFF
                                        && !now.verdict(Protection.AUTHENTICATION)
                                                .holds())) {
            return;
        }
        Optional<Origin> origin = old.rule().origin(Origin.Aspect.of(protection));
        FieldRef source = origin.map(Origin::source)
                .orElseGet(() -> had.from().stream()
                        .findFirst()
                        .map(FieldRef::of)
                        .orElse(old.rule().source()));
        String advice = origin.map(Origin::advice)
                .filter(text -> !text.isEmpty())
                .orElse("aim a policy that gives " + noun + " at the route");
        FieldRef theirs = has.from().stream()
                .findFirst()
                .map(FieldRef::of)
                .orElse(now.rule().source());
        if (had.state() == State.UNKNOWN) {
            add(
                    "The old side may have a guard that Serai cannot see into",
                    false,
                    source,
                    origin.map(Origin::advice).orElse("make sure that the new side does the same"));
        } else if (has.state() == State.UNKNOWN) {
            if (had.holds()) {
                add("The " + noun + " may be lost", false, source, advice);
            } else if (protection != Protection.AUTHORIZATION
                    || !isOnlyLogin(now)
                    || old.verdict(Protection.AUTHENTICATION).holds()) {
                add(
                        "The new side may have a guard that Serai cannot see into",
                        false,
                        theirs,
                        "`serai request` says what is not understood");
            }
        } else if (has.state().compareTo(had.state()) < 0) {
            add("The " + noun + (has.holds() ? " holds for fewer requests" : " is lost"), true, source, advice);
        } else if (has.state() != had.state()) {
            add(
                    "New " + noun + " shuts out clients that were let in",
                    true,
                    had.holds() ? source : theirs,
                    had.holds() ? advice : "keep the policy off these requests");
        } else if (had.state() == State.CONDITIONAL) {
            add("The " + noun + " has exceptions on both sides", false, source, "make sure that they are the same");
        } else {
            now.protections().weaknesses().stream()
                    .filter(weakness -> weakness.protection() == protection
                            && old.protections().weaknesses().stream()
                                    .noneMatch(known -> known.effect().equals(weakness.effect())))
                    .forEach(weakness -> add(
                            "The " + noun + " is weaker, as its policy " + weakness.effect(),
                            true,
                            weakness.source(),
                            "take that setting back"));
        }
    }

    private static boolean isOnlyLogin(Delivery delivery) {
        Verdict login = delivery.verdict(Protection.AUTHENTICATION);
        Verdict access = delivery.verdict(Protection.AUTHORIZATION);
        return login.holds()
                && access.state() == State.UNKNOWN
                && !access.from().isEmpty()
                && login.from().containsAll(access.from());
    }

    private boolean isModelled() {
        return old.rule().origin(Origin.Aspect.UNMODELLED).isEmpty();
    }

    private void judgeDoubts(Delivery side) {
        side.rule()
                .origin(Origin.Aspect.UNMODELLED)
                .filter(any -> found.isEmpty())
                .ifPresent(origin -> add(
                        "A setting is not modelled",
                        false,
                        origin.source(),
                        origin.advice() + "; try these requests on both sides"));
        if (side.rivals().stream().anyMatch(rival -> !rival.rule().isSame(side.rule()))) {
            add("Two rules rank alike", false, side.rule().source(), "make one of them more specific");
        }
        if (found.isEmpty()
                && GatewayComparison.urlChanges(side)
                        .flatMap(change -> change.edits().stream())
                        .anyMatch(PathEdit.Substitution.class::isInstance)) {
            add(
                    "A rewrite by pattern agrees only as far as it was tried",
                    false,
                    side.rule()
                            .origin(Origin.Aspect.REWRITE)
                            .map(Origin::source)
                            .orElse(side.rule().source()),
                    "make sure that the new side makes the same path of every request");
        }
    }

    /** The old rule's own setting is named, where it has one for that. */
    private void add(String what, boolean certain, Origin.Aspect aspect, String usualAdvice) {
        Optional<Origin> origin = old.rule().origin(aspect);
        add(
                what,
                certain && isModelled(),
                origin.map(Origin::source).orElse(old.rule().source()),
                origin.map(Origin::advice).orElse(usualAdvice));
    }

    private void add(String what, boolean certain, FieldRef source, String advice) {
        found.add(new Mismatch(what, certain, source, advice, old, answer));
    }
}
