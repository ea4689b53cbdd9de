package dev.serai.benchmark;

import static dev.serai.benchmark.Figures.SERAI;

import dev.serai.cli.RunningSerai;
import dev.serai.testing.RouteDir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Many tenants, each with a Gateway called {@code gateway} and a GatewayTLSPolicy on it. */
final class Namesakes {
    static final String FEW = "1,000 Gateways of one name: check, s";
    static final String MANY = "8,000 Gateways of one name: check, s";
    static final String PASSES = "1,000 Gateways of one name: passes for one label edit";

    private static final int ROUNDS = 3;

    private Namesakes() {}

    static void measure(Bench bench) throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            check(bench, FEW, 1_000);
            check(bench, MANY, 8_000);
        }
        edit(bench);
    }

    private static void check(Bench bench, String measure, int tenants) throws Exception {
        try (Program check =
                bench.serai("check", "-f", write(bench, tenants, "old").toString())) {
            check.finish(0);
            bench.figures().add(measure, SERAI, check.age());
        }
    }

    private static void edit(Bench bench) throws Exception {
        Path file = write(bench, 1_000, "old");
        try (RunningSerai serai = RunningSerai.start("-f", file.toString(), "--jobs=tls-policy")) {
            serai.awaitRest();
            long before = passes(serai);
            write(bench, 1_000, "new");
            RouteDir.eventually().until(() -> passes(serai) > before);
            serai.awaitRest();
            bench.figures().add(PASSES, SERAI, passes(serai) - before);
        }
    }

    private static long passes(RunningSerai serai) {
        return serai.component().traces().count("judge-policy");
    }

    /** @param label of the first tenant's policy */
    private static Path write(Bench bench, int tenants, String label) throws IOException {
        return Files.writeString(
                bench.file("namesakes.yaml"),
                IntStream.range(0, tenants)
                        .mapToObj(tenant -> """
                        apiVersion: gateway.networking.k8s.io/v1
                        kind: Gateway
                        metadata: {namespace: tenant-%1$d, name: gateway}
                        spec:
                          gatewayClassName: edge
                          listeners: [{name: web, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: web}]}}]
                        ---
                        apiVersion: gateway.flomesh.io/v1alpha1
                        kind: GatewayTLSPolicy
                        metadata: {namespace: tenant-%1$d, name: strict, labels: {edit: %2$s}}
                        spec:
                          targetRef: {group: gateway.networking.k8s.io, kind: Gateway, name: gateway}
                          ports: [{port: 443, config: {mTLS: true}}]
                        """.formatted(tenant, tenant == 0 ? label : "old"))
                        .collect(Collectors.joining("---\n", String.join("---\n", Estate.edge(1)) + "---\n", "")));
    }
}
