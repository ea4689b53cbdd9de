package dev.serai.console;

import static dev.serai.console.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.serai.cli.GitRepository;
import dev.serai.cli.RunningSerai;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What people really type into the console, and save under {@code run -f}. */
class QuestionsPageIT {
    private static final String RIVAL = """
            apiVersion: gateway.envoyproxy.io/v1alpha1
            kind: SecurityPolicy
            metadata: {namespace: app, name: %s}
            spec:
              targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: web}]
              basicAuth: {users: {name: staff}}
            """;
    private static final String MESH = """
            {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: istio}, spec: {controllerName: istio.io/gateway-controller}}
            ---
            apiVersion: gateway.networking.k8s.io/v1
            kind: Gateway
            metadata: {namespace: app, name: mesh}
            spec: {gatewayClassName: istio, listeners: [{name: web, port: 80, protocol: HTTP, hostname: mesh.example}]}
            ---
            apiVersion: gateway.networking.k8s.io/v1
            kind: HTTPRoute
            metadata: {namespace: app, name: meshed}
            spec:
              parentRefs: [{name: mesh}]
              hostname: [mesh.example]
              rules: [{backendRefs: [{name: web, port: 8080}]}]
            ---
            apiVersion: security.istio.io/v1
            kind: AuthorizationPolicy
            metadata: {namespace: app, name: staff}
            spec:
              targetRefs: [{group: gateway.networking.k8s.io, kind: Gateway, name: mesh}]
              rules: [{from: [{source: {ipBlocks: [10.0.0.0/8]}}]}]
            """;

    @TempDir
    static Path folder;

    private static Path saved;
    private static Browser browser;
    private static Canvas way;
    private static RunningSerai serai;

    @BeforeAll
    static void start() throws Exception {
        browser = new Browser(folder);
        way = new Canvas(browser, "#way .canvas");
        saved = Files.createDirectory(folder.resolve("saved"));
        Files.writeString(saved.resolve("mesh.yaml"), MESH);
        serai = RunningSerai.start(
                "--jobs=topology", "-f", "examples/envoy-gateway/platform.yaml", "-f", saved.toString());
    }

    @AfterAll
    static void stop() throws Exception {
        if (serai != null) {
            serai.close();
        }
        if (browser != null) {
            browser.quit();
        }
    }

    @AfterEach
    void nothingWentWrongInThePage() throws Exception {
        browser.open("about:blank");
        assertThat(browser.errors()).allMatch(error -> error.matches(".*(status of (400|503)|net::ERR_).*"));
    }

    @Test
    void aCurlCommandIsReadAndItsCredentialsStayOutOfTheAddress() throws Exception {
        ask(
                "curl -sk -XPOST 'https://app.example.com/admin?access_token=sesame1' \\ -H \"Authorization: Bearer sesame2\" -b 'id=sesame3' -d '{}'",
                "");

        eventually(() -> assertThat(browser.text("#journey"))
                .contains("POST https://app.example.com/admin", "app/admin#rule-1")
                .doesNotContain("sesame"));
        assertThat(browser.run("return location.href").text())
                .contains("Authorization", "Cookie")
                .doesNotContain("sesame");
        assertThat(browser.run("return document.getElementById('headers').value")
                        .text())
                .isEqualTo("Authorization: Bearer sesame2\nCookie: id=sesame3");

        ask("curl --proxy-user a:sesame https://app.example.com/", "");
        assertThat(browser.run("return document.getElementById('url').validationMessage")
                        .text())
                .startsWith("Serai does not read curl's --proxy-user;");
        assertThat(browser.devTools("Page.getNavigationHistory", Map.of()).toString())
                .contains("view=request")
                .doesNotContain("sesame");
    }

    @Test
    void aHeaderInQuotesIsReadAndAUrlWithoutASchemeIsToldWhatItLacks() throws Exception {
        ask("https://app.example.com/", "'Host: elsewhere.example.com'");
        eventually(() -> assertThat(browser.text("#journey")).contains("Not found"));

        ask("app.example.com/admin", "");
        eventually(() -> assertThat(browser.text("#journey")).contains("start it with https:// or http://"));
    }

    @ParameterizedTest
    @CsvSource({"5000, app/admin#rule-1", "9000, longer than 8192 characters", "70000, 'longer than 64,000 characters'"
    })
    void aLongQuestionIsAnsweredOrItsLimitIsNamed(int length, String answer) throws Exception {
        ask("https://app.example.com/admin/" + "x".repeat(length), "");

        eventually(() -> assertThat(browser.text("#journey")).contains(answer));
        assertThat(browser.text("#troubles")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "https://app.example.com/admin, SecurityPolicy, edge/login",
        "http://mesh.example/, AuthorizationPolicy, app/staff"
    })
    void aVendorsPolicyIsDrawnOnTheWay(String url, String kind, String name) throws Exception {
        ask(url, "");

        eventually(() -> assertThat(way.labels("node.lit")).contains(kind + "\n" + name));
    }

    @Test
    void aRowOfExposureLeadsToItsRequest() throws Exception {
        open("view=exposure&q=app/admin");
        eventually(() -> assertThat(browser.text("#exposure h2")).startsWith("1 of"));

        browser.click("#exposure a.request");

        eventually(() ->
                assertThat(browser.text("#journey")).contains("GET https://app.example.com/admin", "app/admin#rule-1"));
    }

    @Test
    void aMisspeltFieldIsAFindingWithItsLine() throws Exception {
        open("view=findings");

        eventually(() -> assertThat(browser.text("#findings")).contains("UnknownField", "hostnames", "mesh.yaml:13"));
    }

    @Test
    void theOrderOfSavesDoesNotDecideWhichPolicyWins() throws Exception {
        Files.writeString(saved.resolve("b.yaml"), RIVAL.formatted("b-saved-first"));
        ask("https://app.example.com/", "");
        eventually(
                () -> assertThat(browser.text("#journey")).containsPattern("Authentication\\s+on app/b-saved-first"));

        Files.writeString(saved.resolve("a.yaml"), RIVAL.formatted("a-saved-last"));

        eventually(() -> assertThat(browser.text("#journey")).containsPattern("Authentication\\s+on app/a-saved-last"));
    }

    @Test
    void aRepositoryIsShownWithItsClusterAndWhatCouldNotBeRead() throws Exception {
        GitRepository.require("kustomize");
        GitRepository.require("helm");
        Path repository = folder.resolve("repository");
        try (Stream<Path> files = Files.walk(Path.of("examples/flux"))) {
            for (Path file : files.filter(each -> !each.startsWith("examples/flux/charts"))
                    .toList()) {
                Files.copy(file, repository.resolve(Path.of("examples/flux").relativize(file)));
            }
        }
        try (RunningSerai running =
                RunningSerai.start("--jobs=topology", "--offline", "--repo", repository.toString())) {
            browser.open("http://127.0.0.1:" + running.consolePort() + "/#view=findings");
            browser.click("#unread summary");

            eventually(() ->
                    assertThat(browser.text("#unread")).contains("1 part of the repository", "HelmRelease apps/wiki"));
            assertThat(browser.text("#standing")).contains("cluster production");
            eventually(() -> assertThat(browser.text("#findings")).contains("NotRead"));
        }
    }

    @Test
    void aBrokenInvariantLeadsToItsWitnessAndARefusalIsAmongThePasses() throws Exception {
        Path guarded = Files.createDirectory(folder.resolve("guarded"));
        Files.writeString(
                guarded.resolve("verified.yaml"),
                "{apiVersion: serai.dev/v1alpha1, kind: Invariant, metadata: {name: verified}, spec: {require: {protections: [backendTLS]}}}");
        try (RunningSerai running = RunningSerai.start(
                "--jobs=topology,guard",
                "-f",
                "examples/envoy-gateway/platform.yaml",
                "-f",
                "examples/invariants/login.yaml",
                "-f",
                guarded.toString())) {
            String console = "http://127.0.0.1:" + running.consolePort() + "/#";
            browser.open(console + "view=findings");
            eventually(() -> assertThat(browser.text("#findings"))
                    .containsPattern("holds\\s+login")
                    .containsPattern("broken\\s+verified"));
            browser.click(".invariant a");
            eventually(() -> assertThat(browser.text("#journey"))
                    .contains("app/web#rule-1")
                    .containsPattern("Backend TLS\\s+off"));

            Files.copy(Path.of("examples/envoy-gateway/cors.yaml"), guarded.resolve("cors.yaml"));
            browser.open(console + "view=passes&outcome=denied");
            eventually(() -> assertThat(browser.text("#all-passes")).contains("guard", "app/cors"));
        }
    }

    private static void ask(String url, String headers) throws Exception {
        open("view=request");
        eventually(() -> assertThat(browser.text("#journey")).contains("Type a URL"));
        browser.run(
                "document.getElementById('url').value = arguments[0]; document.getElementById('headers').value = arguments[1]",
                url,
                headers);
        browser.click("#ask button");
    }

    private static void open(String place) throws Exception {
        browser.resize(1280, 800);
        browser.open("http://127.0.0.1:" + serai.consolePort() + "/#" + place);
    }
}
