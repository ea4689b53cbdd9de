package dev.serai.readers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.model.Request;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Ref;
import dev.serai.resource.Resource;
import dev.serai.resource.Snapshot;
import dev.serai.topology.Sketch;
import dev.serai.topology.Topology;
import dev.serai.traffic.Answers;
import dev.serai.traffic.Exposure;
import dev.serai.traffic.RequestParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;

/** Seeded mixtures of the cases' objects, which share their hosts and names, edited again and again. */
class IngressPropertiesTest {
    @Test
    void aModelThatTookEditsOneByOneIsThatOfAFullRebuild() throws IOException {
        List<Resource> pool = new ArrayList<>();
        List<Request> requests = new ArrayList<>();
        IngressCasesTest.cases().map(Named::getPayload).forEach(each -> {
            pool.addAll(Sketch.objects(IngressSketch.expanded(each.get("objects"))));
            each.get("requests")
                    .fields()
                    .keySet()
                    .forEach(typed -> requests.add(RequestParser.parse("GET", typed.split(" ", -1)[0], List.of())));
        });
        for (int seed = 0; seed < Integer.getInteger("seeds", 5); seed++) {
            Random random = new Random(seed);
            Map<Ref, Resource> held = new HashMap<>();
            Topology topology = Topology.of(Sketch.snapshot(List.of()), "ops", Rulebook.PACKED);
            for (int edit = 0; edit < 5; edit++) {
                random.ints(3, 0, pool.size())
                        .forEach(at -> held.remove(pool.get(at).ref()));
                random.ints(edit == 0 ? 50 : 4, 0, pool.size())
                        .mapToObj(pool::get)
                        .forEach(object -> held.put(object.ref(), object));
                Snapshot snapshot = Sketch.snapshot(List.copyOf(held.values()));
                topology = topology.next(snapshot, Rulebook.PACKED);

                assertThat(answers(topology, requests))
                        .as("seed %s, edit %s", seed, edit)
                        .isEqualTo(answers(Topology.of(snapshot, "ops", Rulebook.PACKED), requests));
            }
        }
    }

    private static List<Object> answers(Topology topology, List<Request> requests) {
        return List.of(
                topology.whole().toJson(),
                Exposure.allIn(topology.model(), "").stream()
                        .map(Exposure::toJson)
                        .toList(),
                requests.stream()
                        .map(request ->
                                Answers.of(topology.model(), request, "").toJson())
                        .toList());
    }
}
