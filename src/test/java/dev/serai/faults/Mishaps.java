package dev.serai.faults;

import dev.serai.faults.Fault.Gap;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** What goes wrong between Serai and its clusters, at random. Faults add up until they are healed. */
final class Mishaps {
    private static final List<String> HOME_GROUPS =
            List.of(Shop.GATEWAY_API, "projectcontour.io", "gateway.flomesh.io", "kuadrant.io", "kubermatic.k8c.io");
    private static final List<String> HOME_PLURALS = List.of(
            Call.CRDS,
            "gatewayclasses",
            "contourdeployments",
            "gateways",
            "gatewaytlspolicies",
            "referencegrants",
            "httproutes",
            "authpolicies",
            "constraints",
            "clusters",
            "configmaps");

    private final Random random;
    private final Rig rig;
    private final List<String> userPlurals;
    // A group that answers 404 throughout, to an account that may not read CRDs, is just what an absent one does.
    // So a history has either of the two.
    private final boolean forbids;

    Mishaps(Random random, Rig rig) {
        this.random = random;
        this.rig = rig;
        this.userPlurals = Stream.concat(Stream.of(Call.CRDS), rig.site.types.stream())
                .map(type -> type.toLowerCase(Locale.ROOT))
                .toList();
        this.forbids = random.nextBoolean();
    }

    Step next() {
        boolean atHome = random.nextInt(5) < 3;
        FaultProxy proxy = atHome ? rig.home : rig.user;
        String plural = pick(atHome ? HOME_PLURALS : userPlurals);
        String group = atHome ? pick(HOME_GROUPS) : Site.GATEKEEPER;
        int code = pick(forbids ? List.of(403, 403, 429, 500) : List.of(401, 429, 500, 503));
        Step step = switch (random.nextInt(20)) {
            case 0, 1, 2 -> inject(proxy, code + " for " + plural, Fault.refuseAll(code, plural));
            case 3 -> inject(proxy, code + " for everything", Fault.refuse(code, call -> true));
            case 4 -> inject(proxy, code + " for discovery", Fault.refuse(code, Call::isDiscovery));
            case 5 -> inject(proxy, code + " for writes", Fault.refuse(code, Call::isWrite));
            case 6 -> inject(proxy, "409 for writes", Fault.refuse(409, Call::isWrite));
            case 7, 8 -> inject(proxy, "lost replies", Fault.loseReplies(call -> true));
            case 9, 10, 11 ->
                inject(proxy, "delayed watch of " + plural, Fault.delayWatches(call -> call.isAbout(plural)));
            case 12, 13 -> new Step("410 for watches", proxy::expireWatches);
            case 14 -> inject(proxy, "outage", Fault.outage());
            case 15 -> inject(proxy, "swallowed bytes", Fault.swallow());
            default -> gap(proxy, group, code);
        };
        return new Step((atHome ? "home: " : "user: ") + step.text(), step.action());
    }

    // Serai asks discovery only about what its cache of CRDs does not settle, so most gaps take that away too.
    private Step gap(FaultProxy proxy, String group, int code) {
        Gap gap = pick(forbids ? List.of(Gap.UNDISCOVERED, Gap.UNLISTED) : List.of(Gap.values()));
        boolean withCrds = random.nextInt(4) > 0;
        return new Step(group + " is " + gap + (withCrds ? ", " + code + " for CRDs" : ""), () -> {
            proxy.inject(Fault.gap(gap, group));
            if (withCrds) {
                proxy.inject(Fault.refuseAll(code, Call.CRDS));
            }
        });
    }

    private static Step inject(FaultProxy proxy, String text, Fault fault) {
        return new Step(text, () -> proxy.inject(fault));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
