package dev.serai.traffic;

import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.model.Request;
import dev.serai.model.Route;
import dev.serai.model.Verdict;
import dev.serai.resource.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the way in that a new one is held against. */
final class Predecessors {
    private static final Comparator<Delivery> WEAKEST_FIRST =
            Comparator.comparingLong(delivery -> Protection.OF_REQUESTS.stream()
                    .map(delivery::verdict)
                    .filter(Verdict::holds)
                    .count());

    private Predecessors() {}

    /**
     * Of the ways in that went, the one that a new one replaces. Both are paired from the weakest up, so a guarded and an
     * open Gateway that are renamed together lose nothing. Where fewer come than went, the best guarded ones count.
     */
    static Optional<Delivery> among(Delivery now, List<Delivery> come, List<Delivery> left) {
        List<Delivery> gone = left.stream().sorted(WEAKEST_FIRST).toList();
        long weaker = come.stream()
                .sorted(WEAKEST_FIRST)
                .takeWhile(other -> other.listener() != now.listener())
                .count();
        return gone.stream()
                .skip(Math.max(0, Math.min(gone.size() - 1, weaker + Math.max(0, gone.size() - come.size()))))
                .findFirst();
    }

    /** For a route that comes to a listener: the way in that it left for it or, if it left none, its weakest. */
    static Optional<Delivery> formerWayIn(Model before, Model after, Delivery now) {
        Ref object = now.rule().route();
        List<Route> had = before.routes(object).stream().filter(Route::isServed).toList();
        List<Route> has = after.routes(object);
        if (had.isEmpty() || isOn(had, now.listener())) {
            return Optional.empty();
        }
        List<Delivery> ways = through(before, had, now);
        List<Delivery> left =
                ways.stream().filter(old -> !isOn(has, old.listener())).toList();
        return left.isEmpty()
                ? ways.stream().min(WEAKEST_FIRST)
                : among(
                        now,
                        through(
                                after,
                                has.stream()
                                        .filter(route -> !isOn(had, route.listener()))
                                        .toList(),
                                now),
                        left);
    }

    private static boolean isOn(List<Route> routes, Listener listener) {
        return routes.stream()
                .anyMatch(route -> route.listener().port().equals(listener.port())
                        && route.listener().node().equals(listener.node()));
    }

    /** A request like this one through each of the routes, where they serve it. */
    private static List<Delivery> through(Model model, List<Route> routes, Delivery like) {
        Request request = like.request();
        List<Delivery> found = new ArrayList<>();
        for (Route route : routes) {
            List<String> served = route.servedHostnames();
            String host = served.stream().anyMatch(hostname -> Hostnames.covers(hostname, request.host()))
                    ? request.host()
                    : Hostnames.example(served.get(0), taken -> false);
            Router.of(model, route.listener())
                    .flatMap(
                            router -> router.deliver(request.to(route.listener().port(), host)))
                    .filter(delivery ->
                            delivery.isServed() && delivery.rule().route().equals(route.object()))
                    .ifPresent(found::add);
        }
        return found;
    }
}
