package dev.serai.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.model.Model;
import dev.serai.model.Protection;
import dev.serai.model.Request;
import dev.serai.model.State;
import dev.serai.policy.Rulebook;
import dev.serai.resource.Json;
import dev.serai.resource.Resource;
import dev.serai.topology.Sketch;
import dev.serai.topology.Topology;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random configurations, edited again and again. */
class ModelPropertiesTest {
    private static final int SEEDS = Integer.getInteger("seeds", 25);

    @Test
    void aModelThatTookEditsOneByOneIsThatOfAFullRebuild() {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomRoutes random = new RandomRoutes(new Random(seed), true);
            boolean istio = seed % 2 == 0;
            Map<String, Object> objects = ChangePropertiesTest.configuration(random, istio);
            List<Resource> held = Sketch.objects(Json.of(objects));
            Topology topology = Topology.of(Sketch.snapshot(held), "ops", Rulebook.PACKED);
            for (int edit = 0; edit < 6; edit++) {
                Topology earlier = topology;
                List<Object> answered = answers(earlier, seed);
                ChangePropertiesTest.edit(objects, ChangePropertiesTest.configuration(random, istio), random);
                held = ChangePropertiesTest.kept(held, Sketch.objects(Json.of(objects)));
                topology = earlier.next(Sketch.snapshot(held), Rulebook.PACKED);
                Topology rebuilt =
                        Topology.of(Sketch.snapshot(Sketch.objects(Json.of(objects))), "ops", Rulebook.PACKED);

                assertThat(answers(topology, seed))
                        .as("seed %s, edit %s", seed, edit)
                        .isEqualTo(answers(rebuilt, seed));
                assertThat(answers(earlier, seed))
                        .as("the earlier model, seed %s", seed)
                        .isEqualTo(answered);
            }
        }
    }

    private static List<Object> answers(Topology topology, int seed) {
        RandomRoutes random = new RandomRoutes(new Random(seed), true);
        return List.of(
                topology.whole().toJson(),
                Exposure.allIn(topology.model(), "").stream()
                        .map(Exposure::toJson)
                        .toList(),
                Stream.generate(() -> Answers.of(topology.model(), random.request(80), "")
                                .toJson())
                        .limit(20)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "envoy-gateway",
                "istio",
                "traefik",
                "nginx-gateway-fabric",
                "kgateway",
                "kong",
                "cilium",
                "gateway-api"
            })
    void exposureAndRequestNeverDisagree(String profile) {
        int guarded = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomRoutes random = new RandomRoutes(new Random(seed), seed % 3 == 0);
            List<Resource> objects =
                    Sketch.objects(Json.of(ChangePropertiesTest.configuration(random, profile.equals("istio"))));
            Model model = Topology.of(Sketch.snapshot(objects), "ops", ChangePropertiesTest.rulebook(profile))
                    .model();
            List<Exposure> rows = Exposure.allIn(model, "");
            for (int i = 0; i < 100; i++) {
                Request request =
                        i % 4 == 0 ? ChangePropertiesTest.withPort(random.request(80), random) : random.request(80);
                for (Answer answer : Answers.of(model, request, "").answers()) {
                    Delivery delivery = answer.delivery();
                    for (Protection protection : delivery.isServed() ? Protection.ALL : Set.<Protection>of()) {
                        State listed = rows.stream()
                                .filter(row -> row.rule().isSame(delivery.rule())
                                        && row.listener()
                                                .equals(delivery.listener().node()))
                                .findFirst()
                                .orElseThrow()
                                .protections()
                                .get(protection)
                                .state();
                        if (listed == State.ON || listed == State.OFF) {
                            assertThat(delivery.verdict(protection).state())
                                    .as(
                                            "seed %s, %s of %s",
                                            seed, protection, request.asWitness(delivery.gateway(), false))
                                    .isEqualTo(listed);
                        }
                        guarded += listed == State.ON ? 1 : 0;
                    }
                }
            }
        }
        assertThat(guarded).isGreaterThan(SEEDS);
    }
}
