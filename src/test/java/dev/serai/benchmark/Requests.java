package dev.serai.benchmark;

import static dev.serai.benchmark.Estate.LARGE;
import static dev.serai.benchmark.Estate.MEDIUM;
import static dev.serai.benchmark.Estate.at;
import static dev.serai.benchmark.Figures.SERAI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.sandbox.FreePort;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The questions about requests, on the {@link Estate} behind a login on its Gateway. */
final class Requests {
    static final String PLAIN = "check behind a login, s";
    static final String ONE_HOST = "check, all on one hostname, s";
    static final String ONE_ROUTE = "check --base, one route changed, s";
    static final String ONE_POLICY = "check --base, the login deleted, s";
    static final String EXPOSURE = "exposure, s";
    static final String ASK = "/api/request, ms";
    static final String ASK_ONE_HOST = "/api/request, all on one hostname, ms";

    private static final int ROUNDS = 3;
    private static final int QUESTIONS = 1000;
    private static final String HOST = "www.example.com";
    private static final String LOGIN = """
            apiVersion: gateway.envoyproxy.io/v1alpha1
            kind: SecurityPolicy
            metadata: {namespace: edge, name: login}
            spec:
              targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: public}]
              jwt: {providers: [{name: id, remoteJWKS: {uri: "https://id.example.com/keys"}}]}
            """;

    private Requests() {}

    static void measure(Bench bench) throws Exception {
        String base = write(bench, "base", MEDIUM, text -> text);
        String edited = write(bench, "edited", MEDIUM, text -> text.replace("/api/77\n", "/v2/77\n"));
        String opened = write(bench, "opened", MEDIUM, text -> text.equals(LOGIN) ? "" : text);
        String oneHost = write(bench, "one-host", MEDIUM, Requests::onOneHost);
        String large = write(bench, "one-host-large", LARGE, Requests::onOneHost);
        for (int round = 0; round < ROUNDS; round++) {
            bench.time(at(MEDIUM, PLAIN), 0, "0 errors, 0 warnings", "check", "-f", base);
            bench.time(at(MEDIUM, ONE_HOST), 0, "0 errors, 0 warnings", "check", "-f", oneHost);
            bench.time(at(LARGE, ONE_HOST), 0, "0 errors, 0 warnings", "check", "-f", large);
            bench.time(at(MEDIUM, ONE_ROUTE), 0, "/v2/77 on edge/public", "check", "--base", base, "-f", edited);
            bench.time(at(MEDIUM, ONE_POLICY), 1, MEDIUM + " new errors", "check", "--base", base, "-f", opened);
            bench.time(at(MEDIUM, EXPOSURE), 0, "route-" + (MEDIUM - 1) + "#pages", "exposure", "-f", base);
        }
        ask(
                bench,
                at(MEDIUM, ASK),
                base,
                route -> "route-%d.team-%d.example.com".formatted(route, route / Estate.TEAM));
        ask(bench, at(MEDIUM, ASK_ONE_HOST), oneHost, route -> HOST);
    }

    private static String onOneHost(String object) {
        return object.replaceFirst("(?s)- route-(\\d+)\\.\\S+(.*value: /)\n", "- " + HOST + "$2pages/$1\n");
    }

    private static String write(Bench bench, String name, int routes, UnaryOperator<String> edit) throws IOException {
        Path folder = Files.createDirectories(bench.file("requests-" + name));
        Files.writeString(folder.resolve("edge.yaml"), String.join("---\n", Estate.edge(1, Estate.ENVOY)));
        Files.writeString(folder.resolve("login.yaml"), edit.apply(LOGIN));
        for (int team = 0; team < routes / Estate.TEAM; team++) {
            Files.writeString(
                    folder.resolve("team-" + team + ".yaml"),
                    Estate.team(team).stream().map(edit).collect(Collectors.joining("---\n")));
        }
        return folder.toString();
    }

    /** One question at a time, each about another route, the first included. */
    private static void ask(Bench bench, String measure, String folder, IntFunction<String> host) throws IOException {
        int port = FreePort.next();
        try (Program serai =
                bench.serai("run", "-f", folder, "--webhook-port=0", "--admin-port=0", "--console-port=" + port)) {
            serai.awaitReady();
            serai.awaitRest();
            for (int i = 0; i < QUESTIONS; i++) {
                int route = i * (MEDIUM / QUESTIONS);
                URI uri = URI.create("http://127.0.0.1:%d/api/request?url=http://%s:8000/api/%d/x"
                        .formatted(port, host.apply(route), route));
                Instant asked = Instant.now();
                try (InputStream answer = uri.toURL().openStream()) {
                    String text = new String(answer.readAllBytes(), StandardCharsets.UTF_8);
                    bench.figures().add(measure, SERAI, 1000 * Program.seconds(asked, Instant.now()));
                    assertThat(text).contains("/route-" + route + "#rule-1");
                }
            }
        }
    }
}
