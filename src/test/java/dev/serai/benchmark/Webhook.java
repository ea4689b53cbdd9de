package dev.serai.benchmark;

import static dev.serai.benchmark.Figures.SERAI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.sandbox.FreePort;
import dev.serai.testing.WebhookClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** The webhook under wrk, in turn with {@link Echo}. */
final class Webhook {
    static final String RATE = "Webhook, 16 connections, requests/s";
    static final String TRACING = "Webhook: idle tracing and metrics, % of Java samples";
    static final String ECHO = "echo";
    static final String PATH = "/mutate-smcp";
    static final String REVIEW = WebhookClient.review("{}");
    private static final int ROUNDS = 7;
    private static final int PROFILES = 3;
    private static final int SECONDS = 6;
    private static final List<String> TRACERS =
            List.of("dev.serai.camel.trace.", "dev.serai.console.", "io.prometheus.");

    private Webhook() {}

    static WebhookClient client(Bench bench) {
        String authority = bench.site()
                .cluster()
                .get("Secret", "serai-system", "serai-webhook")
                .get("data", "ca.crt")
                .text();
        return WebhookClient.trusting(bench.webhookPort(), authority);
    }

    static void measure(Bench bench) throws Exception {
        int echoPort = FreePort.next();
        try (Program serai = bench.operator(SERAI);
                Program echo = bench.java(List.of(), Echo.class, String.valueOf(echoPort))) {
            serai.awaitReady();
            echo.awaitReady();
            assertThat(client(bench).post(PATH, REVIEW).patch().items()).isNotEmpty();
            load(bench, bench.webhookPort());
            load(bench, echoPort);
            for (int round = 0; round < ROUNDS; round++) {
                bench.figures().add(RATE, SERAI, load(bench, bench.webhookPort()));
                bench.figures().add(RATE, ECHO, load(bench, echoPort));
            }
            bench.figures().add("Webhook: peak RSS, MiB", SERAI, serai.peakMebibytes());
            Path recording = bench.file("webhook.jfr").toAbsolutePath();
            for (int round = 0; round < PROFILES; round++) {
                serai.jcmd("JFR.start", "name=load", "settings=profile", "jdk.ExecutionSample#period=2ms");
                load(bench, bench.webhookPort());
                serai.jcmd("JFR.stop", "name=load", "filename=" + recording);
                bench.figures().add(TRACING, SERAI, tracingShare(recording));
            }
        }
    }

    private static double load(Bench bench, int port) throws IOException {
        Path script = Files.writeString(bench.file("review.lua"), """
                wrk.method = "POST"
                wrk.headers["Content-Type"] = "application/json"
                wrk.body = [[%s]]
                """.formatted(REVIEW));
        String report = Program.output(List.of(
                "wrk",
                "-t1",
                "-c16",
                "-d" + SECONDS + "s",
                "-s",
                script.toString(),
                "https://127.0.0.1:" + port + PATH));
        assertThat(report).doesNotContain("Non-2xx", "Socket errors");
        return Program.number("Requests/sec:\\s+([\\d.]+)", report);
    }

    /** Tracing cannot be turned off, so its cost is estimated from a profile, which leaves out the kernel and the collector. */
    private static double tracingShare(Path recording) throws IOException {
        List<RecordedEvent> samples = RecordingFile.readAllEvents(recording).stream()
                .filter(event -> event.getEventType().getName().equals("jdk.ExecutionSample"))
                .filter(sample -> types(sample).noneMatch(type -> type.endsWith("HandshakeContext")))
                .toList();
        assertThat(samples.size()).isGreaterThan(500);
        return 100.0 * samples.stream().filter(Webhook::isTracing).count() / samples.size();
    }

    // Every step runs inside the tracer, so a sample counts only if that is the innermost caller of general code.
    private static boolean isTracing(RecordedEvent sample) {
        return types(sample)
                .filter(type -> !type.matches("(java|jdk|sun|com\\.fasterxml|dev\\.serai\\.resource)\\..*"))
                .limit(1)
                .anyMatch(type -> TRACERS.stream().anyMatch(type::startsWith));
    }

    private static Stream<String> types(RecordedEvent sample) {
        return sample.getStackTrace().getFrames().stream()
                .map(frame -> frame.getMethod().getType().getName());
    }
}
