package dev.serai.traffic;

import dev.serai.model.Hostnames;
import dev.serai.model.Listener;
import dev.serai.model.Model;
import dev.serai.model.Part;
import dev.serai.model.Profile;
import dev.serai.resource.Ref;
import dev.serai.traffic.Comparison.Host;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The hosts whose requests a change can bear on.
 *
 * @param reached the only routes that it bears on; null if any
 */
record ChangeReach(Model before, Model after, @Nullable Set<Ref> reached) {
    static ChangeReach of(Model before, Model after, Set<Ref> changed) {
        Set<Ref> routes = new HashSet<>();
        for (Ref ref : changed) {
            for (Model side : List.of(before, after)) {
                Part part = side.part(ref);
                Optional<List<Ref>> reach = part == null ? Optional.of(List.of()) : part.reach(side);
                if (reach.isEmpty()) {
                    return new ChangeReach(before, after, null);
                }
                routes.addAll(reach.get());
            }
        }
        return new ChangeReach(before, after, before.unreadable().equals(after.unreadable()) ? routes : null);
    }

    /** Those of one gateway, on either side, that the change can reach, or all of them. */
    Set<Host> hosts(@Nullable Router old, @Nullable Router now, boolean everywhere) {
        Set<Ref> routes = everywhere ? null : reached;
        Set<Host> hosts = new TreeSet<>();
        collect(before, old, routes, hosts);
        collect(after, now, routes, hosts);
        // Where the rules of a wider hostname compete, narrower ones feel a change to them.
        List<Host> wide = hosts.stream()
                .filter(host -> !Hostnames.isExact(host.hostname()))
                .toList();
        if (routes != null
                && !wide.isEmpty()
                && Stream.of(old, now)
                        .anyMatch(router ->
                                router != null && router.gateway().profile().hosts() == Profile.Hosts.ALL)) {
            Set<Host> all = new HashSet<>();
            collect(before, old, null, all);
            collect(after, now, null, all);
            all.stream()
                    .filter(host -> Hostnames.covering(host.hostname()).stream()
                            .anyMatch(wider -> wide.contains(new Host(host.port(), wider))))
                    .forEach(hosts::add);
        }
        return hosts;
    }

    /** @param routes null for all */
    private static void collect(Model model, @Nullable Router router, @Nullable Set<Ref> routes, Set<Host> hosts) {
        if (router == null) {
            return;
        }
        List<Listener> listeners = Stream.concat(
                        router.gateway().listeners().stream(), router.gateway().neighbours().stream())
                .toList();
        Set<Host> found = new HashSet<>();
        (routes == null
                        ? listeners.stream().flatMap(listener -> router.routes(listener).stream())
                        : routes.stream()
                                .flatMap(route -> model.routes(route).stream())
                                .filter(route -> router.has(route.listener())))
                .forEach(route -> route.hostnames()
                        .forEach(hostname -> found.add(new Host(
                                route.listener().port(),
                                Hostnames.narrower(route.listener().hostname(), hostname)))));
        // A wider listener's route may serve the hosts of a narrower one.
        for (Listener listener : listeners) {
            if (routes == null
                    || Hostnames.covering(listener.hostname()).stream()
                            .anyMatch(wider -> found.contains(new Host(listener.port(), wider)))) {
                hosts.add(new Host(listener.port(), listener.hostname()));
            }
        }
        hosts.addAll(found);
    }
}
