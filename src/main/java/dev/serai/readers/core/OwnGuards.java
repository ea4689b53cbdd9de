package dev.serai.readers.core;

import dev.serai.model.Backend;
import dev.serai.model.Defence;
import dev.serai.model.Doubt;
import dev.serai.model.Effective;
import dev.serai.model.Exempting;
import dev.serai.model.Guards;
import dev.serai.model.Model;
import dev.serai.model.Protections;
import dev.serai.model.Rule;
import dev.serai.model.Way;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Guards that a route's or a gateway's own settings give, beside any policies. */
public record OwnGuards(List<Effective> policies, Defence defence) implements Guards {
    public static final Guards NONE =
            new OwnGuards(List.of(), new Defence(Protections.NONE, List.of(), List.of(), false, Map.of(), Map.of()));

    public static Guards over(Guards base, Protections given, List<Doubt> doubts) {
        if (doubts.isEmpty() && given.equals(Protections.NONE)) {
            return base;
        }
        Defence had = base.defence();
        return new OwnGuards(
                base.policies(),
                new Defence(
                        had.fixed().and(given),
                        had.guards(),
                        Stream.concat(had.doubts().stream(), doubts.stream()).toList(),
                        had.plain(),
                        had.replacing(),
                        had.rematched()));
    }

    public static Protections caveats(List<String> caveats) {
        return new Protections(Map.of(), caveats, List.of(), List.of(), null);
    }

    /** One for each of the rule's backends, none of which needs a grant. */
    public static List<Way.Leg> legs(Model model, Rule rule, Guards guards) {
        List<Way.Leg> legs = new ArrayList<>(1);
        for (Backend backend : rule.backends()) {
            Backends.Fault fault = Backends.fault(model, rule.route(), backend, false);
            legs.add(new Way.Leg(backend, fault.why(), fault.excused(), withLoginProxy(model, backend, guards)));
        }
        return legs.isEmpty() ? List.of(new Way.Leg(null, "", false, guards)) : legs;
    }

    private static Guards withLoginProxy(Model model, Backend backend, Guards guards) {
        LoginProxies proxies = new LoginProxies(model);
        Optional<Exempting> proxy =
                backend.isService() ? proxies.guard(backend.object(), backend.port()) : Optional.empty();
        if (proxy.isEmpty()) {
            return backend.isService()
                    ? over(
                            guards,
                            Protections.NONE,
                            proxies.doubt(backend.object()).stream().toList())
                    : guards;
        }
        Defence had = guards.defence();
        return new OwnGuards(
                guards.policies(),
                new Defence(
                        had.fixed(),
                        Stream.concat(had.guards().stream(), proxy.stream()).toList(),
                        had.doubts(),
                        had.plain(),
                        had.replacing(),
                        had.rematched()));
    }
}
