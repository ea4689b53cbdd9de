package dev.serai.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The commands against conftest with one rule, on the {@link Estate} with a login on each route. */
final class Peer {
    static final String CONFTEST = "conftest";
    static final String CHECK = "a login on each route: check, s";
    static final String EXPOSURE = "a login on each route: exposure, s";
    static final String ONE_ROUTE = "a login on each route: check --base, one route changed, s";

    private static final int ROUNDS = 5;
    private static final String RULE = """
            package main

            guarded := {[policy.metadata.namespace, target.name] |
              policy := input[_].contents
              policy.kind == "SecurityPolicy"
              target := policy.spec.targetRefs[_]
            }

            deny contains route.metadata.name if {
              route := input[_].contents
              route.kind == "HTTPRoute"
              not guarded[[route.metadata.namespace, route.metadata.name]]
            }
            """;

    private Peer() {}

    static void measure(Bench bench) throws Exception {
        String base = write(bench.file("peer-base"), text -> text);
        String edited = write(bench.file("peer-edited"), text -> text.replace("/api/77\n", "/v2/77\n"));
        Path rules = Files.createDirectories(bench.file("peer-rules"));
        Files.writeString(rules.resolve("main.rego"), RULE);
        for (int round = 0; round < ROUNDS; round++) {
            try (Program peer = new Program(
                    List.of(CONFTEST, "test", "--combine", "--policy", rules.toString(), base),
                    bench.file("conftest.log"))) {
                peer.finish(0);
                double seconds = peer.age();
                Stream.of(CHECK, EXPOSURE, ONE_ROUTE)
                        .forEach(measure -> bench.figures().add(measure, CONFTEST, seconds));
            }
            bench.time(CHECK, 0, "0 errors, 0 warnings", "check", "-f", base);
            bench.time(EXPOSURE, 0, "route-9999#pages", "exposure", "-f", base);
            bench.time(ONE_ROUTE, 0, "/v2/77 on edge/public", "check", "--base", base, "-f", edited);
        }
    }

    static String write(Path folder, UnaryOperator<String> edit) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("edge.yaml"), String.join("---\n", Estate.edge(1, Estate.ENVOY)));
        for (int team = 0; team < Estate.MEDIUM / Estate.TEAM; team++) {
            Stream<String> logins = IntStream.range(team * Estate.TEAM, (team + 1) * Estate.TEAM)
                    .mapToObj(Estate::login);
            Files.writeString(
                    folder.resolve("team-" + team + ".yaml"),
                    Stream.concat(Estate.team(team).stream(), logins).map(edit).collect(Collectors.joining("---\n")));
        }
        return folder.toString();
    }
}
