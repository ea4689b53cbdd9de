package dev.serai.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Inputs on which a careless analysis grows faster than they do. */
final class Shapes {
    static final String PATTERNS = "check --base, patterns on one host, s";
    static final String ISTIO = "check --base, 1 of 300 Istio paths gone, 1,000 hosts, s";
    static final String LISTENERS = "check, 10,000 routes without hostnames on 64 listeners, s";
    static final String LISTENERS_RSS = "The same, peak RSS, MiB";
    static final String EDIT = "50,000 routes: one edit, until a request is answered, ms";

    private static final int ROUNDS = 3;

    private Shapes() {}

    static void measure(Bench bench) throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            for (int count : List.of(1000, 3000)) {
                bench.time(
                        Estate.at(count, PATTERNS),
                        0,
                        "/q7/",
                        "check",
                        "--base",
                        patterns(bench.file("patterns"), count, "/p7/"),
                        "-f",
                        patterns(bench.file("patterns-edited"), count, "/q7/"));
            }
            bench.time(
                    ISTIO,
                    1,
                    "/admin/299",
                    "check",
                    "--base",
                    istio(bench.file("istio"), 300),
                    "-f",
                    istio(bench.file("istio-edited"), 299));
            bench.figures()
                    .add(
                            LISTENERS_RSS,
                            Figures.SERAI,
                            bench.time(LISTENERS, 0, "0 errors", "check", "-f", listeners(bench.file("listeners"))));
            try (Program edits = bench.java(List.of(), ModelEdits.class, String.valueOf(Estate.LARGE))) {
                edits.finish(0);
                bench.figures().add(EDIT, Figures.SERAI, Program.number("Median (\\d+) us", edits.log()) / 1000);
            }
        }
    }

    /** @param seventh stands for {@code /p7/} */
    static String patterns(Path file, int count, String seventh) throws IOException {
        return write(
                file,
                Estate.edge(1, Estate.ENVOY),
                IntStream.range(0, count)
                        .mapToObj(i -> route(
                                        i,
                                        "hostnames: [www.example.com],",
                                        "{type: RegularExpression, value: '/api/.*/p%d/.*'}".formatted(i))
                                .replace("/p7/", seventh)));
    }

    static String istio(Path file, int paths) throws IOException {
        String policy = """
                apiVersion: security.istio.io/v1
                kind: AuthorizationPolicy
                metadata: {namespace: edge, name: login}
                spec:
                  targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: public}]
                  action: CUSTOM
                  provider: {name: login}
                  rules: [{to: [{operation: {paths: [%s]}}]}]
                """.formatted(
                IntStream.range(0, paths).mapToObj("'/admin/%d/*'"::formatted).collect(Collectors.joining(", ")));
        return write(
                file,
                Estate.edge(1, "istio.io/gateway-controller"),
                Stream.concat(
                        Stream.of(policy),
                        IntStream.range(0, 1000)
                                .mapToObj(
                                        i -> route(i, "hostnames: [app-%d.example.com],".formatted(i), "{value: /}"))));
    }

    static String listeners(Path file) throws IOException {
        return write(
                file,
                Estate.edge(64, Estate.ENVOY),
                IntStream.range(0, Estate.MEDIUM).mapToObj(i -> route(i, "", "{value: /app/%d}".formatted(i))));
    }

    private static String route(int number, String hostnames, String path) {
        return """
                apiVersion: gateway.networking.k8s.io/v1
                kind: HTTPRoute
                metadata: {namespace: edge, name: route-%d}
                spec: {parentRefs: [{name: public}], %s rules: [{matches: [{path: %s}], backendRefs: [{name: app, port: 80}]}]}
                """.formatted(number, hostnames, path);
    }

    private static String write(Path file, List<String> edge, Stream<String> others) throws IOException {
        String service =
                "{apiVersion: v1, kind: Service, metadata: {namespace: edge, name: app}, spec: {ports: [{port: 80}]}}\n";
        return Files.writeString(
                        file,
                        Stream.of(edge.stream(), Stream.of(service), others)
                                .flatMap(some -> some)
                                .collect(Collectors.joining("---\n")))
                .toString();
    }
}
