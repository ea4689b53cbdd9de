package dev.serai.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.testing.SeraiProcess;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * A real Serai process under random edits and faults, sampled as it goes. It is too long for the build:
 * {@code mvn -Dquick test -Dtest=Churn -Dminutes=20}. It needs Linux, for {@code /proc}.
 */
class Churn {
    private static final Duration LENGTH = Duration.ofMinutes(Long.getLong("minutes", 20));
    private static final Duration GAP = Duration.ofMillis(200);
    private static final int SAMPLES = 20;
    private static final int STEPS_BETWEEN_FAULTS = 50;
    private static final long MIB = 1 << 20;

    private record Sample(long heap, long threads, long sockets) {}

    @Test
    void heapThreadsAndConnectionsStayFlat() throws IOException, InterruptedException {
        List<Sample> samples = new ArrayList<>();
        try (Rig rig = new Rig();
                SeraiProcess serai =
                        SeraiProcess.start(rig.homeKubeconfig, rig.flags().toArray(String[]::new))) {
            Random random = new Random(Long.getLong("seed", 1));
            Edits edits = new Edits(random, rig);
            Mishaps mishaps = new Mishaps(random, rig);
            edits.open();
            rig.guard.placeWitnesses();
            serai.awaitReady();
            rig.guard.witness(rig.converge());

            Instant began = Instant.now();
            System.out.println("seconds  steps  writes  heap MiB  threads  sockets");
            for (int step = 1; samples.size() < SAMPLES; step++) {
                edits.next().action().run();
                passThrough(rig, step);
                if (step % STEPS_BETWEEN_FAULTS == 0) {
                    mishaps.next().action().run();
                } else if (step % STEPS_BETWEEN_FAULTS == STEPS_BETWEEN_FAULTS / 5) {
                    rig.heal();
                }
                Thread.sleep(GAP.toMillis());
                Duration elapsed = Duration.between(began, Instant.now());
                if (elapsed.compareTo(LENGTH.multipliedBy(samples.size() + 1L).dividedBy(SAMPLES)) > 0) {
                    edits.restore();
                    Sample sample = sample(serai.pid());
                    samples.add(sample);
                    System.out.printf(
                            Locale.ROOT,
                            "%7d %6d %7d %9.1f %8d %8d%n",
                            elapsed.toSeconds(),
                            step,
                            rig.writes().size(),
                            sample.heap / (double) MIB,
                            sample.threads,
                            sample.sockets);
                }
            }
            rig.heal();
            rig.converge(edits::isSettledBySpecs);
        }
        assertFlat("heap", samples, Sample::heap, 2 * MIB);
        assertFlat("threads", samples, Sample::threads, 5);
        assertFlat("sockets", samples, Sample::sockets, 5);
    }

    // Names that never come back, since a leak may well be one entry for each.
    private static void passThrough(Rig rig, int step) {
        String gone = "brief-" + (step - 3);
        rig.guard.release(gone, "");
        rig.site.home.delete("Constraint", Site.NAMESPACE, gone);
        rig.constraints.constraint("brief-" + step, rig.site.types.get(step % 2), "enforcementAction: warn");
    }

    private static Sample sample(long pid) throws IOException {
        // The histogram counts what survives a full collection, and ends with the total.
        Process jcmd = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
                        String.valueOf(pid),
                        "GC.class_histogram")
                .start();
        String histogram = new String(jcmd.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + pid + "/task"));
                Stream<Path> files = Files.list(Path.of("/proc/" + pid + "/fd"))) {
            return new Sample(
                    Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)),
                    threads.count(),
                    files.filter(Churn::isSocket).count());
        }
    }

    private static boolean isSocket(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString().startsWith("socket:");
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    /** The first quarter is for warming up. Medians, since a sample may fall in the middle of a fault. */
    private static void assertFlat(String what, List<Sample> samples, ToLongFunction<Sample> value, long slack) {
        int quarter = SAMPLES / 4;
        assertThat(median(samples.subList(3 * quarter, SAMPLES), value))
                .as("%s in the last quarter, against the second", what)
                .isLessThanOrEqualTo(median(samples.subList(quarter, 2 * quarter), value) + slack);
    }

    private static long median(List<Sample> samples, ToLongFunction<Sample> value) {
        return samples.stream().mapToLong(value).sorted().toArray()[samples.size() / 2];
    }
}
