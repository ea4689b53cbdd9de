package dev.serai.console;

import static dev.serai.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.camel.trace.PassOutcome;
import dev.serai.cli.RunningSerai;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.Ref;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whom the console port answers, and how it treats its readers. */
class ConsolePortIT {
    private static final String RERUN = "POST /api/rerun?kind=gatewayclass&name=contour";

    private static RunningSerai serai;
    private static int port;

    @BeforeAll
    static void start() {
        serai = RunningSerai.start("-f", "examples/shop", "--jobs", "gateway-class");
        serai.awaitRest();
        port = serai.consolePort();
    }

    @AfterAll
    static void stop() {
        serai.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | /             | Host: localhost:9999
            200 | /             | Host: [::1]:9999
            200 | /api/overview | Host: 127.0.0.1:9999; Origin: http://127.0.0.1:9999; Sec-Fetch-Site: same-origin
            200 | /             | Host: localhost; Sec-Fetch-Site: cross-site
            403 | /             | Host: other.example
            403 | /api/overview | Host: localhost.other.example:8081
            403 | /api/overview | Accept: */*
            403 | /api/overview | Host: localhost; Host: other.example
            403 | /api/overview | Host: localhost; Origin: http://other.example
            403 | /api/overview | Host: localhost; Origin: null
            403 | /api/overview | Host: localhost:8081; Origin: http://localhost:3000
            403 | /api/passes   | Host: localhost; Sec-Fetch-Site: same-site
            404 | /absent.js    | Host: localhost
            404 | /../Gate.class | Host: localhost
            400 | /api/passes?tail=many | Host: localhost
            400 | /api/passes?name=%zz  | Host: localhost
            405 | /api/rerun    | Host: localhost
            """)
    void answersOnlyItsOwnPageOnAnyLocalPort(int status, String path, String headers) throws IOException {
        try (Call call = new Call(port, "GET " + path, headers.split("; "))) {
            assertThat(call.status()).isEqualTo(status);
            assertThat(call.head()).contains("default-src 'none'").doesNotContain("unsafe", "Access-Control");
        }
    }

    @Test
    void aRerunNeedsAHeaderThatNoOtherPageCanSend() throws IOException {
        int before = serai.passes("gateway-class").size();

        assertThat(Call.status(port, RERUN)).isEqualTo(403);
        assertThat(Call.status(port, RERUN, "Host: localhost", "Serai-Rerun: true", "Origin: http://other.example"))
                .isEqualTo(403);
        serai.awaitRest();
        assertThat(serai.passes("gateway-class")).hasSize(before);

        assertThat(Call.status(port, RERUN, "Host: localhost", "Serai-Rerun: true"))
                .isEqualTo(200);
        serai.awaitRest();
        assertThat(serai.passes("gateway-class")).hasSize(before + 1);
    }

    @Test
    void aReaderWhoJoinsAmidPassesGetsEachOnce() throws IOException {
        int count = 1500;
        CompletableFuture<Void> passes =
                CompletableFuture.runAsync(() -> IntStream.range(0, count).forEach(i -> {
                    record("joined", String.valueOf(i));
                    LockSupport.parkNanos(100_000);
                }));
        eventually(() -> assertThat(serai.passes("joined")).isNotEmpty());

        List<String> causes = new ArrayList<>();
        try (Call call = new Call(port, "GET /api/passes?follow=true&name=joined")) {
            passes.join();
            while (!causes.contains(String.valueOf(count - 1))) {
                Json cause = JsonText.parse(call.line()).get("cause");
                if (cause.exists()) {
                    causes.add(cause.text());
                }
            }
        }

        assertThat(causes)
                .isEqualTo(IntStream.range(0, count).mapToObj(String::valueOf).toList());
    }

    @Test
    void aReaderWhoStallsHoldsUpNoPassAndLearnsHowManyItMissed() throws IOException {
        int count = 4000;
        String cause = "x".repeat(10 * Backlog.BUDGET_BYTES / count);
        try (Call call = new Call(port, "GET /api/passes?follow=true&name=stalled")) {
            assertThat(call.line()).isEqualTo("{\"live\":true}");

            IntStream.range(0, count).forEach(i -> record("stalled", cause));

            long read = 0;
            long missed = 0;
            while (read + missed < count) {
                Json line = JsonText.parse(call.line());
                missed += line.get("missed").integer(0);
                read += line.get("id").exists() ? 1 : 0;
            }
            assertThat(read + missed).isEqualTo(count);
            assertThat(missed).isGreaterThan(count / 2);
        }
    }

    @Test
    void stepsAreRecordedInDetailOnlyUntilTheReaderLeaves() throws IOException {
        try (Call call = new Call(port, "GET /api/passes?follow=true&tail=0")) {
            call.line();
            assertThat(aPassIsDetailed()).isTrue();
        }
        eventually(() -> assertThat(aPassIsDetailed()).isFalse());
    }

    @Test
    void readersAreLimitedAndALeavingOneMakesRoom() throws IOException {
        List<Call> readers = new ArrayList<>();
        try {
            for (int i = 0; i <= TraceApi.MOST_READERS; i++) {
                readers.add(new Call(port, "GET /api/passes?follow=true&tail=0"));
            }
            assertThat(readers).extracting(Call::status).contains(200, 429);
        } finally {
            for (Call reader : readers) {
                reader.close();
            }
        }
        eventually(() -> assertThat(aPassIsDetailed()).isFalse());
        assertThat(Call.status(port, "GET /api/passes?tail=0")).isEqualTo(200);
    }

    // The shop's other class is not Serai's, so no step of its pass changes anything.
    private static boolean aPassIsDetailed() {
        serai.component().rerun("gateway-class", ref -> ref.name().equals("contour"), "test");
        serai.awaitRest();
        var passes = serai.passes("gateway-class");
        return passes.get(passes.size() - 1).steps().stream()
                .anyMatch(step -> !step.change().isEmpty());
    }

    private static void record(String name, String cause) {
        serai.component()
                .traces()
                .begin(name, new Ref(Kind.NAMESPACE, "", name), cause, 0)
                .end(PassOutcome.DONE, null);
    }
}
