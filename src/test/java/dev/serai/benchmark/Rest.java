package dev.serai.benchmark;

import static dev.serai.benchmark.Figures.SERAI;

import dev.serai.testing.Audit;
import dev.serai.testing.TestCluster;
import java.time.Duration;
import java.util.stream.IntStream;

/** What Serai costs while nothing happens. */
final class Rest {
    static final String REQUESTS = "At rest: requests a minute";
    static final String THREADS = "At rest: threads";
    static final String THREADS_WITH_KINDS = "At rest: threads, with 50 constraint kinds";

    private static final int KINDS = 50;
    /** The longest that a watch lasts, so that each is renewed at least once. */
    private static final Duration WINDOW = Duration.ofMinutes(10);
    /** Until the workers that a burst has started have ended, and clear of the server's 90 s for an idle connection. */
    private static final Duration CALM = Duration.ofSeconds(75);

    private Rest() {}

    static void measure(Bench bench) throws Exception {
        TestCluster cluster = bench.site().cluster();
        try (Program serai = bench.operator(SERAI)) {
            serai.awaitReady();
            serai.awaitRest();
            Audit audit = cluster.audit();
            Thread.sleep(WINDOW.toMillis());
            bench.figures().add(REQUESTS, SERAI, audit.requests().size() / (double) WINDOW.toMinutes());
            bench.figures().add(THREADS, SERAI, serai.threads());

            IntStream.range(0, KINDS).forEach(i -> cluster.installConstraintCrd("Kind" + i));
            IntStream.range(0, KINDS).forEach(i -> cluster.apply("""
                    {apiVersion: kubermatic.k8c.io/v1, kind: Constraint, metadata: {namespace: serai-system, name: rule-%d},
                     spec: {constraintType: Kind%<d}}""".formatted(i)));
            for (int i = 0; i < KINDS; i++) {
                String name = "rule-" + i;
                String kind = target(i);
                serai.until(() -> cluster.get(kind, "", name).exists());
            }
            Thread.sleep(CALM.toMillis());
            bench.figures().add(THREADS_WITH_KINDS, SERAI, serai.threads());

            cluster.delete("Constraint", "serai-system", "");
            serai.until(() -> cluster.list("Constraint", "serai-system").isEmpty());
        }
        IntStream.range(0, KINDS).forEach(i -> cluster.removeCrd(target(i)));
    }

    private static String target(int number) {
        return "Kind" + number + ".constraints.gatekeeper.sh";
    }
}
