package dev.serai.benchmark;

import dev.serai.model.Model;
import dev.serai.model.Request;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.topology.Topology;
import dev.serai.traffic.RequestParser;
import dev.serai.traffic.Router;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Edits one route at a time, and asks the next model for the request that the edit has made. */
public final class ModelEdits {
    private static final int EDITS = 200;

    private ModelEdits() {}

    public static void main(String[] arguments) {
        int routes = Integer.parseInt(arguments[0]);
        List<String> objects = new ArrayList<>(Estate.edge(1, Estate.ENVOY));
        IntStream.range(0, routes / Estate.TEAM).forEach(team -> objects.addAll(Estate.team(team)));
        Model model = Topology.of(Snapshot.of(Estate.read(objects), Set.of()), "serai-system", Rulebook.PACKED)
                .model();
        List<Double> micros = new ArrayList<>();
        for (int route = 0; route < routes; route += routes / EDITS) {
            List<Resource> edited = Estate.read(List.of(Estate.route(route, "edited")));
            Request request = RequestParser.parse(
                    "GET",
                    "http://route-%d.team-%d.example.com:8000/".formatted(route, route / Estate.TEAM),
                    List.of());
            long began = System.nanoTime();
            model = model.with(edited, List.of());
            String way = Router.allOf(model)
                    .get(0)
                    .deliver(request)
                    .orElseThrow()
                    .way()
                    .toString();
            micros.add((System.nanoTime() - began) / 1e3);
            if (!way.contains("edited")) {
                throw new AssertionError(request + " goes to " + way);
            }
        }
        System.out.printf(
                "Median %.0f us, worst %.0f us%n", Figures.percentile(micros, 50), Figures.percentile(micros, 100));
    }
}
