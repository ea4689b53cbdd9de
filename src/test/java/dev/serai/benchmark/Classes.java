package dev.serai.benchmark;

import static dev.serai.benchmark.Figures.FLOOR;
import static dev.serai.benchmark.Figures.SDK;
import static dev.serai.benchmark.Figures.SERAI;

import dev.serai.gatewayapi.GatewayApi;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Ref;
import dev.serai.testing.Audit;
import dev.serai.testing.Request;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The GatewayClass job, done in turn by Serai, by the SDK, and by a bare PATCH that decides nothing. */
final class Classes {
    static final String P50 = "Class created to Accepted, p50, ms";
    static final String P99 = "Class created to Accepted, p99, ms";
    static final String BACKLOG_TIME = "2,000 classes: launch to last Accepted, s";
    static final String BACKLOG_CPU = "2,000 classes: CPU since launch, s";
    static final String BACKLOG_WRITES = "2,000 classes: writes for each";
    private static final String BACKLOG_SPAN = "2,000 classes: first write to last, s";
    private static final int WAITING = 2000;
    private static final int ROUNDS = 5;
    private static final int WARM_UP = 200;
    private static final int SAMPLES = 1000;
    private static final int PAUSE_MILLIS = 10;
    private static final String STATUS = """
            {"status": {"conditions": [
              {"type": "Accepted", "status": "True", "reason": "Accepted", "message": "The class is accepted",
               "observedGeneration": 1, "lastTransitionTime": "2026-01-01T00:00:00Z"},
              {"type": "SupportedVersion", "status": "True", "reason": "SupportedVersion", "message": "It is supported",
               "observedGeneration": 1, "lastTransitionTime": "2026-01-01T00:00:00Z"}]}}""";
    private static final Json ACCEPTED = JsonText.parse(STATUS);
    private static final Json PENDING = JsonText.parse("""
            {"status": {"conditions": [{"type": "Accepted", "status": "Unknown", "reason": "Pending",
              "message": "Waiting for controller", "lastTransitionTime": "1970-01-01T00:00:00Z"}]}}""");

    private Classes() {}

    static void latency(Bench bench) throws Exception {
        Site site = bench.site();
        site.growTo(Estate.MEDIUM);
        for (int round = 0; round < ROUNDS; round++) {
            sample(bench, FLOOR, name -> patch(site, name, ACCEPTED));
            for (String who : List.of(SERAI, SDK)) {
                try (Program operator = bench.operator(who)) {
                    operator.awaitReady();
                    operator.awaitRest();
                    sample(bench, who, name -> {});
                }
            }
        }
    }

    private static void sample(Bench bench, String who, Consumer<String> onceCreated) throws InterruptedException {
        List<Double> millis = new ArrayList<>();
        bench.site().collectGarbage();
        try (Verdicts verdicts = new Verdicts(bench.site())) {
            while (millis.size() < WARM_UP + SAMPLES) {
                millis.add(accept(bench.site(), verdicts, onceCreated));
            }
        }
        millis.subList(0, WARM_UP).clear();
        bench.figures().add(P50, who, Figures.percentile(millis, 50));
        bench.figures().add(P99, who, Figures.percentile(millis, 99));
        deleteAll(bench.site());
    }

    /** Creates a class, and returns the milliseconds from the answer to that until it is seen accepted. */
    static double accept(Site site, Verdicts verdicts, Consumer<String> onceCreated) throws InterruptedException {
        Thread.sleep(PAUSE_MILLIS);
        String name = "class-" + UUID.randomUUID();
        site.cluster().create(Estate.gatewayClass(name, Estate.CONTROLLER));
        Instant created = Instant.now();
        onceCreated.accept(name);
        return 1000 * Program.seconds(created, verdicts.await(name));
    }

    static void backlog(Bench bench) throws Exception {
        Site site = bench.site();
        // The SDK's first start trains it, and would accept the waiting classes unmeasured.
        bench.operator(SDK).close();
        Site.inParallel(WAITING, i -> site.cluster().create(Estate.gatewayClass(waiting(i), Estate.CONTROLLER)));
        for (int round = 0; round < ROUNDS; round++) {
            for (String who : List.of(FLOOR, SERAI, SDK)) {
                try (Verdicts verdicts = new Verdicts(site)) {
                    if (who.equals(FLOOR)) {
                        Instant began = Instant.now();
                        Site.inParallel(WAITING, i -> patch(site, waiting(i), ACCEPTED));
                        bench.figures().add(BACKLOG_SPAN, FLOOR, Program.seconds(began, lastAccepted(verdicts)));
                    } else {
                        workOff(bench, who, verdicts);
                    }
                }
                Site.inParallel(WAITING, i -> patch(site, waiting(i), PENDING));
            }
        }
        deleteAll(site);
    }

    private static void workOff(Bench bench, String who, Verdicts verdicts) throws Exception {
        Audit audit = bench.site().cluster().audit();
        bench.site().collectGarbage();
        try (Program operator = bench.operator(who)) {
            Instant last = lastAccepted(verdicts);
            operator.awaitRest();
            List<Request> writes = audit.writes("gatewayclasses/status");
            bench.figures().add(BACKLOG_TIME, who, Program.seconds(operator.launched(), last));
            bench.figures().add(BACKLOG_SPAN, who, Program.seconds(writes.get(0).received(), last));
            bench.figures().add(BACKLOG_CPU, who, operator.cpuSeconds());
            bench.figures().add(BACKLOG_WRITES, who, writes.size() / (double) WAITING);
        }
    }

    private static Instant lastAccepted(Verdicts verdicts) {
        return IntStream.range(0, WAITING)
                .mapToObj(i -> verdicts.await(waiting(i)))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    private static String waiting(int number) {
        return "waiting-" + number;
    }

    private static void patch(Site site, String name, Json status) {
        site.cluster().admin().merge(new Ref(GatewayApi.GATEWAY_CLASS, "", name), "/status", status);
    }

    static void deleteAll(Site site) {
        String all = site.cluster().admin().path(new Ref(GatewayApi.GATEWAY_CLASS, "", ""));
        site.cluster().admin().send("DELETE", all + "?labelSelector=measured%3Dtrue", Json.ABSENT);
    }
}
