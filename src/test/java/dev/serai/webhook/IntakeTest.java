package dev.serai.webhook;

import static dev.serai.testing.WebhookClient.answer;
import static dev.serai.testing.WebhookClient.head;
import static dev.serai.testing.WebhookClient.review;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.testing.WebhookClient;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntakeTest {
    private static final String REVIEW = review("{}");
    private static final String LARGE = padded(Intake.SMALL_BODY + 1);

    private static final String HUGE = padded(Intake.PARSED_BYTES);

    private final List<String> reasons = new CopyOnWriteArrayList<>();
    private final AtomicInteger held = new AtomicInteger();
    private final CompletableFuture<AdmissionAnswer> release = new CompletableFuture<>();
    private final RunningWebhook webhook = new RunningWebhook(this::judge);
    private final WebhookClient client = webhook.client();
    private final List<Socket> sockets = new ArrayList<>();

    private Optional<AdmissionAnswer> judge(String path, AdmissionRequest request, CompletionStage<String> abandoned) {
        if (path.equals("/hold")) {
            held.incrementAndGet();
            abandoned.thenAccept(reasons::add);
            return Optional.of(release.join());
        }
        return Optional.of(AdmissionAnswer.UNCHANGED);
    }

    @AfterEach
    void stop() throws IOException {
        release.complete(AdmissionAnswer.UNCHANGED);
        for (Socket socket : sockets) {
            socket.close();
        }
        webhook.close();
    }

    @Test
    void takesTheStatedSizeAndNotAByteMore() throws IOException {
        assertThat(client.post("/", padded(Intake.MAX_BODY)).status()).isEqualTo(200);
        assertThat(client.post("/", padded(Intake.MAX_BODY + 1)).status()).isEqualTo(413);
        assertThat(chunked(padded(Intake.MAX_BODY))).isEqualTo(200);
        assertThat(chunked(padded(Intake.MAX_BODY + 1))).isEqualTo(413);

        Socket announced = begin("/", Long.MAX_VALUE, "");
        assertThat(answer(announced).message()).contains("7 MiB");
    }

    @Test
    void servesBesideSlowClientsAndThenTimesThemOut() throws IOException {
        for (int i = 0; i < Intake.LARGE_BODIES; i++) {
            begin("/", Intake.MAX_BODY, LARGE);
        }
        // More than Vert.x has worker threads.
        for (int i = 0; i < 25; i++) {
            begin("/", REVIEW.length(), "{");
        }

        assertThat(client.post("/", REVIEW).status()).isEqualTo(200);
        assertThat(client.post("/", LARGE).status()).isEqualTo(200);
        // The large one had to wait for a place, so the first to hold one has had its answer.
        sockets.get(0).setSoTimeout(1);
        for (Socket slow : sockets) {
            assertThat(answer(slow).status()).isEqualTo(408);
        }
    }

    // Without TLS, since hundreds of handshakes take long.
    @Test
    void dropsTheQuietestConnectionToMakeRoom() throws IOException {
        Vertx vertx = Vertx.vertx();
        try {
            Intake intake = new Intake(path -> true, new Reviewer(RunningWebhook.ALLOW), new Drain(false));
            intake.open();
            int port = vertx.createHttpServer()
                    .connectionHandler(intake::connected)
                    .requestHandler(intake)
                    .listen(0, "127.0.0.1")
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join()
                    .actualPort();
            while (sockets.size() < Intake.MAX_CONNECTIONS) {
                assertThat(ask(keep(new Socket("127.0.0.1", port)))).isEqualTo(200);
            }
            assertThat(ask(sockets.get(0))).isEqualTo(200);

            assertThat(ask(keep(new Socket("127.0.0.1", port)))).isEqualTo(200);

            assertThat(sockets.get(1).getInputStream().read()).isEqualTo(-1);
            assertThat(ask(sockets.get(0))).isEqualTo(200);
            assertThat(ask(sockets.get(2))).isEqualTo(200);
        } finally {
            vertx.close();
        }
    }

    @Test
    void aHugeReviewKeepsItsRoutesRoomEvenAfterItsClientHasGone() throws IOException {
        Socket first = begin("/hold", HUGE.length(), HUGE);
        await().until(() -> held.get() == 1);
        first.close();
        begin("/hold", LARGE.length(), LARGE).close();
        Socket last = begin("/hold", LARGE.length(), LARGE);

        assertThat(client.post("/other", REVIEW).status()).isEqualTo(200);
        assertThat(client.post("/other", HUGE).status()).isEqualTo(200);
        await().during(Duration.ofMillis(300)).until(() -> held.get() == 1);
        assertThat(reasons).containsExactly("its caller hung up");
        release.complete(AdmissionAnswer.UNCHANGED);
        assertThat(answer(last).status()).isEqualTo(200);
    }

    @Test
    void oneLargeReviewDoesNotBlockAnotherOfItsRoute() throws IOException {
        for (int i = 0; i < 2 * Intake.LARGE_BODIES; i++) {
            begin("/hold", LARGE.length(), LARGE);
        }

        await().until(() -> held.get() == 2 * Intake.LARGE_BODIES);
    }

    @Test
    void aStuckRouteTakesOnlyItsOwnWorkers() throws IOException {
        for (int i = 0; i < 3 * Intake.WORKERS; i++) {
            begin("/hold", REVIEW.length(), REVIEW);
        }
        await().until(() -> held.get() == Intake.WORKERS);

        assertThat(client.post("/other", REVIEW).status()).isEqualTo(200);
        assertThat(held).hasValue(Intake.WORKERS);
        release.complete(AdmissionAnswer.UNCHANGED);
        for (Socket waiting : sockets) {
            assertThat(answer(waiting).status()).isEqualTo(200);
        }
    }

    @Test
    void aReviewThatComesRightBehindAStuckOneIsNotHeldUp() throws IOException {
        for (int i = 0; i < Intake.WORKERS; i++) {
            Socket stuck = begin("/hold", REVIEW.length(), "");
            Socket behind = begin("/other", REVIEW.length(), "");

            stuck.getOutputStream().write(REVIEW.getBytes(StandardCharsets.UTF_8));
            behind.getOutputStream().write(REVIEW.getBytes(StandardCharsets.UTF_8));

            assertThat(answer(behind).status()).isEqualTo(200);
        }
        await().until(() -> held.get() == Intake.WORKERS);
    }

    @Test
    void answersAtTheCallersDeadlineWhetherTheReviewRunsOrWaits() throws IOException {
        for (int i = 0; i < Intake.WORKERS + 2; i++) {
            begin("/hold?timeout=2s", REVIEW.length(), REVIEW);
        }

        for (Socket late : sockets) {
            WebhookClient.Answer answer = answer(late);
            assertThat(answer.status()).isEqualTo(504);
            assertThat(answer.message()).contains("\"/hold\" gave no answer in 1900 ms");
        }
        await().until(() -> reasons.size() == held.get());
        assertThat(reasons).isNotEmpty().containsOnly("its caller's timeout has passed");
        assertThat(held).hasValueLessThanOrEqualTo(Intake.WORKERS);
        release.complete(AdmissionAnswer.UNCHANGED);
        assertThat(client.post("/hold", REVIEW).status()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({"timeout=10s, 9500", "a=b&timeout=200ms, 190", "timeout=999999s, 28500", "timeout=0s, 28500", ", 28500"
    })
    void readsTheDeadlineFromTheQuery(String query, long millis) {
        assertThat(Deadline.of(query)).hasMillis(millis);
    }

    @Test
    void closingLetsARequestInFlightFinish() throws IOException {
        Socket inFlight = begin("/hold", REVIEW.length(), REVIEW);
        await().until(() -> held.get() == 1);

        CompletableFuture<Void> closed = CompletableFuture.runAsync(webhook.server()::close);
        await().during(Duration.ofMillis(300)).until(() -> !closed.isDone());
        release.complete(AdmissionAnswer.UNCHANGED);

        assertThat(answer(inFlight).status()).isEqualTo(200);
        closed.join();
        await().untilAsserted(() -> assertThatThrownBy(client::open).isInstanceOf(ConnectException.class));
    }

    @Test
    void closingAnswersOnAKeptConnectionAndTellsItsCallerToLeave() throws IOException {
        Socket kept = keep(client.open());
        assertThat(ask(kept)).isEqualTo(200);
        String request =
                "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + REVIEW.length() + "\r\n\r\n" + REVIEW;

        CompletableFuture<Void> closed = CompletableFuture.runAsync(webhook.server()::close);
        // As the API server does, it uses the connection until an answer says not to. A hang-up throws.
        await().pollInterval(Duration.ofMillis(20)).until(() -> {
            kept.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
            WebhookClient.Answer answer = answer(kept);
            assertThat(answer.status()).isEqualTo(200);
            return answer.head().toLowerCase(Locale.ROOT).contains("connection: close");
        });

        closed.join();
        await().untilAsserted(() -> assertThatThrownBy(client::open).isInstanceOf(ConnectException.class));
    }

    private Socket begin(String path, long length, String sent) throws IOException {
        return keep(client.open(head("POST", path, "Content-Length: " + length), sent));
    }

    private Socket keep(Socket socket) {
        sockets.add(socket);
        return socket;
    }

    private int chunked(String body) {
        return client.call(
                        head("POST", "/", "Transfer-Encoding: chunked"),
                        "1\r\n" + body.charAt(0) + "\r\n" + Integer.toHexString(body.length() - 1) + "\r\n",
                        body.substring(1),
                        "\r\n0\r\n\r\n")
                .status();
    }

    private static int ask(Socket socket) throws IOException {
        String request =
                "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + REVIEW.length() + "\r\n\r\n" + REVIEW;
        socket.setSoTimeout(60_000);
        socket.getOutputStream().write(request.getBytes(StandardCharsets.UTF_8));
        return answer(socket).status();
    }

    private static String padded(int size) {
        return review("\"" + "x".repeat(size - review("\"\"").length()) + "\"");
    }
}
