package dev.serai.checks;

import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.policy.FieldPath;
import dev.serai.policy.Provision;
import dev.serai.policy.Reliance;
import dev.serai.readers.policies.PolicyGuards;
import dev.serai.readers.policies.PolicyReader;
import dev.serai.resource.Reason;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.traffic.Comparison;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.RequestChange;
import dev.serai.traffic.Router;
import dev.serai.traffic.Samples;
import java.util.List;
import java.util.function.Function;

/** Finds a test of the client's address that a change leaves testing that of the proxy in front of the gateway. */
record ClientAddresses(Comparison comparison, Harms harms) implements ChangeCheck {
    @Override
    public void judge(RequestChange change) {
        Delivery old = change.before();
        Delivery now = change.after();
        if (change.relation() != RequestChange.Relation.SAME_GATEWAY
                || old == null
                || now == null
                || !old.isServed()
                || !now.isServed()
                || !now.verdict(Protection.AUTHORIZATION).holds()) {
            return;
        }
        List<Ref> finders = setting(old, Reliance::findsAddress);
        if (finders.isEmpty()
                || setting(old, Reliance::testsAddress).isEmpty()
                || !setting(now, Reliance::findsAddress).isEmpty()) {
            return;
        }
        report(now, finders);
    }

    /** An annotation changes no way, so no witness has come for it. */
    @Override
    public void finish() {
        Model after = comparison.after();
        Samples samples = new Samples(after);
        for (Router router : Router.allOf(after)) {
            Ref gateway = router.gateway().ref();
            if (comparison.changed().contains(gateway)
                    && trustsProxies(comparison.before(), gateway)
                    && after.has(gateway)
                    && !trustsProxies(after, gateway)) {
                router.gateway().listeners().stream()
                        .flatMap(listener -> router.routes(listener).stream())
                        .flatMap(route -> route.rules().stream()
                                .flatMap(
                                        rule -> samples.wonBy(route, rule, List.of(), List.of()).deliveries().stream()))
                        .filter(now -> now.isServed()
                                && setting(now, Reliance::findsAddress).stream()
                                        .anyMatch(now.verdict(Protection.AUTHORIZATION)
                                                .from()::contains))
                        .forEach(now -> report(now, List.of(gateway)));
            }
        }
    }

    private static boolean trustsProxies(Model model, Ref gateway) {
        return model.object(gateway)
                .map(Resource::json)
                .filter(object -> PolicyReader.catalogue(model).entries().stream()
                        .anyMatch(entry -> entry.reliance().trustsProxies(object)))
                .isPresent();
    }

    private void report(Delivery now, List<Ref> finders) {
        List<Ref> testers = setting(now, Reliance::testsAddress);
        if (!testers.isEmpty()) {
            harms.add(
                    now,
                    Reason.ProtectionWeakened,
                    "no client address from " + Harms.named(finders),
                    () -> Harms.places(finders, testers),
                    () ->
                            "has weaker authorization on %s: %s no longer takes the client's address from the proxy in front, so %s tests the proxy's, and admits everyone or nobody; restore that setting"
                                    .formatted(now.way(), Harms.named(finders), Harms.named(testers)));
        }
    }

    /** The policies on a request's way that set one of their kind's paths. */
    private static List<Ref> setting(Delivery delivery, Function<Reliance, List<FieldPath>> paths) {
        return PolicyGuards.on(delivery.way())
                .flatMap(resolution -> resolution.winners().stream()
                        .filter(winner -> resolution
                                .withWinners(List.of(winner))
                                .sets(paths.apply(resolution.entry().reliance()))))
                .map(Provision::from)
                .distinct()
                .toList();
    }
}
