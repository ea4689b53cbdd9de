package dev.serai.checks;

import dev.serai.model.Backend;
import dev.serai.model.Key;
import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.model.State;
import dev.serai.model.Workload;
import dev.serai.resource.Ref;
import dev.serai.traffic.Delivery;
import dev.serai.traffic.Router;
import dev.serai.traffic.Samples;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The ways to some backends before a change, as requests that stand for all that reached them. Not thread-safe. */
final class FormerWays {
    private final Model before;
    private final Set<Ref> backends;
    private final List<Arrival> arrivals = new ArrayList<>();
    private final Set<Ref> gateways = new TreeSet<>();
    private final Map<String, List<Arrival>> byPath = new HashMap<>();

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

    FormerWays(Model before, Samples samples, Set<Ref> backends) {
        this.before = before;
        this.backends = backends;
        backends.stream()
                .flatMap(backend -> before.served(Key.backend(backend)))
                .distinct()
                .forEach(route -> route.rules().forEach(rule -> {
                    if (Stream.concat(rule.backends().stream(), rule.mirrors().stream())
                            .anyMatch(backend -> backends.contains(backend.object()))) {
                        samples.wonBy(route, rule, List.of(), List.of()).deliveries().stream()
                                .flatMap(Arrival::allOf)
                                .filter(each -> backends.contains(each.backend.object()))
                                .forEach(arrivals::add);
                    }
                }));
        arrivals.forEach(arrival -> gateways.add(arrival.delivery.gateway()));
    }

    /** None if a client could reach the backends without a gateway. */
    List<Arrival> all() {
        return backends.stream()
                        .anyMatch(backend -> before.part(backend) instanceof Workload workload
                                && !workload.exposure().isEmpty())
                ? List.of()
                : arrivals;
    }

    Set<Ref> gateways() {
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
