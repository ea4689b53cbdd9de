package dev.serai.benchmark;

import static dev.serai.benchmark.Estate.at;
import static dev.serai.benchmark.Figures.BASELINE;
import static dev.serai.benchmark.Figures.SERAI;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The measures that need no cluster. */
final class Offline {
    static final String SHOP = "check on examples/shop, s";
    static final String SHOP_REQUEST = "request on examples/shop, s";
    static final String CHECK_TIME = "check, s";
    static final String CHECK_RSS = "check, peak RSS, MiB";
    static final String POLICIES = "64 listeners x 1,000 routes: effective policies, s";
    private static final int ROUNDS = 3;
    private static final int SHOP_ROUNDS = 9;

    private Offline() {}

    /** The first round is left out, in which a launcher may build or train. */
    static void shop(Bench bench) throws Exception {
        Map<String, String> launchers = new TreeMap<>(Map.of(SERAI, "./serai"));
        Optional.ofNullable(System.getenv("SERAI_BASELINE")).ifPresent(other -> launchers.put(BASELINE, other));
        for (int round = 0; round <= SHOP_ROUNDS; round++) {
            for (String who : launchers.keySet()) {
                // The shop has faults on purpose.
                double check = onShop(bench, 1, launchers.get(who), "check");
                double request = onShop(bench, 0, launchers.get(who), "request", "https://pay.shop.example.com/orders");
                if (round > 0) {
                    bench.figures().add(SHOP, who, check);
                    bench.figures().add(SHOP_REQUEST, who, request);
                }
            }
        }
    }

    private static double onShop(Bench bench, int status, String... command) throws Exception {
        List<String> words = Stream.concat(Stream.of(command), Stream.of("-f", "examples/shop"))
                .toList();
        try (Program program = new Program(words, bench.file("serai.log"))) {
            program.finish(status);
            return program.age();
        }
    }

    static void check(Bench bench) throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            for (int routes : List.of(Estate.SMALL, Estate.MEDIUM, Estate.LARGE)) {
                try (Program check =
                        bench.serai("check", "-f", manifests(bench, routes).toString())) {
                    double peak = check.finish(0);
                    bench.figures().add(at(routes, CHECK_TIME), SERAI, check.age());
                    bench.figures().add(at(routes, CHECK_RSS), SERAI, peak);
                }
            }
        }
    }

    private static Path manifests(Bench bench, int routes) throws IOException {
        Path folder = Files.createDirectories(bench.file("routes-" + routes));
        Files.writeString(folder.resolve("edge.yaml"), String.join("---\n", Estate.edge(1)));
        for (int team = 0; team < routes / Estate.TEAM; team++) {
            Files.writeString(folder.resolve("team-" + team + ".yaml"), String.join("---\n", Estate.team(team)));
        }
        return folder;
    }

    static void policies(Bench bench) throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            try (Program program = bench.java(List.of(), EffectivePolicies.class, "1000")) {
                program.finish(0);
                bench.figures().add(POLICIES, SERAI, Program.number("Took (\\d+) ms", program.log()) / 1000);
            }
        }
    }
}
