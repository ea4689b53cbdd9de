package dev.serai.checks;

import dev.serai.model.Backend;
import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.model.Route;
import dev.serai.model.Rule;
import dev.serai.model.State;
import dev.serai.model.Workload;
import dev.serai.resource.Ref;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.Router;
import dev.serai.traffic.Samples;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways to some backends before a change, as requests that stand for all that reached them. Not thread-safe. */
final class FormerWays {
    private final Model before;
    private final Samples samples;
    private final Set<Ref> backends;
    private final List<Leading> rules;
    private final Map<String, List<Arrival>> byPath = new HashMap<>();
    private final Map<Protection, Boolean> possible = new EnumMap<>(Protection.class);
    private @Nullable List<Arrival> arrivals;
    private @Nullable Set<Ref> gateways;

    /** One request at one backend, or at a mirror. */
    record Arrival(Delivery delivery, Backend backend) {
        static Stream<Arrival> allOf(Delivery delivery) {
            return !delivery.isServed()
                    ? Stream.empty()
                    : Stream.concat(delivery.backends().stream(), delivery.rule().mirrors().stream())
                            .map(backend -> new Arrival(delivery, backend));
        }

        String path() {
            return delivery.forwardedPath(backend);
        }

        /** The request of its rule's kind that the backend sees with that path, in the same model. */
        Optional<Arrival> withPath(Model model, String path) {
            return delivery.leadingTo(backend, path)
                    .flatMap(
                            request -> Router.of(model, delivery.listener()).flatMap(router -> router.deliver(request)))
                    .flatMap(other -> allOf(other)
                            .filter(each -> each.backend.object().equals(backend.object())
                                    && each.path().equals(path))
                            .findFirst());
        }
    }

    private record Leading(Route route, Rule rule) {}

    FormerWays(Model before, Samples samples, Set<Ref> backends) {
        this.before = before;
        this.samples = samples;
        this.backends = backends;
        this.rules = backends.stream()
                .flatMap(backend -> before.served(Key.backend(backend)))
                .distinct()
                .flatMap(route -> route.rules().stream()
                        .filter(rule -> Stream.concat(rule.backends().stream(), rule.mirrors().stream())
                                .anyMatch(backend -> backends.contains(backend.object())))
                        .map(rule -> new Leading(route, rule)))
                .toList();
    }

    /** False if the protection surely held on none of them. It looks for no request, which is most of the work. */
    boolean mayHaveHad(Protection protection) {
        return possible.computeIfAbsent(
                protection,
                same -> rules.stream()
                        .flatMap(each -> each.route.way(each.rule).legs().stream())
                        .anyMatch(leg -> leg.guards().defence().mayGive(protection)));
    }

    private List<Arrival> arrivals() {
        if (arrivals == null) {
            arrivals = rules.stream()
                    .flatMap(each -> samples.wonBy(each.route, each.rule, List.of(), List.of()).deliveries().stream())
                    .flatMap(Arrival::allOf)
                    .filter(each -> backends.contains(each.backend.object()))
                    .toList();
        }
        return arrivals;
    }

    /** None if a client could reach the backends without a gateway. */
    List<Arrival> all() {
        return backends.stream()
                        .anyMatch(backend -> before.part(backend) instanceof Workload workload
                                && !workload.exposure().isEmpty())
                ? List.of()
                : arrivals();
    }

    Set<Ref> gateways() {
        if (gateways == null) {
            gateways = arrivals().stream()
                    .map(arrival -> arrival.delivery.gateway())
                    .collect(Collectors.toCollection(TreeSet::new));
        }
        return gateways;
    }

    /** Those that hand the backends one path. */
    List<Arrival> to(String path) {
        return byPath.computeIfAbsent(
                path,
                same -> all().stream()
                        .flatMap(arrival -> arrival.withPath(before, path).stream())
                        .toList());
    }

    /** The least that all of them had; off if there are none. */
    static State weakest(List<Arrival> ways, Protection protection) {
        return ways.stream()
                .map(way -> way.delivery.verdict(protection).state())
                .min(Comparator.naturalOrder())
                .orElse(State.OFF);
    }
}
