package dev.serai.benchmark;

import java.util.List;

/** {@code compare} on an {@link Assortment}, in turn with {@code check} on the same files. */
final class Migration {
    static final String COMPARE = "compare, an Ingress beside each, s";
    static final String CHECK = "check, an Ingress beside each, s";

    private static final int ROUNDS = 3;

    private Migration() {}

    static void measure(Bench bench) throws Exception {
        for (int sites : List.of(100, Estate.MEDIUM)) {
            String folder = new Assortment(sites, sites).write(bench.file("migration-" + sites), true);
            for (int round = 0; round < ROUNDS; round++) {
                bench.time(
                        Estate.at(sites, COMPARE),
                        1,
                        "proved equal",
                        "compare",
                        "ingressclass/nginx",
                        "gateway/edge/public",
                        "-f",
                        folder);
                bench.time(Estate.at(sites, CHECK), 0, "BackendNotFound", "check", "-f", folder);
            }
        }
    }
}
