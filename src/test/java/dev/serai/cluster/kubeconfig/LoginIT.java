package dev.serai.cluster.kubeconfig;

import static dev.serai.cluster.kubeconfig.SideBySide.kubeconfig;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.serai.cluster.apiserver.ApiServer;
import dev.serai.cluster.kubeconfig.SideBySide.Start;
import dev.serai.resource.CannotRunException;
import dev.serai.resource.Json;
import dev.serai.resource.JsonText;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Exec plugins and the oidc auth-provider, with kubectl and with Serai. */
class LoginIT {
    private static final String V1 = "client.authentication.k8s.io/v1";
    private static final String EXEC = "command: ./bin/plugin, apiVersion: " + V1 + ", interactiveMode: Never";

    private final SideBySide both = SideBySide.shared();

    @TempDir
    private Path folder;

    LoginIT() throws IOException {}

    @Test
    void aPluginGetsWhatKubectlGivesItAndMayWarn() throws Exception {
        answer(Map.of("token", "alice"));
        plugin("""
                echo 'A warning from the test plugin' >&2
                printf '%s\\n' "$KUBERNETES_EXEC_INFO" >> "$here/info"
                printf '%s|' "$@" "$COLOUR" >> "$here/arguments"; echo >> "$here/arguments"
                """);
        String cluster = both.cluster() + ", tls-server-name: kubernetes, disable-compression: true, extensions: "
                + "[{name: client.authentication.k8s.io/exec, extension: {audience: [a]}}, {name: b, extension: {c: d}}]";
        String exec =
                EXEC + ", provideClusterInfo: true, args: ['a b', '$HOME;\"', ''], env: [{name: COLOUR, value: red}]";

        assertThat(both.whoAsks(start(cluster, "as: dave, exec: {" + exec + "}")))
                .isEqualTo("alice as dave");
        assertThat(lines("arguments")).containsExactly("a b|$HOME;\"||red|", "a b|$HOME;\"||red|");
        assertThat(JsonText.parse(lines("info").get(1)))
                .isEqualTo(JsonText.parse(lines("info").get(0)));
    }

    @Test
    void anOlderPluginNeedsNoInteractiveModeAndMayBeOnThePath() throws Exception {
        Path answer = Files.writeString(
                folder.resolve("answer"),
                "apiVersion: %sbeta1\nkind: ExecCredential\nstatus: {token: bob}\n".formatted(V1));

        assertThat(both.whoAsks(start(
                        both.cluster(),
                        "exec: {command: cat, args: ['%s'], apiVersion: %sbeta1}".formatted(answer, V1))))
                .isEqualTo("bob");
    }

    @ParameterizedTest
    @ValueSource(strings = {"RSA", "EC"})
    void aPluginThatGivesACertificateRunsOnce(String algorithm) throws Exception {
        TestAuthority.Client client = both.authority.issue("erin", algorithm);
        answer(Map.of("clientCertificateData", client.certificate(), "clientKeyData", client.key()));
        plugin("");
        Start start = start(both.cluster(), "exec: {" + EXEC + "}");

        assertThat(both.whoAsks(start)).isEqualTo("erin");
        assertThat(lines("runs"))
                .as("kubectl's run, and one for both of Serai's clients")
                .hasSize(2);
    }

    @Test
    void theKubeconfigsOwnCredentialsComeFirst() throws Exception {
        answer(Map.of("token", "alice"));
        plugin("");

        assertThat(both.whoAsks(start(both.cluster(), "token: bob, exec: {" + EXEC + "}")))
                .isEqualTo("bob");
        String certificate = both.authority.issue("erin", "EC").inline();
        assertThat(both.whoAsks(start(both.cluster(), certificate + ", exec: {" + EXEC + "}")))
                .isEqualTo("erin");
        assertThat(folder.resolve("runs")).doesNotExist();
    }

    @Test
    void aPluginRunsAgainAfterARefusalAndAtTheExpiry() throws Exception {
        TestAuthority.Client erin = both.authority.issue("erin", "EC");
        answer(Map.of("token", "revoked"));
        plugin("");
        Session session = session(start(both.cluster(), "exec: {" + EXEC + "}"));
        session.signIn();
        try (ApiServer server = new ApiServer(session, both.vertx)) {
            answer(Map.of(
                    "clientCertificateData", erin.certificate(),
                    "clientKeyData", erin.key(),
                    "expirationTimestamp", Instant.now().plusSeconds(2).toString()));
            assertThat(both.whoAsks(server)).isEqualTo("erin");

            answer(Map.of("token", "bob"));
            await().atMost(Duration.ofSeconds(30))
                    .until(() -> both.whoAsks(server).equals("bob"));
        }
    }

    @Test
    void aRequestNeitherBlocksOnAPluginNorGoesOutAfterItsTime() throws Exception {
        answer(Map.of("token", "alice"));
        plugin("for i in $(seq 600); do [ -e \"$here/go\" ] && break; sleep 0.05; done");
        Session session = session(start(both.cluster(), "exec: {" + EXEC + "}"));
        long since = Files.size(both.plane.auditLog());
        try (HttpClient client = SessionClient.kubernetes(session, both.vertx, Duration.ofMinutes(1))
                .getHttpClient()) {
            CompletableFuture<?> late = get(client, "/api?late", 50);
            CompletableFuture<?> patient = get(client, "/api?patient", 60_000);
            assertThatThrownBy(late::join).hasCauseInstanceOf(TimeoutException.class);

            Files.createFile(folder.resolve("go"));
            patient.join();
            get(client, "/api?last", 60_000).join();
        }
        await().until(() -> uris(since).contains("/api?last"));
        assertThat(uris(since)).contains("/api?patient").doesNotContain("/api?late");
        assertThat(lines("runs")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            exit 3                                                                  | ended with status 3
            exit 0                                                                  | its output is empty
            echo '{s3cret' ; exit                                                   | its output is not JSON
            echo '{kind: ExecCredential, apiVersion: v2}'; exit                     | apiVersion must be
            sed s/token/other/ $here/answer; exit                                   | neither a token nor
            sed s/token/clientKeyData/ $here/answer; exit                           | clientCertificateData holds no
            """)
    void aPluginThatFailsIsNamedAndNobodyAsksInstead(String body, String complaint) throws Exception {
        answer(Map.of("token", "s3cret"));
        plugin(body);
        Start start = start(both.cluster(), "exec: {" + EXEC + "}");

        assertThat(both.kubectl(start, "failed")).contains("getting credentials");
        assertThatThrownBy(() -> both.serai(start).checked())
                .isInstanceOf(CannotRunException.class)
                .hasMessageContainingAll("bin/plugin", complaint)
                .hasMessageNotContaining("s3cret");
    }

    @Test
    void aPluginThatCannotRunSaysWhy() throws Exception {
        Start missing = start(both.cluster(), "exec: {" + EXEC + ", installHint: \"Get it\\nfrom us.\"}");
        assertThatThrownBy(() -> both.serai(missing).checked())
                .hasMessageContainingAll("cannot be started", "(Get it from us).");

        plugin("");
        Start attended = start(both.cluster(), "exec: {" + EXEC.replace("Never", "Always") + "}");
        assertThat(both.kubectl(attended, "failed")).contains("not a terminal");
        assertThatThrownBy(() -> both.serai(attended).checked()).hasMessageContaining("there is no terminal");
    }

    @Test
    void anExpiredIdTokenIsExchangedAndKubectlFindsTheNewOnes() throws Exception {
        List<String> forms = new CopyOnWriteArrayList<>();
        HttpServer issuer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        String url = "http://127.0.0.1:" + issuer.getAddress().getPort();
        issuer.createContext("/", call -> {
            if (call.getRequestMethod().equals("POST")) {
                forms.add(call.getRequestHeaders().getFirst("Authorization") + " "
                        + new String(call.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            }
            call.getResponseHeaders().add("Content-Type", "application/json");
            call.sendResponseHeaders(200, 0);
            call.getResponseBody()
                    .write(JsonText.bytes(Map.of(
                            "token_endpoint",
                            url + "/token",
                            "access_token",
                            "unused",
                            "id_token",
                            SideBySide.BOB_JWT,
                            "refresh_token",
                            "second-refresh")));
            call.close();
        });
        issuer.start();
        try {
            String user = "as: dave, auth-provider: {name: oidc, config: {client-id: me, client-secret: s, "
                    + "idp-issuer-url: '" + url + "', refresh-token: first-refresh, id-token: %s}}";
            String expired = user.formatted(SideBySide.jwt("alice", 1));
            assertThat(both.whoAsks(start(both.cluster(), user.formatted(SideBySide.ALICE_JWT))))
                    .isEqualTo("alice as dave");
            assertThat(both.whoAsks(start(both.cluster(), expired))).isEqualTo("bob as dave");

            Start start = start(both.cluster(), expired);
            both.serai(start).checked().close();
            assertThat(start.file())
                    .hasContent(kubeconfig(
                            both.cluster(), user.formatted(SideBySide.BOB_JWT).replace("first-", "second-")));
            assertThat(both.whoAsks(start)).isEqualTo("bob as dave");
            assertThat(forms).as("kubectl's exchange, then Serai's").containsExactly(forms.get(0), forms.get(0));
        } finally {
            issuer.stop(0);
        }
    }

    @Test
    void anIssuerIsReachedThroughAProxyThatWantsAPassword() throws Exception {
        String tokens =
                JsonText.write(Map.of("token_endpoint", "https://kubernetes/token", "id_token", SideBySide.BOB_JWT));
        Path certificate = both.plane.certificate();
        var issuer = both.vertx
                .createHttpServer(new HttpServerOptions()
                        .setSsl(true)
                        .setKeyCertOptions(new PemKeyCertOptions()
                                .setCertPath(certificate.toString())
                                .setKeyPath(certificate
                                        .resolveSibling("apiserver.key")
                                        .toString())))
                .requestHandler(call -> call.response().end(tokens))
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join();
        try (TestProxy proxy = new TestProxy(URI.create("https://127.0.0.1:" + issuer.actualPort()))) {
            String user = "auth-provider: {name: oidc, config: {client-id: me, idp-issuer-url: 'https://%s', "
                    + "idp-certificate-authority: '" + certificate + "', refresh-token: first-refresh, id-token: "
                    + SideBySide.jwt("alice", 1) + "}}";
            Map<String, String> variables = Map.of("HTTPS_PROXY", "http://me:secret@" + proxy.address());

            try (ApiServer server = both.serai(new Start(
                    start(both.cluster(), user.formatted("kubernetes")).file(), null, variables))) {
                assertThat(both.whoAsks(server)).isEqualTo("bob");
            }
            assertThat(proxy.tunnels()).containsOnly("me:secret@kubernetes:443");

            Start misnamed = new Start(
                    start(both.cluster(), user.formatted("other.test")).file(), null, variables);
            try (ApiServer server = both.serai(misnamed)) {
                assertThatThrownBy(server::checked).hasMessageContaining("matching other.test");
            }
        } finally {
            issuer.close();
        }
    }

    private CompletableFuture<?> get(HttpClient client, String path, int millis) {
        return client.sendAsync(
                client.newHttpRequestBuilder()
                        .uri(both.plane.server() + path)
                        .timeout(millis, TimeUnit.MILLISECONDS)
                        .build(),
                String.class);
    }

    private List<String> uris(long since) throws IOException {
        return both.audit(since).stream()
                .map(event -> event.get("requestURI"))
                .map(Json::text)
                .toList();
    }

    private static Session session(Start start) {
        return KubeconfigSearch.open(start.file(), null, Map.of());
    }

    private void plugin(String first) throws IOException {
        SideBySide.script(
                folder.resolve("bin/plugin"),
                "here='%s'\necho ran >> \"$here/runs\"\n%s\ncat \"$here/answer\"".formatted(folder, first));
    }

    private void answer(Map<String, String> status) throws IOException {
        Files.write(
                folder.resolve("answer"),
                JsonText.bytes(Map.of("apiVersion", V1, "kind", "ExecCredential", "status", status)));
    }

    private List<String> lines(String file) throws IOException {
        return Files.readAllLines(folder.resolve(file)).stream()
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private Start start(String cluster, String user) throws IOException {
        return Start.of(Files.writeString(folder.resolve("config"), kubeconfig(cluster, user)));
    }
}
