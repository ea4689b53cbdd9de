package dev.serai.benchmark;

import static dev.serai.benchmark.Figures.SERAI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.Json;
import dev.serai.testing.Audit;
import dev.serai.testing.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;

/** Routes are edited without a break while classes are created. The graph must keep its pace, and end up current. */
final class Churn {
    static final String GAP = "Churn: shortest time between graphs, s";
    static final String RATE = "Churn: ConfigMaps written, KiB/s";
    private static final Duration LENGTH = Duration.ofSeconds(30);
    private static final Duration BETWEEN_EDITS = Duration.ofMillis(100);
    private static final int BYTES_A_SECOND = 200 * 1024;

    private Churn() {}

    static void measure(Bench bench) throws Exception {
        Site site = bench.site();
        site.growTo(Estate.MEDIUM);
        try (Program serai = bench.operator(SERAI);
                Verdicts verdicts = new Verdicts(site)) {
            serai.awaitReady();
            awaitQuiet(site, serai);
            Audit audit = site.cluster().audit();
            long before = site.graphVersion();
            Instant end = Instant.now().plus(LENGTH);
            FutureTask<String> lastEdit = new FutureTask<>(() -> editUntil(site, end));
            new Thread(lastEdit).start();
            List<Double> millis = new ArrayList<>();
            // Classes stop first, so that no later change can make up for a last edit that was left out.
            while (Instant.now().isBefore(end.minusSeconds(1))) {
                millis.add(Classes.accept(site, verdicts, name -> {}));
            }
            String rule = lastEdit.get();
            awaitQuiet(site, serai);
            site.requirePublished(rule);
            for (int percent : List.of(50, 99, 100)) {
                bench.figures()
                        .add(
                                "Churn: class created to Accepted, p" + percent + ", ms",
                                SERAI,
                                Figures.percentile(millis, percent));
            }
            bench.figures().add("Churn: peak RSS, MiB", SERAI, serai.peakMebibytes());
            pace(bench.figures(), audit, site.configMapsWrittenSince(before));
        }
        Classes.deleteAll(site);
    }

    private static String editUntil(Site site, Instant end) throws InterruptedException {
        String rule;
        do {
            Thread.sleep(BETWEEN_EDITS.toMillis());
            rule = site.editRoute();
        } while (Instant.now().isBefore(end));
        return rule;
    }

    // A write counts as the whole ConfigMap, which is what etcd stores and watchers are sent.
    private static void pace(Figures figures, Audit audit, List<Json> written) {
        assertThat(written).hasSameSizeAs(audit.writes("configmaps"));
        List<Instant> times =
                Site.publications(audit).stream().map(Request::answered).toList();
        double gap = IntStream.range(1, times.size())
                .mapToDouble(i -> Program.seconds(times.get(i - 1), times.get(i)))
                .min()
                .orElseThrow();
        // The time runs from the end of the first graph, so its writes do not count.
        double kibibytes = written.stream()
                .dropWhile(each -> !each.get("metadata", "name").text().equals("topology"))
                .skip(1)
                .mapToDouble(each -> Site.bytes(each) / 1024.0)
                .sum();
        figures.add(GAP, SERAI, gap);
        figures.add(RATE, SERAI, kibibytes / Program.seconds(times.get(0), times.get(times.size() - 1)));
    }

    /** Until Serai has no pause left to keep after its last write. */
    static void awaitQuiet(Site site, Program serai) throws InterruptedException {
        serai.awaitRest();
        Thread.sleep(Math.max(1000, 1000L * site.graphBytes() / BYTES_A_SECOND));
        serai.awaitRest();
    }
}
