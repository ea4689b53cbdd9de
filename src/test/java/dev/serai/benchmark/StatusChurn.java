package dev.serai.benchmark;

import static dev.serai.benchmark.Figures.SERAI;

import dev.serai.testing.TestCluster;
import java.time.Duration;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** What Serai spends on changes that leave everything it writes as it is. */
final class StatusChurn {
    private static final String HOME = "churn";
    private static final int GATEWAYS = 1000;
    private static final int POLICIES = 100;
    private static final int CHANGES = 750;
    private static final Duration BETWEEN = Duration.ofMillis(20);

    private StatusChurn() {}

    static void measure(Bench bench) throws Exception {
        TestCluster cluster = bench.site().cluster();
        cluster.namespace(HOME);
        Site.inParallel(GATEWAYS, i -> {
            cluster.create("""
                    {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {namespace: %s, name: gateway-%d},
                     spec: {gatewayClassName: edge,
                            listeners: [{name: https, port: 443, protocol: HTTPS, tls: {certificateRefs: [{name: any}]}}]}}
                    """.formatted(HOME, i));
            report(cluster, i, 0);
        });
        IntStream.range(0, POLICIES).forEach(i -> cluster.create("""
                {apiVersion: gateway.flomesh.io/v1alpha1, kind: GatewayTLSPolicy, metadata: {namespace: %s, name: tls-%d},
                 spec: {targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: gateway-%<d},
                        ports: [{port: 443, config: {mTLS: true}}]}}
                """.formatted(HOME, i)));
        cluster.create(
                "{apiVersion: v1, kind: Service, metadata: {namespace: %s, name: unrelated}, spec: {ports: [{port: 80}]}}"
                        .formatted(HOME));
        try (Program serai = bench.operator(SERAI)) {
            serai.awaitReady();
            // The policies' first verdicts reach the graph only after its pause, and the JIT must have had its turn.
            Churn.awaitQuiet(bench.site(), serai);
            IntStream.range(0, GATEWAYS).forEach(i -> report(cluster, i, CHANGES + 1));
            serai.awaitRest();
            during(bench, serai, "Status churn on 1,000 Gateways", i -> report(cluster, i % GATEWAYS, i + 1));
            during(
                    bench,
                    serai,
                    "Annotating an unrelated Service",
                    i -> cluster.patch(
                            "Service", HOME, "unrelated", "metadata: {annotations: {round: '%d'}}".formatted(i)));
        }
        for (String kind : new String[] {"GatewayTLSPolicy", "Gateway", "Service"}) {
            cluster.delete(kind, HOME, "");
        }
    }

    private static void during(Bench bench, Program serai, String name, IntConsumer change) throws Exception {
        long lines = serai.log().lines().count();
        double cpu = serai.cpuSeconds();
        double began = serai.age();
        long start = System.nanoTime();
        for (int i = 0; i < CHANGES; i++) {
            Thread.sleep(Math.max(
                    0,
                    BETWEEN.multipliedBy(i)
                            .minusNanos(System.nanoTime() - start)
                            .toMillis()));
            change.accept(i);
        }
        double seconds = serai.age() - began;
        bench.figures().add(name + ": share of a core, %", SERAI, 100 * (serai.cpuSeconds() - cpu) / seconds);
        bench.figures().add(name + ": changes a second", SERAI, CHANGES / seconds);
        bench.figures().add(name + ": lines logged", SERAI, serai.log().lines().count() - lines);
    }

    private static void report(TestCluster cluster, int gateway, int round) {
        cluster.patchStatus("Gateway", HOME, "gateway-" + gateway, """
                status:
                  conditions:
                    - {type: Programmed, status: "True", reason: Programmed, message: %1$d routes,
                       lastTransitionTime: "2026-01-01T00:00:00Z"}
                  listeners:
                    - name: https
                      attachedRoutes: %1$d
                      supportedKinds: []
                      conditions:
                        - {type: Accepted, status: "True", reason: Accepted, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}
                """.formatted(round));
    }
}
