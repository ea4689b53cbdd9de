package dev.serai.benchmark;

import dev.serai.model.Key;
import dev.serai.model.Part;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Ref;
import dev.serai.resource.Snapshot;
import dev.serai.topology.Topology;
import dev.serai.topology.explain.Reach;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** In a cold JVM, builds the graph of routes on 64 listeners with a policy on each of both, and merges on every path. */
public final class EffectivePolicies {
    private static final int LISTENERS = 64;

    private EffectivePolicies() {}

    public static void main(String[] arguments) {
        int routes = Integer.parseInt(arguments[0]);
        Snapshot snapshot = snapshot(routes);
        long began = System.nanoTime();
        Topology topology = Topology.of(snapshot, "serai-system", Rulebook.PACKED);
        long merged = 0;
        for (Ref route :
                topology.model().find(Key.ROUTES).stream().map(Part::ref).toList()) {
            // The listener's own limit, the route's, and the one that both set.
            merged += new Reach(topology)
                    .paths(route).stream()
                            .filter(path -> path.policies().get(0).settings().size() == 3)
                            .count();
        }
        if (merged != 2L * LISTENERS * routes) {
            throw new AssertionError(merged + " paths have the rules of both policies");
        }
        System.out.println("Took " + (System.nanoTime() - began) / 1_000_000 + " ms");
    }

    private static Snapshot snapshot(int routes) {
        List<String> objects = new ArrayList<>(Estate.edge(LISTENERS, Estate.ENVOY));
        // Kuadrant's policies count only where it is installed, and on a class that it serves.
        objects.add("{apiVersion: kuadrant.io/v1beta1, kind: Kuadrant, metadata: {namespace: edge, name: kuadrant}}\n");
        IntStream.range(0, LISTENERS).forEach(i -> objects.add(Estate.listenerLimit(i)));
        IntStream.range(0, routes / Estate.TEAM).forEach(i -> objects.addAll(Estate.team(i)));
        IntStream.range(0, routes)
                .filter(i -> i % Estate.TEAM != 0)
                .forEach(i -> objects.add(Estate.routeLimit(i, "route-" + i)));
        return Snapshot.of(Estate.read(objects), Set.of());
    }
}
