package dev.serai.webhook;

import static dev.serai.testing.WebhookClient.head;
import static dev.serai.testing.WebhookClient.review;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.serai.resource.AdmissionAnswer;
import dev.serai.resource.AdmissionRequest;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import dev.serai.resource.Kind;
import dev.serai.resource.MalformedException;
import dev.serai.resource.Patch;
import dev.serai.resource.Ref;
import dev.serai.testing.WebhookClient;
import dev.serai.testing.WebhookClient.Answer;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WebhookServerTest {
    private static final String REVIEW = review("{}");

    private final List<AdmissionRequest> asked = new CopyOnWriteArrayList<>();
    private final RunningWebhook webhook = new RunningWebhook(this::judge);
    private final WebhookClient client = webhook.client();

    private Optional<AdmissionAnswer> judge(String path, AdmissionRequest request, CompletionStage<String> abandoned) {
        asked.add(request);
        return switch (path) {
            case "/allow", "/mutate-smcp" -> Optional.of(AdmissionAnswer.UNCHANGED);
            case "/team/copy" ->
                Optional.of(new AdmissionAnswer.Allowed(List.of(new Patch(
                        List.of("spec", "a/b"), request.object().get("spec").toMap()))));
            case "/deny" -> Optional.of(new AdmissionAnswer.Denied(403, "né " + "x".repeat(9000)));
            case "/fail" -> throw new IllegalStateException("no answer from https://bob:hunter2@vault\nnext line");
            case "/trip" -> throw new MalformedException("status", "must be a list");
            case "/break" -> throw new InternalError();
            default -> Optional.empty();
        };
    }

    @BeforeEach
    void forget() {
        asked.clear();
    }

    @AfterAll
    void stop() {
        webhook.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v1beta1"})
    void answersInTheVersionAskedWithoutAnEmptyPatch(String version) {
        Answer answer = client.post("/allow?timeout=10s", REVIEW.replace("k8s.io/v1", "k8s.io/" + version));

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.head()).containsIgnoringCase("content-type: application/json");
        assertThat(answer.json()).isEqualTo(JsonText.parse("""
                {"apiVersion": "admission.k8s.io/%s", "kind": "AdmissionReview",
                 "response": {"uid": "705ab4f5", "allowed": true}}""".formatted(version)));
    }

    @Test
    void aReviewThatEndsInAnErrorIsAnsweredAndKeepsNoShare() {
        for (int i = 0; i < 20; i++) {
            assertThat(client.post("/break?timeout=2s", REVIEW).status()).isEqualTo(500);
        }
    }

    @Test
    void handsTheRouteTheRequestWithBothObjects() {
        client.post(
                "/allow",
                REVIEW.replace("CREATE", "UPDATE").replace("\"object\"", "\"oldObject\": {\"a\": 1}, \"object\""));

        assertThat(asked).singleElement().satisfies(request -> {
            assertThat(request.ref())
                    .isEqualTo(new Ref(Kind.parse("ServiceMeshControlPlane.maistra.io"), "mesh", "basic"));
            assertThat(request.version()).isEqualTo("v2");
            assertThat(request.operation()).isEqualTo("UPDATE");
            assertThat(request.object().get("spec").path()).isEqualTo("spec");
            assertThat(request.oldObject()).hasToString("{\"a\":1}");
        });
    }

    @Test
    void patchesWithNumbersAndTextExactlyAsSent() {
        String spec =
                "{\"big\":123456789012345678901234567890,\"fine\":0.10000000000000000001,\"one\":1.0,\"é\":\"${body}\"}";

        Answer answer = client.post("/team/copy", review(spec));

        assertThat(answer.json().get("response", "patchType").text()).isEqualTo("JSONPatch");
        assertThat(answer.patch()).hasToString("[{\"op\":\"add\",\"path\":\"/spec/a~1b\",\"value\":" + spec + "}]");
    }

    @Test
    void aDenialIsAnHttpSuccessWithItsMessageCut() {
        Answer answer = client.post("/deny", REVIEW);

        Json response = answer.json().get("response");
        assertThat(answer.status()).isEqualTo(200);
        assertThat(response.get("allowed").value()).isEqualTo(false);
        assertThat(response.get("status", "code").integer(0)).isEqualTo(403);
        assertThat(response.get("status", "message").text()).startsWith("né x").hasSize(4095);
    }

    @Test
    void leavesABadObjectForTheRouteToJudge() {
        Answer answer = client.post("/allow", REVIEW.replace("\"object\"", "\"object\": 7, \"other\""));

        assertThat(answer.status()).isEqualTo(200);
        assertThat(asked).extracting(AdmissionRequest::object).containsExactly(Json.of(7));
    }

    static Stream<Arguments> notReviews() {
        return Stream.of(
                arguments("", "exactly one JSON object"),
                arguments(" \n", "exactly one JSON object"),
                arguments("null", "must be a JSON object"),
                arguments("[]", "must be a JSON object"),
                arguments("kind: AdmissionReview", "not valid JSON"),
                arguments(REVIEW.substring(0, 99), "not valid JSON"),
                arguments(REVIEW + "{}", "exactly one JSON object"),
                arguments("\0\0\0{\u007f\u007f\u007f\u007f", "UTF-32"),
                arguments("{}", "apiVersion is missing"),
                arguments(REVIEW.replace("k8s.io/v1", "k8s.io/v2"), "apiVersion must be admission.k8s.io/v1 or"),
                arguments(REVIEW.replace("AdmissionReview", "Pod"), "kind must be AdmissionReview"),
                arguments(REVIEW.replace("\"request\"", "\"response\""), "request.uid is missing"),
                arguments(REVIEW.replace("\"705ab4f5\"", "7"), "request.uid must be a string"),
                arguments(REVIEW.replace("705ab4f5", "u".repeat(257)), "request.uid must be at most"),
                arguments(REVIEW.replace("CREATE", "PATCH"), "request.operation must be CREATE or"),
                arguments(REVIEW.replace("\"version\"", "\"v\""), "request.kind.version is missing"),
                arguments(review(nested(Reviewer.MAX_DEPTH - 2)), "200 levels"),
                arguments(review("[" + "0,".repeat(Reviewer.MAX_TOKENS) + "0]"), "500000 JSON tokens"),
                arguments(review("{\"" + "k".repeat(2000) + "\": 1}"), "1024 bytes a key"),
                arguments(review("9".repeat(1001)), "1000 digits"));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("notReviews")
    void refusesWhatIsNoReviewAndSaysWhy(String body, String cause) {
        Answer answer = client.post("/allow", body);

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.message()).contains(cause);
        assertThat(asked).isEmpty();
    }

    @Test
    void takesTheDeepestReviewThatItStates() {
        assertThat(client.post("/allow", review(nested(Reviewer.MAX_DEPTH - 3))).status())
                .isEqualTo(200);
    }

    @Test
    void aPathWithNoRouteIsNotFound() {
        Answer answer = client.post("/mutate-smpc", REVIEW);

        assertThat(answer.status()).isEqualTo(404);
        assertThat(answer.message()).startsWith("No route admits at \"/mutate-smpc\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/%zz", "/allow?x=%zz"})
    void refusesABrokenAddress(String path) {
        assertThat(client.post(path, REVIEW).status()).isEqualTo(400);
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET", "PUT", "DELETE", "OPTIONS"})
    void takesOnlyPost(String method) {
        Answer answer = client.call(head(method, "/allow", "Content-Length: " + REVIEW.length()), REVIEW);

        assertThat(answer.status()).isEqualTo(405);
        assertThat(answer.head()).containsIgnoringCase("allow: POST");
    }

    @Test
    void aFailingRouteGivesItsCauseWithoutCredentials() {
        Answer answer = client.post("/fail", REVIEW);

        assertThat(answer.status()).isEqualTo(500);
        assertThat(answer.message())
                .isEqualTo("The route at \"/fail\" failed: no answer from https://(hidden)@vault\\nnext line");
        assertThat(client.post("/trip", REVIEW).status()).isEqualTo(500);
    }

    @Test
    void theClientsHeadersNeitherSteerNorComeBack() {
        Answer answer = client.call(
                head(
                        "POST",
                        "/allow?CamelHttpPath=/deny&CamelHttpResponseCode=418",
                        "Content-Type: application/x-www-form-urlencoded; charset=nonsense",
                        "CamelHttpPath: /deny",
                        "X-Token: hunter2",
                        "Content-Length: " + REVIEW.length()),
                REVIEW);

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.json().get("response", "allowed").bool()).isTrue();
        assertThat(answer.head()).doesNotContain("hunter2");
    }

    @Test
    void prefersTheCipherThatIsFastWithoutHardware() throws IOException {
        try (SSLSocket socket = client.open()) {
            assertThat(socket.getSession().getCipherSuite()).isEqualTo("TLS_CHACHA20_POLY1305_SHA256");
        }
    }

    @Test
    void isUnavailableUntilItIsOpenedAndNamesAPortInUse() {
        Vertx vertx = Vertx.vertx();
        Identity identity = Identity.ephemeral();
        try (WebhookServer early =
                new WebhookServer(vertx, "127.0.0.1", 0, path -> true, RunningWebhook.ALLOW, () -> identity)) {
            assertThat(new WebhookClient(early.port(), identity.chain())
                            .post("/allow", REVIEW)
                            .status())
                    .isEqualTo(503);
            assertThatThrownBy(() -> new WebhookServer(
                            vertx, "127.0.0.1", client.port(), path -> true, RunningWebhook.ALLOW, () -> identity))
                    .isInstanceOf(CannotRunException.class)
                    .hasMessageContainingAll("127.0.0.1:" + client.port(), "in use", "--webhook-port");
        } finally {
            vertx.close();
        }
    }

    private static String nested(int depth) {
        return "[".repeat(depth) + "]".repeat(depth);
    }
}
