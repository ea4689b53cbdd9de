package dev.serai.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.resource.JsonText;
import dev.serai.sandbox.FreePort;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** What each view of the console asks, on an {@link Assortment}: once after a file was saved, and then again. */
final class Views {
    private static final int ROUNDS = 5;
    private static final List<String> QUESTIONS = List.of(
            "overview",
            "objects",
            "objects?q=site-77",
            "graph",
            "graph?namespace=team-1",
            "graph?q=site-77",
            "object?locator=gateway.gateway.networking.k8s.io:edge/public",
            "findings",
            "exposure",
            "exposure?q=site-77&without=authentication",
            "way?url=https://www.team-0.example.com/",
            "routes",
            "history");

    private Views() {}

    static void measure(Bench bench) throws Exception {
        Path folder = bench.file("views");
        new Assortment(1, Estate.MEDIUM).write(folder, false);
        int port = FreePort.next();
        try (Program serai = bench.serai(
                "run", "-f", folder.toString(), "--webhook-port=0", "--admin-port=0", "--console-port=" + port)) {
            serai.awaitReady();
            serai.awaitRest();
            for (int round = 0; round < ROUNDS; round++) {
                long edits = edits(serai);
                Files.writeString(folder.resolve("added.yaml"), Estate.route(0, "edit-" + round));
                serai.until(() -> edits(serai) > edits);
                serai.awaitRest();
                for (String when : List.of("after an edit", "again")) {
                    for (String question : QUESTIONS) {
                        bench.figures().add("Console, " + question + ", ms", when, millis(port, question));
                    }
                }
            }
            bench.figures().add("Console: peak RSS, MiB", Figures.SERAI, serai.peakMebibytes());
        }
        Files.delete(folder.resolve("added.yaml"));
    }

    private static long edits(Program serai) throws IOException {
        return serai.log().lines().filter(line -> line.endsWith("name=route-0")).count();
    }

    private static double millis(int port, String question) throws IOException {
        Instant asked = Instant.now();
        try (InputStream answer = URI.create("http://127.0.0.1:" + port + "/api/" + question)
                .toURL()
                .openStream()) {
            byte[] text = answer.readAllBytes();
            double millis = 1000 * Program.seconds(asked, Instant.now());
            assertThat(JsonText.parse(text).exists()).isTrue();
            return millis;
        }
    }
}
