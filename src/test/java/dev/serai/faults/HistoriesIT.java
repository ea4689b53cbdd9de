package dev.serai.faults;

import static dev.serai.faults.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.parallel.ExecutionMode.CONCURRENT;

import dev.serai.faults.FaultProxy.Protocol;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Patch;
import dev.serai.resource.Ref;
import dev.serai.testing.TestCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random edits, faults and kills, over all jobs and both clusters. Each write is held against the {@link Guard}, and
 * the end against {@code serai check}. {@code -Dhistories=N -Dseed=FIRST} runs others.
 */
class HistoriesIT {
    private static final int STEPS = 24;
    private static final int LONGEST_GAP_MILLIS = 200;
    private static final Json MESH = JsonText.parse(Rig.REVIEW).get("request", "object");

    static LongStream seeds() {
        long first = Long.getLong("seed", 1);
        return LongStream.range(first, first + Long.getLong("histories", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    @Execution(CONCURRENT)
    void anyHistoryEndsAsAFreshSeraiWouldLeaveIt(long seed) throws InterruptedException {
        TestCluster.programs();
        List<String> told = new ArrayList<>();
        try (Rig rig = new Rig(
                seed % 4 == 2 ? Protocol.HTTP1 : Protocol.HTTP2, seed % 4 == 0 ? Protocol.HTTP1 : Protocol.HTTP2)) {
            // Random's first answers are much alike for neighbouring seeds.
            play(new Random(new SplittableRandom(seed).nextLong()), rig, told);
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "Seed %d failed: %s%nafter%n  %s%nRepeat it with: mvn -Dquick test -Dtest=HistoriesIT -Dhistories=1 -Dseed=%d"
                            .formatted(seed, e.getMessage(), String.join("\n  ", told), seed),
                    e);
        }
    }

    private static void play(Random random, Rig rig, List<String> told) throws InterruptedException {
        Edits edits = new Edits(random, rig);
        Mishaps mishaps = new Mishaps(random, rig);
        edits.open();
        rig.witnessed();
        try {
            for (int i = 0; i < STEPS; i++) {
                int roll = random.nextInt(24);
                Step step = roll < 14 ? edits.next() : roll < 20 ? mishaps.next() : other(roll, random, rig);
                told.add(step.text());
                step.action().run();
                Thread.sleep(random.nextInt(LONGEST_GAP_MILLIS));
            }
        } finally {
            edits.restore();
        }
        rig.heal();
        if (!rig.isRunning()) {
            rig.start();
        }

        Map<String, Object> expected = rig.converge(edits::isSettledBySpecs);
        // A state that Serai only passes through does not count.
        eventually().untilAsserted(() -> {
            rig.serai().awaitRest();
            assertThat(rig.serai().component().clusters().followed())
                    .allMatch(each -> each.cache().state().phase().known());
            assertThat(rig.differences(expected, edits::isSettledBySpecs)).isEmpty();
        });
        Json defaulted = Facts.check(List.of(MESH)).stream()
                .filter(object -> Ref.of(object).equals(Ref.of(MESH)))
                .findFirst()
                .orElseThrow()
                .get("spec");
        eventually()
                .ignoreExceptions()
                .untilAsserted(() -> assertThat(admitted(rig)).isEqualTo(defaulted));
    }

    private static Step other(int roll, Random random, Rig rig) {
        int writes = random.nextInt(4);
        return switch (roll) {
            case 20 -> new Step("no more than " + writes + " writes", () -> rig.allowWrites(writes, call -> true));
            case 21 -> new Step("kill and start", () -> restart(rig));
            default -> new Step("heal", rig::heal);
        };
    }

    // Without its home cluster Serai does not start, and stays down until it is started again.
    private static void restart(Rig rig) {
        rig.kill();
        try {
            rig.start();
        } catch (CannotRunException e) {
            assertThat(e).hasMessageContaining(rig.home.address().toString());
        }
    }

    private static Json admitted(Rig rig) {
        Map<String, Object> mesh = MESH.toMap();
        for (Json patch : rig.admit().items()) {
            new Patch(Patch.keys(patch.get("path").text()), patch.get("value").value()).applyTo(mesh);
        }
        return Json.of(mesh).get("spec");
    }
}
