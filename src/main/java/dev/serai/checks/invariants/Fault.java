package dev.serai.checks.invariants;

import dev.serai.model.Backend;
import dev.serai.model.Invariant;
import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.model.Request;
import dev.serai.model.RequestField;
import dev.serai.model.Rule;
import dev.serai.model.State;
import dev.serai.model.Verdict;
import dev.serai.policy.Entry;
import dev.serai.readers.core.CoreReader;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import dev.serai.traffic.Delivery;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One requirement that one request does not meet.
 *
 * @param requirement the same for two faults of one kind
 * @param state {@code OFF} if the request surely breaks it; otherwise that depends on what Serai does not evaluate
 * @param sources the objects that brought it about, beside the route
 */
record Fault(String requirement, State state, String what, String remedy, List<Ref> sources) {
    /** @param whole whether the model holds a whole cluster */
    static List<Fault> allOf(Invariant invariant, Delivery delivery, Model model, boolean whole) {
        Request request = delivery.request().with(RequestField.PATH, delivery.path());
        List<Backend> reached = selected(invariant, delivery);
        State sure = delivery.rivals().isEmpty() ? State.OFF : State.UNKNOWN;
        String namespace = delivery.rule().route().namespace();
        List<Fault> faults = new ArrayList<>(0);
        if (isForeign(invariant, delivery.rule()) && isSelected(invariant, delivery) && !delivery.isOnlySecured()) {
            faults.add(new Fault(
                    "namespace " + namespace,
                    sure,
                    "is taken by a route of namespace %s, and belongs to %s"
                            .formatted(namespace, String.join(" or ", invariant.namespaces())),
                    "narrow the route's hostnames or paths",
                    List.of()));
        }
        for (Backend backend : reached) {
            if (invariant.unserved()) {
                faults.add(new Fault(
                        "unserved",
                        sure,
                        "reaches %s, and must reach nothing".formatted(backend),
                        "keep it out of the rule",
                        List.of()));
            }
            for (Protection protection : invariant.protections()) {
                Verdict verdict = enforced(verdict(delivery, request, backend, protection), model, whole);
                if (verdict.state() != State.ON) {
                    faults.add(lack(delivery, backend, protection, verdict, sure));
                }
            }
        }
        faults.sort(Comparator.comparing(fault -> fault.state == State.UNKNOWN));
        return faults;
    }

    static boolean isForeign(Invariant invariant, Rule rule) {
        return !invariant.namespaces().isEmpty()
                && !invariant.namespaces().contains(rule.route().namespace());
    }

    /** Whether the invariant has anything to say of the request. */
    static boolean isSelected(Invariant invariant, Delivery delivery) {
        return !selected(invariant, delivery).isEmpty()
                || !invariant.namespaces().isEmpty()
                        && !delivery.isServed()
                        && invariant.selects(
                                delivery.listener(), delivery.request().with(RequestField.PATH, delivery.path()), null);
    }

    /** Of the backends and mirrors that get the request. */
    private static List<Backend> selected(Invariant invariant, Delivery delivery) {
        Request request = delivery.request().with(RequestField.PATH, delivery.path());
        return !delivery.isServed()
                ? List.of()
                : Stream.concat(delivery.backends().stream(), delivery.rule().mirrors().stream())
                        .filter(backend -> invariant.selects(delivery.listener(), request, backend))
                        .toList();
    }

    // Each backend is verified, or not, by itself.
    private static Verdict verdict(Delivery delivery, Request request, Backend backend, Protection protection) {
        return delivery.way().legs().stream()
                .filter(leg -> protection == Protection.BACKEND_TLS && backend.equals(leg.backend()))
                .findFirst()
                .map(leg -> leg.guards().defence().against(request).get(protection))
                .orElseGet(() -> delivery.verdict(protection));
    }

    /** Files may keep a vendor's own object elsewhere. On a cluster without it, nothing enforces that vendor's policies. */
    static Verdict enforced(Verdict verdict, Model model, boolean whole) {
        boolean idle = whole
                && verdict.holds()
                && !verdict.from().isEmpty()
                && verdict.from().stream().allMatch(source -> {
                    Entry entry = PolicyReader.catalogue(model).find(source.kind());
                    Kind needed = entry == null ? null : entry.enforcing().needs();
                    return needed != null && !CoreReader.PlainPart.anyOf(model, needed);
                });
        return idle ? new Verdict(State.OFF, verdict.from()) : verdict;
    }

    private static Fault lack(Delivery delivery, Backend backend, Protection protection, Verdict verdict, State sure) {
        String from = verdict.from().stream().map(Ref::toString).collect(Collectors.joining(" and "));
        if (verdict.state() != State.OFF) {
            return new Fault(
                    protection.toString(),
                    sure == State.UNKNOWN ? sure : verdict.state(),
                    "reaches %s with %s that is %s%s"
                            .formatted(
                                    backend,
                                    protection.noun(),
                                    verdict.state(),
                                    from.isEmpty() ? "" : " because of " + from),
                    verdict.state() == State.UNKNOWN
                            ? "give it by a policy that Serai understands"
                            : "make it hold for every request",
                    verdict.from());
        }
        String what = "reaches %s without %s".formatted(backend, protection.noun());
        if (!from.isEmpty()) {
            return new Fault(
                    protection.toString(),
                    sure,
                    what + ", as nothing enforces " + from,
                    "install its vendor",
                    verdict.from());
        }
        List<Ref> above = delivery.listener()
                .way()
                .protections(delivery.request())
                .get(protection)
                .from();
        return delivery.way().policies().stream()
                .flatMap(policy -> policy.shadowed().stream())
                .filter(loser -> above.contains(loser.setting().from()))
                .findFirst()
                .map(loser -> new Fault(
                        protection.toString(),
                        sure,
                        "%s, as %s loses: %s".formatted(what, loser.setting().from(), loser.because()),
                        "have %s merge with that or give %s itself".formatted(loser.by(), protection.noun()),
                        List.of(loser.by(), loser.setting().from())))
                .orElseGet(
                        () -> new Fault(protection.toString(), sure, what, "have a policy give that first", List.of()));
    }

    /** Whether this is no news beside an earlier fault of the same request. */
    boolean isKnownFrom(Fault old) {
        return requirement.equals(old.requirement) && (state != State.OFF || old.state == State.OFF);
    }
}
